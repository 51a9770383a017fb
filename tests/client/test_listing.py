"""Paging."""

import pytest
from k8sfast.api.core.v1 import ConfigMap
from k8sfast.client import ApiError

from tests.support import wire_replies as wire
from tests.support.mock_server import Answer


def test_pages_are_fetched_as_they_are_needed(server, client):
    server.answer(
        wire.config_map_list("7", ["a"], ["b"], token="t+1="),
        wire.config_map_list("7", token="t2"),
        wire.config_map_list("7", ["c"]),
    )
    listing = client.list(ConfigMap, namespace="ns", page_size=2)
    assert listing.resource_version == "7"
    assert [next(listing).metadata.name for _ in range(2)] == ["a", "b"]
    assert len(server.requests) == 1
    assert [item.metadata.name for item in listing] == ["c"]
    assert list(listing) == []
    assert [request.query for request in server.requests] == [
        {"limit": "2"},
        {"limit": "2", "continue": "t+1="},
        {"limit": "2", "continue": "t2"},
    ]


def test_a_page_that_is_cut_off_is_read_again_without_repeats(server, client):
    last = wire.config_map_list("7", ["b"], ["c"])
    server.answer(
        wire.config_map_list("7", ["a"], token="t"), Answer([last[:-10]], then="drop"), last
    )
    assert [item.metadata.name for item in client.list(ConfigMap)] == ["a", "b", "c"]


def test_an_expired_token_keeps_raising(server, client):
    server.answer(
        wire.config_map_list("7", ["a"], token="t"), Answer(wire.status(410, "Expired"), 410)
    )
    listing = client.list(ConfigMap)
    assert next(listing).metadata.name == "a"
    for _ in range(2):
        with pytest.raises(ApiError, match="410 Expired"):
            next(listing)
    assert len(server.requests) == 2


def test_closing_the_client_does_not_pass_for_the_end_of_a_list(server, client):
    server.answer(wire.config_map_list("7", ["a"], token="t"))
    listing = client.list(ConfigMap)
    client.close()
    with pytest.raises(RuntimeError, match="closed"):
        list(listing)
