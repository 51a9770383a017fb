"""Small valid objects."""

from datetime import UTC, datetime

import k8sfast
from k8sfast.api.core.v1 import ConfigMap, ObjectReference
from k8sfast.api.events.v1 import Event
from k8sfast.api.meta.v1 import ObjectMeta

POD_SPEC = {"containers": [{"name": "main", "image": "registry.example.com/web:1"}]}
WORKLOAD_SPEC = {
    "selector": {"matchLabels": {"app": "web"}},
    "template": {"metadata": {"labels": {"app": "web"}}, "spec": POD_SPEC},
}


def manifest(api_version, kind, namespace, name="web", **fields):
    metadata = {"name": name, "namespace": namespace, "labels": {"app": "web"}}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def build(*arguments, **fields):
    return k8sfast.from_dict(manifest(*arguments, **fields))


def config_map(namespace, name, **data):
    return ConfigMap(metadata=ObjectMeta(name=name, namespace=namespace), data=data)


def event(namespace, name):
    return Event(
        metadata=ObjectMeta(name=name, namespace=namespace),
        event_time=datetime(2026, 3, 1, 12, 0, 0, 123456, UTC),
        reporting_controller="example.com/tests",
        reporting_instance="tests-0",
        action="Test",
        reason="Started",
        regarding=ObjectReference(kind="Pod", name="web", namespace=namespace),
        note="naïve 🚚",
        type="Normal",
    )
