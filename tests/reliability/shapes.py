"""Inputs of unusual size or shape, built without k8sfast."""

from tests.support.records import record
from tests.support.wire_replies import envelope

NOT = 28
"""The number of JSONSchemaProps' field `not`."""

WIDGET = b'{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"w"},"spec":{"a":1}}'


def nested(depth, wrap, innermost):
    for _ in range(depth):
        innermost = wrap(innermost)
    return innermost


def deep_schema(depth):
    return nested(depth, lambda inner: record(NOT, inner), b"")


def deep_definition(depth):
    """A CustomResourceDefinition whose messages nest `depth` below it."""
    spec = record(2, record(7, record(4, record(1, deep_schema(depth - 4)))))
    return envelope("apiextensions.k8s.io/v1", "CustomResourceDefinition", spec)


def deep_widget(depth):
    return WIDGET.replace(b'{"a":1}', b"[" * depth + b"]" * depth)


def lists_in_lists(depth, innermost):
    return nested(depth, lambda it: envelope("v1", "List", record(2, record(1, it))), innermost)


def bare_pod(name, padding=0):
    metadata = record(1, record(1, name), record(11, record(1, "app"), record(2, name)))
    container = record(2, record(1, "main"), record(2, "x" * padding))
    return metadata + record(2, container, record(7, record(1, "a"), record(2, "b")))


def pod_list(count, padding=0):
    """Its items are called p0, p1 and so on."""
    items = b"".join(record(2, bare_pod(f"p{index}", padding)) for index in range(count))
    return envelope("v1", "PodList", record(1, record(2, "7")) + items)
