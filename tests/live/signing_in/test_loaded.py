"""The official loader drops `as`, and a client must not then act as the signed-in user."""

import asyncio
import json

import kubernetes.aio.config
import kubernetes.client
import kubernetes.config
import pytest
from k8sfast.client import Client
from kubernetes.config import ConfigException, load_kube_config

from tests.live.signing_in.site import who

DAVE = {"as": "dave", "as-groups": ["a", "b"], "as-user-extra": {"scope": ["x"]}}


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    for half in (kubernetes.client, kubernetes.aio.client):
        monkeypatch.setattr(half.Configuration, "_default", None)
        monkeypatch.setattr(half.ApiClient, "_default", None)


@pytest.mark.parametrize("has_plugin", [False, True])
def test_a_token_user_impersonates(site, connect_both, monkeypatch, has_plugin):
    token = {"token": site.admin}
    site.kubeconfig((site.plugin(token) if has_plugin else token) | DAVE)
    expected, path = site.kubectl_says(), str(site.folder / "config")
    monkeypatch.setenv("KUBECONFIG", str(site.folder / "absent"))
    load_kube_config(path)
    assert [who(connect()) for connect in connect_both] == [expected] * 2
    with kubernetes.config.new_client_from_config(path) as official, Client(official) as client:
        assert who(client) == expected


def test_the_loaded_context_counts_and_not_the_current_one(site, connect_both):
    content = site.content({"token": site.admin} | DAVE)
    plain = site.content({"token": site.admin}, name="plain")
    for key in ("clusters", "users", "contexts"):
        content[key] += plain[key]
    load_kube_config(str(site.folder / site.file("config", json.dumps(content))), "plain")
    assert [who(connect())["username"] for connect in connect_both] == ["admin"] * 2


@pytest.mark.parametrize("is_async", [False, True])
def test_a_context_that_left_no_trace_is_refused(site, connect_both, is_async):
    user = {"token": site.admin} if is_async else site.certificate_files("carol")
    site.kubeconfig(user | DAVE)
    if is_async:
        asyncio.run(kubernetes.aio.config.load_kube_config(str(site.folder / "config")))
    else:
        load_kube_config(str(site.folder / "config"))
    for connect in connect_both:
        with pytest.raises(ConfigException, match=r"context 'main'.*context="):
            connect()

    site.kubeconfig(user | DAVE, {"server": "https://127.0.0.1:1"})
    name = "admin" if is_async else "carol"
    assert [who(connect())["username"] for connect in connect_both] == [name] * 2
