"""Lists and watches, through paging, compaction and a restart of the server."""

import itertools
import threading

import pytest
from k8sfast.api.core.v1 import ConfigMap
from k8sfast.api.events.v1 import Event
from k8sfast.api.meta.v1 import LabelSelector, PartialObjectMetadata
from k8sfast.client import Gone

from tests.live import samples


def take(watch, count):
    return [(e.type, e.object.metadata.name) for e in itertools.islice(watch, count)]


def names(items):
    return "".join(item.metadata.name for item in items)


def test_pages_are_one_snapshot(client, namespace):
    for name in "abcde":
        client.create(samples.config_map(namespace, name))
    listing = client.list(ConfigMap, namespace=namespace, page_size=2)
    client.delete(ConfigMap, "e", namespace=namespace)
    assert names(listing) == "abcde"
    watch = client.watch(ConfigMap, namespace=namespace, resource_version=listing.resource_version)
    assert take(watch, 1) == [("DELETED", "e")]


def test_selectors_across_namespaces(client, namespace):
    for name in "abc":
        labelled = samples.config_map(namespace, name)
        labelled.metadata.labels = {"example.com/test": namespace, "letter": name}
        client.create(labelled)
    selectors = {
        "label_selector": f"example.com/test={namespace},letter in (a, b)",
        "field_selector": "metadata.name!=a",
    }
    assert names(client.list(ConfigMap, **selectors)) == "b"
    watch = client.watch(ConfigMap, metadata_only=True, **selectors)
    assert take(watch, 1) == [("ADDED", "b")]
    relabel = {"metadata": {"labels": {"letter": "z"}}}
    client.patch(ConfigMap, "b", relabel, type="merge", namespace=namespace)
    left = next(watch)
    assert (left.type, type(left.object)) == ("DELETED", PartialObjectMetadata)


def test_label_selectors_as_data(client, namespace):
    for name, labels in {"a": {"x": "1", "e.io/y": ""}, "b": {"x": "2"}, "c": {}}.items():
        labelled = samples.config_map(namespace, name)
        labelled.metadata.labels = labels
        client.create(labelled)

    def selected(selector):
        return names(client.list(ConfigMap, namespace=namespace, label_selector=selector))

    def requiring(key, operator, *values, **more):
        terms = [{"key": key, "operator": operator, "values": list(values)}]
        return selected(LabelSelector.from_dict({"matchExpressions": terms, **more}))

    assert selected({"x": "2"}) == "b"
    assert selected({"e.io/y": "", "x": "1"}) == "a"
    assert selected(LabelSelector()) == "abc"
    assert requiring("x", "In", "1", "2") == "ab"
    assert requiring("x", "NotIn", "1") == "bc"
    assert requiring("e.io/y", "In", "") == requiring("e.io/y", "In", "z", "", "") == "a"
    assert requiring("x", "Exists") == "ab"
    assert requiring("e.io/y", "DoesNotExist", matchLabels={"x": "2"}) == "b"


def test_a_megabyte_object(client, namespace):
    data = {"table": "0123456789abcdé\n" * 61_000}
    client.create(samples.config_map(namespace, "a", **data))
    watch = client.watch(ConfigMap, namespace=namespace)
    large = next(watch).object
    large.metadata.labels["seen"] = "yes"
    assert client.replace(large).data == data
    assert next(watch).object.data == data
    client.delete(ConfigMap, "a", namespace=namespace)


def test_timeout_ends_a_watch(client, namespace):
    client.create(samples.config_map(namespace, "a"))
    assert take(client.watch(ConfigMap, namespace=namespace, timeout=2), 9) == [("ADDED", "a")]


def test_compaction(cluster, client, namespace):
    where = {"namespace": namespace}
    uids = {name: client.create(samples.event(namespace, name)).metadata.uid for name in "abcd"}
    listing = client.list(Event, page_size=2, **where)
    synced = []
    watch = client.watch(Event, on_synced=lambda: synced.append(True), **where)
    assert take(watch, 4) == [("ADDED", name) for name in "abcd"]

    client.patch(Event, "b", {"metadata": {"labels": {"seen": "yes"}}}, type="merge", **where)
    client.delete(Event, "c", **where)
    client.delete(Event, "d", **where)
    new_uid = client.create(samples.event(namespace, "c")).metadata.uid
    cluster.compact()

    events = itertools.islice(watch, 4)
    assert [(e.type, type(e.object), e.object.metadata.uid) for e in events] == [
        ("MODIFIED", Event, uids["b"]),
        ("DELETED", Event, uids["c"]),
        ("ADDED", Event, new_uid),
        ("DELETED", Event, uids["d"]),
    ]
    client.create(samples.event(namespace, "e"))
    assert take(watch, 1) == [("ADDED", "e")]
    assert len(synced) == 2
    with pytest.raises(Gone, match="410 Expired"):
        list(listing)
    with pytest.raises(Gone, match="410 Expired"):
        next(client.watch(Event, resource_version=listing.resource_version, **where))


def test_a_server_restart_in_mid_watch(cluster, client, namespace):
    path = f"/api/v1/namespaces/{namespace}/configmaps"
    client.create(samples.config_map(namespace, "a"))
    watch = client.watch(ConfigMap, namespace=namespace, timeout=120)
    assert take(watch, 1) == [("ADDED", "a")]
    client.create(samples.config_map(namespace, "b"))
    assert take(watch, 1) == [("ADDED", "b")]

    def restart_and_change():
        cluster.stop("kube-apiserver")
        cluster.etcdctl("del", f"/registry/configmaps/{namespace}/a")
        cluster.start_apiserver()
        cluster.request("POST", path, {"metadata": {"name": "c"}})

    restart = threading.Thread(target=restart_and_change)
    restart.start()
    try:
        assert sorted(take(watch, 2)) == [("ADDED", "c"), ("DELETED", "a")]
    finally:
        restart.join()
    client.delete(ConfigMap, "b", namespace=namespace)
    assert take(watch, 1) == [("DELETED", "b")]
