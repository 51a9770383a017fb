"""Reads and writes of single objects, checked against the server's own JSON."""

import pytest
from k8sfast import Unstructured
from k8sfast.api.apps.v1 import Deployment
from k8sfast.api.authentication.v1 import SelfSubjectReview, TokenRequest
from k8sfast.api.autoscaling.v1 import Scale
from k8sfast.api.batch import v1beta1 as old_batch
from k8sfast.api.core.v1 import ConfigMap, Namespace, Pod
from k8sfast.api.events.v1 import Event, EventSeries
from k8sfast.api.flowcontrol.v1 import FlowSchema
from k8sfast.api.meta.v1 import ObjectMeta, PartialObjectMetadata, Status
from k8sfast.api.policy.v1 import Eviction
from k8sfast.client import AlreadyExists, ApiError, Conflict, Forbidden, NotFound, Resource

from tests.live import samples
from tests.support.cluster import wait_for

CONVEYOR = Resource("example.com/v1", "Conveyor")


def test_create_read_edit_and_replace_an_event(cluster, client, namespace):
    path = f"/apis/events.k8s.io/v1/namespaces/{namespace}/events/started"
    assert client.create(samples.event(namespace, "started")).to_dict() == cluster.json("GET", path)
    event = client.get(Event, "started", namespace=namespace)
    event.series = EventSeries(count=2, last_observed_time=event.event_time)
    replaced = client.replace(event)
    stored = cluster.json("GET", path)
    assert replaced.to_dict() == stored
    assert stored["series"] == {"count": 2, "lastObservedTime": "2026-03-01T12:00:00.123456Z"}
    assert stored["note"] == "naïve 🚚"


def test_create_read_edit_and_replace_a_flow_schema(cluster, client, namespace):
    rule = {
        "subjects": [{"kind": "Group", "group": {"name": "tenant"}}],
        "nonResourceRules": [{"verbs": ["get"], "nonResourceURLs": ["/livez"]}],
    }
    spec = {"priorityLevelConfiguration": {"name": "workload-low"}, "rules": [rule]}
    client.create(FlowSchema.from_dict({"metadata": {"name": namespace}, "spec": spec}))
    # The server adds a condition by itself, which would make the edit below a conflict.
    wait_for(lambda: client.get(FlowSchema, namespace).status.conditions, "the condition")
    schema = client.get(FlowSchema, namespace)
    schema.spec.rules[0].non_resource_rules[0].non_resource_urls.append("/readyz")
    replaced = client.replace(schema)
    stored = cluster.json("GET", f"/apis/flowcontrol.apiserver.k8s.io/v1/flowschemas/{namespace}")
    assert replaced.to_dict() == stored
    rule["nonResourceRules"][0]["nonResourceURLs"].append("/readyz")
    assert stored["spec"]["rules"] == [rule]
    assert type(client.delete(FlowSchema, namespace)) is Status


def test_a_conflict(client, namespace):
    stale = client.create(samples.config_map(namespace, "a"))
    client.patch(ConfigMap, "a", {"data": {"by": "other"}}, type="merge", namespace=namespace)
    with pytest.raises(Conflict, match="409 Conflict") as caught:
        client.replace(stale)
    assert caught.value.status.details.name == "a"
    with pytest.raises(AlreadyExists, match="409 AlreadyExists"):
        client.create(samples.config_map(namespace, "a"))
    with pytest.raises(ApiError, match="409 Conflict"):
        client.delete(ConfigMap, "a", namespace=namespace, uid="another")


def test_a_403(cluster, connect):
    guest = connect(config_file=cluster.guest_kubeconfig)
    for call in [lambda: guest.list(Pod), lambda: next(guest.watch(Pod, resource_version="1"))]:
        with pytest.raises(Forbidden, match='User "guest" cannot') as caught:
            call()
        assert (caught.value.code, caught.value.reason) == (403, "Forbidden")
    assert guest.create(SelfSubjectReview()).status.user_info.username == "guest"


def test_an_invalid_object_has_causes(client, namespace):
    with pytest.raises(ApiError, match="422 Invalid") as caught:
        client.create(samples.config_map(namespace, "Not Valid"))
    assert [cause.field for cause in caught.value.status.details.causes] == ["metadata.name"]


