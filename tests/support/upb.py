"""Google's protobuf runtime (upb) on the schema in proto/, compiled once for each process."""

import importlib
from functools import cache

import pytest
from google.protobuf.internal import api_implementation

from generators.descriptors import Descriptors
from tests.support.wire_replies import MAGIC

needs_upb = pytest.mark.skipif(
    api_implementation.Type() != "upb",
    reason="protobuf is pure Python here, which misreads over-long tags and refuses bad UTF-8",
)


@cache
def descriptors():
    """`.pool` is upb's descriptor pool and `.file_set` the FileDescriptorSet behind it."""
    return Descriptors()


@cache
def schema():
    """Every message by its full name, with our options, as `generators.model.Message`."""
    return descriptors().schema()


def upb_class(message):
    """upb's class for a full proto name or a k8sfast class."""
    return descriptors().message_class(getattr(message, "__proto_name__", message))


def k8sfast_class(full_name):
    message = schema()[full_name]
    return getattr(importlib.import_module(f"k8sfast.api.{message.package.module}"), message.name)


def envelope(api_version, kind, raw):
    """The bytes that Go writes around a message."""
    unknown = upb_class("k8s.io.apimachinery.pkg.runtime.Unknown")(
        typeMeta={"apiVersion": api_version, "kind": kind},
        raw=raw,
        contentEncoding="",
        contentType="",
    )
    return MAGIC + unknown.SerializeToString()


def open_envelope(data):
    """The apiVersion, kind and bare message of enveloped bytes."""
    assert data.startswith(MAGIC)
    unknown = upb_class("k8s.io.apimachinery.pkg.runtime.Unknown").FromString(data[len(MAGIC) :])
    return unknown.typeMeta.apiVersion, unknown.typeMeta.kind, unknown.raw
