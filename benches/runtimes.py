"""The three protobuf runtimes behind one interface, each used in its quickest way."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from operator import methodcaller
from typing import Any

import k8sfast
from google.protobuf import descriptor_pb2

from benches.samples import Sample
from generators.model import Field
from tests.support import upb


class Dialect:
    """How a library shows a message in Python."""

    native = True
    """Times and quantities are Python's own values, and inline fields are flattened."""
    views = False
    """Lists and maps are views that make each element when it is asked for."""

    def attribute(self, message: str, field: Field) -> str:
        return field.attribute


class Runtime(Dialect, ABC):
    name: str
    encode: Callable[[Any], bytes]

    @abstractmethod
    def message_class(self, message: str) -> Any: ...

    @abstractmethod
    def list_decoder(self, sample: Sample) -> tuple[Callable[[bytes], Any], bytes]:
        """The function that decodes the list, and its input. The peers skip the envelope."""

    def bare(self, encoded: bytes) -> bytes:
        """The message in what `encode` gave."""
        return encoded


class K8sfast(Runtime):
    name = "k8sfast"
    encode = staticmethod(k8sfast.encode)

    def message_class(self, message: str) -> Any:
        return upb.k8sfast_class(message)

    def list_decoder(self, sample: Sample) -> tuple[Callable[[bytes], Any], bytes]:
        return k8sfast.decode, sample.body

    def bare(self, encoded: bytes) -> bytes:
        return bytes(upb.open_envelope(encoded)[2])


class Upb(Runtime):
    name = "upb"
    native = False
    views = True
    encode = methodcaller("SerializeToString")

    def attribute(self, message: str, field: Field) -> str:
        return field.name

    def message_class(self, message: str) -> Any:
        return upb.upb_class(message)

    def list_decoder(self, sample: Sample) -> tuple[Callable[[bytes], Any], bytes]:
        return self.message_class(f"{sample.kind.message}List").FromString, sample.raw


class ProtobufPy(Runtime):
    name = "protobuf-py"
    native = False
    encode = methodcaller("to_binary")

    def attribute(self, message: str, field: Field) -> str:
        fields = _registry().message(message).fields
        return str(next(each.local_name for each in fields if each.number == field.number))

    def message_class(self, message: str) -> Any:
        return _registry().message(message).type

    def list_decoder(self, sample: Sample) -> tuple[Callable[[bytes], Any], bytes]:
        return self.message_class(f"{sample.kind.message}List").from_binary, sample.raw


@cache
def _registry() -> Any:
    from protobuf import wkt

    files = upb.descriptors().file_set.SerializeToString()
    return wkt.FileDescriptorSet.from_binary(files).to_registry()


@cache
def upb_envelope(message: str) -> Any:
    """An envelope whose `raw` is declared as the message, so that upb reads both in one pass."""
    pool = upb.descriptors().pool
    unknown = pool.FindMessageTypeByName("k8s.io.apimachinery.pkg.runtime.Unknown")
    file = descriptor_pb2.FileDescriptorProto(
        name=f"envelopes/{message}.proto",
        package=f"envelopes.{message}",
        dependency=[unknown.file.name, pool.FindMessageTypeByName(message).file.name],
    )
    envelope = file.message_type.add()
    unknown.CopyToProto(envelope)
    envelope.ClearField("options")
    raw = next(field for field in envelope.field if field.name == "raw")
    raw.type, raw.type_name = raw.TYPE_MESSAGE, f".{message}"
    pool.Add(file)
    return upb.upb_class(f"{file.package}.{envelope.name}")


K8SFAST, UPB, PROTOBUF_PY = K8sfast(), Upb(), ProtobufPy()
RUNTIMES: dict[str, Runtime] = {runtime.name: runtime for runtime in (K8SFAST, UPB, PROTOBUF_PY)}
