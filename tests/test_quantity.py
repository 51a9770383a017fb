"""Quantities: exact values, and Go's canonical text."""

import random
from decimal import Decimal

import k8sfast
import pytest
from k8sfast.api.core.v1 import ResourceQuota


def quota(hard):
    return {
        "apiVersion": "v1",
        "kind": "ResourceQuota",
        "metadata": {"name": "quota"},
        "spec": {"hard": hard},
    }


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("500m", "0.5"),
        ("1.5Gi", "1610612736"),
        ("-2k", "-2000"),
        ("1E3", "1000"),
        ("1E", "1e18"),
        ("0.1n", "1e-9"),
        ("9Ei", "9223372036854775807"),
        ("123456789012345678901234567890.123456789", "123456789012345678901234567890.123456789"),
        ("1e999999999", "1e999999999"),
    ],
)
def test_parse_quantity_is_exact(text, value):
    parsed = k8sfast.parse_quantity(text)
    assert isinstance(parsed, Decimal)
    assert parsed == Decimal(value)


@pytest.mark.parametrize("text", ["", "1K", "1 Gi", "1GB", "1,5", "1e", "NaN", "Pi"])
def test_bad_text_is_refused(text):
    with pytest.raises(ValueError, match=r"(?i)quantity"):
        k8sfast.parse_quantity(text)
    with pytest.raises(k8sfast.DecodeError, match="cpu"):
        k8sfast.from_dict(quota({"cpu": text}))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("1.5", "1500m"),
        (0.1, "100m"),
        (1000, "1k"),
        (" 1024Mi ", "1Gi"),
        (".001Ki", "1024m"),
        ("1e4", "10e3"),
        ("1.500", "1.500"),
        ("1E3", "1E3"),
    ],
)
def test_text_becomes_canonical(typed, printed):
    obj = ResourceQuota.from_dict(quota({"cpu": typed}))
    assert obj.to_dict()["spec"]["hard"] == {"cpu": printed}


def test_a_real_server_prints_the_same(cluster, namespace):
    rng = random.Random(0)
    suffixes = ["", *"numkMGTPE", *(f"{letter}i" for letter in "KMGTPE"), "e3", "E-4", "e+10"]

    def digits():
        return "".join(rng.choices("0001248957", k=rng.choice([1, 1, 2, 3, 4, 6, 12, 20])))

    def text():
        number = rng.choice([digits(), digits(), f"{digits()}.{digits()}", f".{digits()}"])
        return rng.choice(["", "", "+"]) + number + rng.choice(suffixes)

    # A volume's size limit is neither rounded nor restricted to whole numbers.
    limits = [text() for _ in range(1500)]
    volumes = [{"name": f"v{n}", "emptyDir": {"sizeLimit": each}} for n, each in enumerate(limits)]
    manifest = {
        "apiVersion": "v1",
        "kind": "PodTemplate",
        "metadata": {"name": "quantities"},
        "template": {"spec": {"containers": [{"name": "a", "image": "a"}], "volumes": volumes}},
    }
    path = f"/api/v1/namespaces/{namespace}/podtemplates?dryRun=All"
    served = cluster.json("POST", path, manifest)["template"]["spec"]["volumes"]
    assert k8sfast.from_dict(manifest).to_dict()["template"]["spec"]["volumes"] == served
