"""Plans that read or write one object."""

from typing import Any, Literal

from k8sfast import Unstructured
from k8sfast._kinds import class_for
from k8sfast.api.meta.v1 import DeleteOptions, Preconditions

from ._exchange import DEFAULT_TIMEOUT, exchange
from ._formats import PatchType, View, json_body, object_body, patch_body
from ._resources import Discovery, Kind, Resource, check_segments, with_query
from ._steps import Plan, Request

# Kinds that are sent to a subresource of another object: its name, and the core kind that has it.
_SUBRESOURCE_KINDS = {
    "Binding": ("binding", "Pod"),
    "Eviction": ("eviction", "Pod"),
    "Scale": ("scale", None),
    "TokenRequest": ("token", "ServiceAccount"),
}


def _subresource_replies(subresource: str | None) -> tuple[str, ...]:
    """The kinds, other than the object's own, with which a subresource may answer."""
    if subresource == "scale":
        return ("Scale",)
    return ("Status", "TokenRequest") if subresource else ()


def get(
    discovery: Discovery,
    kind: Kind[Any],
    name: str,
    *,
    namespace: str | None = None,
    subresource: str | None = None,
    metadata_only: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Plan[Any]:
    check_segments(name=name, namespace=namespace, subresource=subresource)
    view = View((yield from discovery.endpoint(kind, timeout)), metadata_only)
    path = view.endpoint.path(namespace, name, subresource)
    reply = yield from exchange(Request("GET", path, view.accept(), timeout))
    return view.object(reply.body, *_subresource_replies(subresource))


def _destination(
    obj: Any, subresource: str | None, parent: Kind[Any] | None
) -> tuple[Kind[Any], str | None]:
    """The kind whose endpoint takes this object, and the subresource there."""
    if isinstance(obj, Unstructured):
        return parent or Resource(obj.api_version, obj.kind), subresource
    if not (hasattr(obj, "__proto_name__") and hasattr(obj, "kind") and hasattr(obj, "metadata")):
        raise TypeError(
            f"expected an object of a kind, such as a Pod, not {type(obj).__name__}; "
            "k8sfast.from_dict makes one from a manifest"
        )
    if obj.kind not in _SUBRESOURCE_KINDS:
        return parent or type(obj), subresource
    usual_subresource, usual_parent = _SUBRESOURCE_KINDS[obj.kind]
    parent = parent or (class_for("v1", usual_parent) if usual_parent else None)
    if parent is None:
        raise TypeError("a Scale does not say what it scales: pass parent=, such as Deployment")
    return parent, usual_subresource if subresource is None else subresource


def send(
    discovery: Discovery,
    method: Literal["POST", "PUT"],
    obj: Any,
    *,
    namespace: str | None = None,
    subresource: str | None = None,
    parent: Kind[Any] | None = None,
    dry_run: bool = False,
    field_manager: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Plan[Any]:
    """Create or replace."""
    kind, subresource = _destination(obj, subresource, parent)
    own_namespace = obj.metadata.namespace or None
    check_segments(namespace=own_namespace)
    check_segments(namespace=namespace, subresource=subresource)
    if namespace and own_namespace and namespace != own_namespace:
        raise ValueError(f"the object is in namespace {own_namespace!r}, not {namespace!r}")
    name = None
    if method == "PUT" or subresource is not None:
        name = obj.metadata.name
        check_segments(name=name)

    view = View((yield from discovery.endpoint(kind, timeout)))
    if view.endpoint.namespaced:
        namespace = namespace or own_namespace
    path = view.endpoint.path(namespace, name, subresource)
    target = with_query(path, dryRun="All" if dry_run else None, fieldManager=field_manager)
    request = Request(method, target, view.accept(), timeout, *object_body(obj, view.endpoint))
    reply = yield from exchange(request, lambda: json_body(obj))
    return view.object(reply.body, *_subresource_replies(subresource))


def patch(
    discovery: Discovery,
    kind: Kind[Any],
    name: str,
    changes: object,
    *,
    type: PatchType,
    namespace: str | None = None,
    subresource: str | None = None,
    dry_run: bool = False,
    field_manager: str | None = None,
    force: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Plan[Any]:
    check_segments(name=name, namespace=namespace, subresource=subresource)
    content_type, body = patch_body(changes, type)
    if force and type != "apply":
        raise ValueError("force=True goes only with type='apply'")
    view = View((yield from discovery.endpoint(kind, timeout)))
    target = with_query(
        view.endpoint.path(namespace, name, subresource),
        dryRun="All" if dry_run else None,
        fieldManager=field_manager or ("k8sfast" if type == "apply" else None),
        force="true" if force else None,
    )
    request = Request("PATCH", target, view.accept(), timeout, content_type, body)
    reply = yield from exchange(request)
    return view.object(reply.body, *_subresource_replies(subresource))


def delete(
    discovery: Discovery,
    kind: Kind[Any],
    name: str,
    *,
    namespace: str | None = None,
    dry_run: bool = False,
    grace_period_seconds: int | None = None,
    propagation_policy: str | None = None,
    uid: str | None = None,
    resource_version: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Plan[Any]:
    check_segments(name=name, namespace=namespace)
    options = DeleteOptions(
        dry_run=["All"] if dry_run else [],
        grace_period_seconds=grace_period_seconds,
        propagation_policy=propagation_policy,
    )
    if uid is not None or resource_version is not None:
        options.preconditions = Preconditions(uid=uid, resource_version=resource_version)
    view = View((yield from discovery.endpoint(kind, timeout)))
    path = view.endpoint.path(namespace, name)
    request = Request("DELETE", path, view.accept(), timeout, *object_body(options, view.endpoint))
    reply = yield from exchange(request, options.to_json)
    return view.object(reply.body, "Status")
