"""The kinds of object that the benchmarks run on, and the five fields that they read of each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Kind:
    title: str
    recording: str
    """The list's name in the corpus."""
    message: str
    """The full proto name of an item."""
    five_fields: tuple[str, ...]
    """JSON paths."""
    many: int = 500
    """The length of a long list in the survey."""
    keep: Callable[[Any], bool] = lambda item: True
    """Chooses among the recorded items."""
    note: str | None = None
    """Text to put before each Event's note."""


def _five(*paths: str) -> tuple[str, ...]:
    names = ("metadata.name", "metadata.uid", "metadata.resourceVersion")
    return (*names[: 5 - len(paths)], *paths)


_EVENTS = (
    "events.k8s.io.v1.events",
    "k8s.io.api.events.v1.Event",
    _five("metadata.namespace", "reason", "regarding.name", "note"),
)

KINDS = {
    "events": Kind("Events", *_EVENTS),
    "flowschemas": Kind(
        "FlowSchemas",
        "flowcontrol.apiserver.k8s.io.v1.flowschemas",
        "k8s.io.api.flowcontrol.v1.FlowSchema",
        _five("spec.priorityLevelConfiguration.name", "spec.matchingPrecedence"),
    ),
    "pods": Kind(
        "Pods",
        "core.v1.pods",
        "k8s.io.api.core.v1.Pod",
        _five("metadata.namespace", "spec.nodeName", "status.phase", "status.podIP"),
    ),
    "nodes": Kind(
        "Nodes",
        "core.v1.nodes",
        "k8s.io.api.core.v1.Node",
        _five("spec.podCIDR", "spec.unschedulable", "status.nodeInfo.kubeletVersion"),
    ),
    "deployments": Kind(
        "Deployments",
        "apps.v1.deployments",
        "k8s.io.api.apps.v1.Deployment",
        _five("metadata.namespace", "spec.replicas", "status.readyReplicas"),
    ),
    "configmaps": Kind(
        "Large ConfigMaps",
        "core.v1.configmaps",
        "k8s.io.api.core.v1.ConfigMap",
        _five("metadata.namespace", "data"),
        many=100,
        keep=lambda item: item.ByteSize() > 20_000,
    ),
    "secrets": Kind(
        "Secrets",
        "core.v1.secrets",
        "k8s.io.api.core.v1.Secret",
        _five("metadata.namespace", "type", "data"),
    ),
    "leases": Kind(
        "Leases",
        "coordination.k8s.io.v1.leases",
        "k8s.io.api.coordination.v1.Lease",
        _five("spec.holderIdentity", "spec.leaseDurationSeconds"),
        many=100_000,
    ),
    "endpointslices": Kind(
        "EndpointSlices",
        "discovery.k8s.io.v1.endpointslices",
        "k8s.io.api.discovery.v1.EndpointSlice",
        _five("metadata.namespace", "addressType"),
    ),
    "crds": Kind(
        "CRDs",
        "apiextensions.k8s.io.v1.customresourcedefinitions",
        "k8s.io.apiextensions_apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinition",
        _five("spec.group", "spec.names.kind", "spec.scope"),
    ),
    "non-ascii": Kind(
        "Non-ASCII Events", *_EVENTS, note="コンテナを起動しました。Контейнер запущен, größer 🚀 "
    ),
}

HEADLINE_KINDS = ("events", "flowschemas", "pods")
