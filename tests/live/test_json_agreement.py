"""Places where k8sfast's JSON must equal what only a real server can show."""

import json
import random

import k8sfast
import pytest
from k8sfast.api.core.v1 import ResourceQuota

from tests.live import samples
from tests.support.cluster import PROTOBUF, RequestFailed

QUANTITIES = [
    *["0", "0.0", "00", "1", "+1", "01", "1.", ".5", "0.1", "1.5", "1.500", "1.234", "1000"],
    *["1500m", "1000m", "100n", "0.0000000001", "1.0000000001", "12u", "1000k", "1.5G", "9E"],
    *["1024Mi", "1.5Gi", ".001Ki", "0.5Ki", "1023Ki", "8Ki", "1Ei", "8Ei", "100Ei", "1000E"],
    *["1e4", "1E3", "1e0", "1e-3", "1e+6", "12e-10", "1.5e3", "9223372036854775808", " 1Ki "],
    *["-1", "-0", "-1.5Gi", "-0.0000000001", "m", ".", "-", 1, 0.5, 1e3, 12345678901234],
]
SUFFIXES = ["", "n", "u", "m", "k", "M", "G", "T", "Ki", "Mi", "Gi", "Ti", "Pi", "e2", "E-4", "e9"]


def random_quantities(count):
    choices = random.Random(3)

    def digits():
        return "".join(choices.choices("0001258", k=choices.randint(1, 7)))

    return [
        digits() + choices.choice(["", f".{digits()}"]) + choices.choice(SUFFIXES)
        for _ in range(count)
    ]


def test_quantities_are_canonical_as_the_server_makes_them(cluster, namespace):
    path = f"/apis/autoscaling/v2/namespaces/{namespace}/horizontalpodautoscalers"
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    spec = {"scaleTargetRef": target, "maxReplicas": 1}
    typed = samples.manifest("autoscaling/v2", "HorizontalPodAutoscaler", namespace, spec=spec)
    cluster.request("POST", path, typed)
    # An autoscaler's status holds quantities that the server neither rounds nor checks.
    metrics = [
        {"type": "Resource", "resource": {"name": f"given {q!r}", "current": {"value": q}}}
        for q in QUANTITIES + random_quantities(500)
    ]
    typed["status"] = {"desiredReplicas": 1, "currentMetrics": metrics}
    ours = k8sfast.from_dict(typed)
    for body, options in [(typed, {}), (k8sfast.encode(ours), {"content_type": PROTOBUF})]:
        reply = cluster.json("PUT", f"{path}/web/status?dryRun=All", body, **options)
        assert ours.to_dict()["status"]["currentMetrics"] == reply["status"]["currentMetrics"]


@pytest.mark.parametrize("text", ["", "1K", "1ki", "1 Gi", "1e", "1.2.3", "0x10", "1,5", "1e1.5"])
def test_quantities_that_the_server_refuses_are_refused(cluster, namespace, text):
    quota = samples.manifest("v1", "ResourceQuota", namespace, spec={"hard": {"cpu": text}})
    with pytest.raises(RequestFailed, match=r"400.*quantit"):
        cluster.request("POST", f"/api/v1/namespaces/{namespace}/resourcequotas", quota)
    with pytest.raises(k8sfast.DecodeError, match="cpu"):
        ResourceQuota.from_dict(quota)


@pytest.mark.parametrize("kind", [{}, {"apiVersion": "v1", "kind": "PersistentVolumeClaim"}])
def test_volume_claim_templates_print_as_the_server_prints_them(cluster, namespace, kind):
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1.5Gi"}}}
    templates = [{**kind, "metadata": {"name": "data"}, "spec": claim}]
    spec = {**samples.WORKLOAD_SPEC, "volumeClaimTemplates": templates}
    body = k8sfast.encode(samples.build("apps/v1", "StatefulSet", namespace, spec=spec))
    collection = f"/apis/apps/v1/namespaces/{namespace}/statefulsets"
    cluster.request("POST", collection, body, content_type=PROTOBUF)

    stored = cluster.request("GET", f"{collection}/web")
    as_protobuf = cluster.request("GET", f"{collection}/web", accept=PROTOBUF)
    assert b'"volumeClaimTemplates":[{"kind":"PersistentVolumeClaim","apiVersion":"v1"' in stored
    assert json.dumps(k8sfast.decode(as_protobuf).to_dict()) == json.dumps(json.loads(stored))
    assert k8sfast.decode(stored).to_dict() == json.loads(stored)
    assert k8sfast.encode(k8sfast.decode(stored)) == as_protobuf
    listed = k8sfast.decode(cluster.request("GET", collection, accept=PROTOBUF))
    assert listed.to_dict()["items"] == cluster.json("GET", collection)["items"]