def test_odd_names_reach_nothing_else(client, namespace):
    client.create(samples.config_map(namespace, "a"))
    for name in ["a?x=1", "a#b", "%61", "a%2Fstatus", " "]:
        with pytest.raises(ApiError) as caught:
            client.delete(ConfigMap, name, namespace=namespace)
        assert caught.value.code in (400, 404)
    assert client.get(ConfigMap, "a", namespace=namespace).metadata.name == "a"


@pytest.mark.parametrize(
    ("type", "patch"),
    [
        ("merge", {"data": {"new": "🚚"}}),
        ("strategic", {"data": {"new": "🚚"}}),
        ("json", [{"op": "add", "path": "/data/new", "value": "🚚"}]),
        ("apply", {"apiVersion": "v1", "kind": "ConfigMap", "data": {"new": "🚚"}}),
    ],
)
def test_patches(client, namespace, type, patch):
    client.create(samples.config_map(namespace, "a", old="1"))
    patched = client.patch(ConfigMap, "a", patch, type=type, namespace=namespace, field_manager="m")
    assert patched.data == {"old": "1", "new": "🚚"}


def test_apply_takes_a_field_from_its_manager_only_by_force(client, namespace):
    client.create(samples.config_map(namespace, "web", key="1"), field_manager="first")
    patch = samples.manifest("v1", "ConfigMap", namespace, data={"key": "2"})
    options = {"type": "apply", "namespace": namespace, "field_manager": "second"}
    with pytest.raises(ApiError, match='conflict with "first"'):
        client.patch(ConfigMap, "web", patch, **options)
    assert client.patch(ConfigMap, "web", patch, force=True, **options).data == {"key": "2"}


def test_dry_runs_change_nothing(client, namespace):
    made = client.create(ConfigMap(metadata=ObjectMeta(generate_name="a-")), namespace=namespace)
    name, options = made.metadata.name, {"namespace": namespace, "dry_run": True}
    client.create(samples.config_map(namespace, "b"), dry_run=True)
    client.patch(ConfigMap, name, {"data": {"a": "b"}}, type="merge", **options)
    client.delete(ConfigMap, name, **options)
    assert list(client.list(ConfigMap, namespace=namespace)) == [made]


def test_status_and_scale(client, namespace):
    web = client.create(
        samples.build("apps/v1", "Deployment", namespace, spec=samples.WORKLOAD_SPEC)
    )
    web.status.replicas = 1
    assert client.replace(web, subresource="status").status.replicas == 1
    scale = client.get(Deployment, "web", namespace=namespace, subresource="scale")
    assert (type(scale), scale.status.replicas) == (Scale, 1)
    scale.spec.replicas = 3
    assert client.replace(scale, parent=Deployment).spec.replicas == 3
    assert client.get(Deployment, "web", namespace=namespace).spec.replicas == 3
    patch = {"spec": {"replicas": 0}}
    options = {"type": "merge", "namespace": namespace, "subresource": "scale"}
    assert type(client.patch(Deployment, "web", patch, **options)) is Scale
    assert client.get(Deployment, "web", namespace=namespace).spec.replicas == 0


def test_eviction(client, namespace):
    client.create(samples.build("v1", "Pod", namespace, spec=samples.POD_SPEC))
    outcome = client.create(Eviction(metadata=ObjectMeta(name="web", namespace=namespace)))
    assert (type(outcome), outcome.status) == (Status, "Success")
    with pytest.raises(NotFound, match="404 NotFound"):
        client.get(Pod, "web", namespace=namespace)


def test_an_eviction_of_another_group_leaves_the_pod_alone(client, namespace):
    pod = client.create(samples.build("v1", "Pod", namespace, spec=samples.POD_SPEC))
    with pytest.raises(NotFound, match=r"does not serve lifecycle\.k8s\.io/v1alpha1"):
        client.create(samples.build("lifecycle.k8s.io/v1alpha1", "Eviction", namespace))
    assert client.get(Pod, "web", namespace=namespace) == pod


def test_a_token_request(client, namespace):
    reply = client.create(TokenRequest(metadata=ObjectMeta(name="default", namespace=namespace)))
    assert reply.status.token.count(".") == 2


