"""Inputs for the command line, and the server's JSON for them."""

import json

import k8sfast

from tests.support.corpus import recorded

POD = recorded("replies/pod.pb")
POD_JSON = json.loads(recorded("replies/pod.json"))
PODS = recorded("lists/core.v1.pods.pb")


def served_items(name):
    """The items of a recorded list, each with the kind that it has when it stands alone."""
    served = json.loads(recorded(f"lists/{name}.json"))
    kind = {"kind": served["kind"].removesuffix("List"), "apiVersion": served["apiVersion"]}
    return [kind | item for item in served["items"]]


def config_map(data, name="a", namespace="default"):
    metadata = {"name": name, "namespace": namespace}
    manifest = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}
    return k8sfast.encode(k8sfast.from_dict(manifest))


_MAP = {"apiVersion": "v1", "kind": "ConfigMap", "data": {"note": "n" * 4000}}
_WIDGET = _MAP | {"apiVersion": "example.com/v1", "kind": "Widget"}
_MAPS = {"apiVersion": "v1", "kind": "ConfigMapList"}
_BASKET = {"apiVersion": "example.com/v1", "kind": "Basket", "metadata": {"name": "a"}}
SORTED = {
    "some kinds": (_MAPS, _MAP, {"data": {"a": "last"}}),
    "null": (_MAPS, _MAP, None),
    "custom list": ({"apiVersion": "example.com/v1", "kind": "WidgetList"}, _WIDGET, {"a": 1}),
    "no list": (_BASKET, _MAP, _WIDGET),
    "no list, despite its kind": (_BASKET | {"kind": "AllowList"}, _WIDGET, _WIDGET),
    "no list, with a string": (_BASKET, _MAP, "last"),
}
"""Values with `items`: the rest of the value, its usual item, and its last one."""


def sorted_json(name, count):
    """Its `items` come before its `kind`. With a count of 600 it has over 2 MiB."""
    rest, usual, last = SORTED[name]
    return json.dumps(rest | {"items": [*[usual] * count, last]}, sort_keys=True).encode()
