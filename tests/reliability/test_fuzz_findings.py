"""Inputs of the kinds that fuzzing has found faults with."""

import json

import k8sfast

from tests.support.records import record
from tests.support.wire_replies import envelope


def test_a_meta_kind_keeps_an_api_version_that_is_not_utf8():
    data = envelope(b"v\xff", "Status", record(2, "Failure"))
    status = k8sfast.decode(data)
    assert status.api_version == "v\ufffd"
    assert k8sfast.encode(status) == data


def test_bad_utf8_below_an_unknown_json_key_reads_as_in_go():
    pod = k8sfast.decode(b'{"apiVersion":"v1","kind":"Pod","newer":{"k\xff":["v\xff"]}}')
    assert pod.to_dict()["newer"] == {"k\ufffd": ["v\ufffd"]}
    assert json.loads(pod.to_json()) == pod.to_dict()