def test_delete_gives_the_object_while_it_lingers(client, namespace):
    spec = {**samples.POD_SPEC, "nodeName": "worker"}
    client.create(samples.build("v1", "Pod", namespace, spec=spec))
    pod = client.delete(Pod, "web", namespace=namespace, grace_period_seconds=7)
    assert (type(pod), pod.metadata.deletion_grace_period_seconds) == (Pod, 7)


def test_metadata_only(client, namespace):
    found = client.get(Namespace, namespace, metadata_only=True)
    assert type(found) is PartialObjectMetadata
    assert found.metadata == client.get(Namespace, namespace).metadata


@pytest.mark.usefixtures("conveyor_crd")
def test_a_custom_resource(cluster, client, namespace):
    where = {"namespace": namespace}
    watch = client.watch(CONVEYOR, resource_version=client.list(CONVEYOR).resource_version, **where)
    client.create(samples.build("example.com/v1", "Conveyor", namespace, spec={"speed": 1.5}))
    belt = client.get(CONVEYOR, "web", **where)
    belt["spec"]["mode"] = "pack"
    belt.metadata.labels["seen"] = "yes"
    replaced = client.replace(belt)
    stored = cluster.json("GET", f"/apis/example.com/v1/namespaces/{namespace}/conveyors/web")
    assert (type(replaced), replaced.to_dict()) == (Unstructured, stored)
    assert stored["spec"] == {"speed": 1.5, "mode": "pack", "replicas": 1}
    assert stored["metadata"]["labels"] == {"app": "web", "seen": "yes"}
    assert [item.to_dict() for item in client.list(CONVEYOR, **where)] == [stored]
    [partial] = client.list(CONVEYOR, metadata_only=True, **where)
    assert (type(partial), partial.metadata.uid) == (PartialObjectMetadata, belt.metadata.uid)

    scale = client.get(CONVEYOR, "web", subresource="scale", **where)
    scale.spec.replicas = 2
    client.replace(scale, parent=CONVEYOR)
    patched = client.patch(CONVEYOR, "web", {"spec": {"speed": 2.5}}, type="merge", **where)
    assert patched["spec"] == {"speed": 2.5, "mode": "pack", "replicas": 2}
    client.delete(CONVEYOR, "web", uid=belt.metadata.uid, **where)
    events = [next(watch) for _ in range(5)]
    assert [event.type for event in events] == ["ADDED", *["MODIFIED"] * 3, "DELETED"]
    assert events[1].object.to_dict() == stored


def test_a_resource_may_name_a_built_in_kind(cluster, client, namespace):
    found = client.get(Resource("v1", "Namespace"), namespace)
    assert type(found) is Unstructured
    assert found.to_dict() == cluster.json("GET", f"/api/v1/namespaces/{namespace}")


def test_a_resource_that_is_not_served(client):
    with pytest.raises(ApiError, match="is its CRD installed"):
        client.list(Resource("absent.example.com/v1", "Gadget"))
    with pytest.raises(ApiError, match="no kind Jobs; it has CronJob, Job"):
        client.list(Resource("batch/v1", "Jobs"))


def test_a_404_says_when_the_api_version_is_not_served(client, namespace):
    where = {"namespace": namespace}
    for call in [
        lambda: client.get(old_batch.CronJob, "a", **where),
        lambda: client.list(old_batch.CronJob),
        lambda: next(client.watch(old_batch.CronJob, resource_version="1")),
        lambda: client.create(old_batch.CronJob(), **where),
        lambda: client.patch(old_batch.CronJob, "a", {}, type="merge", **where),
        lambda: client.delete(old_batch.CronJob, "a", **where),
    ]:
        with pytest.raises(NotFound, match="does not serve batch/v1beta1; its release has CronJob"):
            call()
    with pytest.raises(NotFound, match="could not find the requested resource"):
        client.get(Namespace, namespace, subresource="misspelt")


@pytest.mark.usefixtures("conveyor_crd")
@pytest.mark.parametrize("kind", [("v1", "ConfigMap"), ("example.com/v1", "Conveyor")])
def test_deleting_an_object_spares_its_namesake(client, namespace, kind):
    built = samples.build(*kind, namespace)
    first = client.create(built)
    client.delete(first)
    client.create(built)
    with pytest.raises(Conflict, match="UID"):
        client.delete(first)
    client.delete(built)  # It has no uid, so it stands for whatever has its name.
    with pytest.raises(NotFound, match='"web" not found'):
        client.delete(built)
