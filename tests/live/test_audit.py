"""A real API server's audit Events."""

import io
import json

import k8sfast
import pytest
from k8sfast.api.audit.v1 import Event, EventList, Policy

from tests.cli.running import json_lines, output
from tests.live.auditing import POLICY, record_audit
from tests.support import kube_tools
from tests.support.upb import upb_class


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    kube_tools.require_tools()
    return record_audit(tmp_path_factory.mktemp("audit"))


def test_the_log_decodes_typed_and_prints_the_same(audit):
    events = list(k8sfast.iter_items(io.BytesIO(audit[0])))
    assert {type(event) for event in events} == {Event}
    assert [event.to_dict() for event in events] == json_lines(audit[0])
    assert not any(map(k8sfast.json_only_keys, events))


def test_a_webhooks_lists(audit):
    for body in audit[1]:
        assert k8sfast.decode(body, EventList).to_dict() == json.loads(body)
    ids = [item["auditID"] for body in audit[1] for item in json.loads(body)["items"]]
    assert [event.audit_id for event in k8sfast.iter_items(audit[1])] == ids


def test_the_objects_of_a_request(audit):
    events = [each for each in k8sfast.iter_items(audit[0]) if "/shop/secrets" in each.request_uri]
    created, patched, _ = (each for each in events if each.stage == "ResponseComplete")
    assert k8sfast.decode(created.response_object).data == {"k": b"hunter"}
    assert json.loads(patched.request_object) == [{"op": "remove", "path": "/data"}]
    assert "aHVudGVy" not in repr(created)
    for event in (created, Event(request_object=created.request_object)):
        in_protobuf = upb_class(Event).FromString(event.to_bytes())
        assert in_protobuf.requestObject.raw == created.request_object
        assert k8sfast.decode(k8sfast.encode(event)) == event


def test_a_policy():
    assert k8sfast.from_dict(POLICY).rules[0].namespaces == ["shop"]
    assert isinstance(k8sfast.from_dict(POLICY), Policy)


def test_tables(audit):
    parquet = pytest.importorskip("pyarrow.parquet")
    lines = json_lines(audit[0])
    table = parquet.read_table(io.BytesIO(output("decode", "-o", "parquet", stdin=audit[0])))
    assert table["audit_id"].to_pylist() == [line["auditID"] for line in lines]
    bodies = [text and json.loads(text) for text in table["request_object"].to_pylist()]
    assert bodies == [line.get("requestObject") for line in lines]
    rows = output("decode", "-o", "csv", "-n", "shop", "--name", "a", stdin=audit[0]).split()
    assert rows[-1].endswith(b",ResponseComplete,admin,delete,secrets,shop,a,200")
