"""Inputs of the kinds that fuzzing has found faults with."""

import k8sfast

from tests.support.records import record
from tests.support.wire_replies import envelope


def test_a_meta_kind_keeps_an_api_version_that_is_not_utf8():
    data = envelope(b"v\xff", "Status", record(2, "Failure"))
    status = k8sfast.decode(data)
    assert status.api_version == "v\ufffd"
    assert k8sfast.encode(status) == data
