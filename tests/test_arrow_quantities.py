"""`to_arrow(..., quantities="float")`."""

import io
import json
from collections import Counter

import k8sfast
import pytest
from k8sfast.api.core.v1 import Pod, ResourceRequirements

from tests.cli.running import output
from tests.support.corpus import recorded

pyarrow = pytest.importorskip("pyarrow")
CPU = 'spec.containers.resources.requests["cpu"]'


def test_quantities_are_numbers_in_base_units():
    texts = {"250m": 0.25, "1.5Gi": 1.5 * 2**30, "1n": 1e-9, "-3k": -3000, "12e6": 12e6, "0": 0}
    rows = [ResourceRequirements(limits={"a": text}) for text in texts] + [ResourceRequirements()]
    table = pyarrow.table(k8sfast.to_arrow(rows, ['limits["a"]', "limits"], quantities="float"))
    assert table['limits["a"]'].to_pylist() == [*texts.values(), None]
    assert table["limits"].type.item_type == pyarrow.float64()
    with pytest.raises(ValueError, match="float"):
        k8sfast.to_arrow(rows, quantities="int")


def test_requests_sum_per_node():
    polars = pytest.importorskip("polars")
    expected = Counter()
    for pod in json.loads(recorded("lists/core.v1.pods.json"))["items"]:
        for container in pod["spec"]["containers"]:
            cpu = container["resources"].get("requests", {}).get("cpu", "0")
            cores = int(cpu[:-1]) / 1000 if cpu.endswith("m") else int(cpu)
            expected[pod["spec"].get("nodeName", "")] += cores
    pods = recorded("lists/core.v1.pods.pb")
    table = k8sfast.to_arrow(pods, ["spec.node_name", CPU], kind=Pod, quantities="float")
    sums = polars.DataFrame(table).group_by("spec.node_name").agg(polars.col(CPU).list.sum().sum())
    assert dict(sums.rows()) == pytest.approx(dict(expected))
    parquet = output("decode", "-o", "parquet", "-c", CPU, "--quantities", "float", stdin=pods)
    total = polars.read_parquet(io.BytesIO(parquet))[CPU].list.sum().sum()
    assert total == pytest.approx(expected.total())
