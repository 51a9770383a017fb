"""Manifest files, read as kubectl reads them."""

import functools
import os
from typing import BinaryIO

from k8sfast import _core
from k8sfast._core import Message
from k8sfast._kinds import kinds
from k8sfast._unstructured import Unstructured


def load_manifests(path: str | os.PathLike[str]) -> list[Message | Unstructured]:
    """Read the objects that `kubectl apply -f path` would send, from YAML or JSON.

    Lists are flattened and empty documents skipped. Raises DecodeError, naming the file and the
    document, for bad syntax, a value of the wrong type, and an unknown, duplicate or ambiguous key.
    """
    name = os.fsdecode(path)
    with open(name, "rb") as file:
        return read_manifests(file, name)


def read_manifests(file: BinaryIO, name: str) -> list[Message | Unstructured]:
    """As `load_manifests`, for an open file that errors call `name`."""
    try:
        manifests = _core.read_manifests(file.read(_core.MAX_MANIFEST_SIZE + 1))
    except ValueError as error:
        raise _core.DecodeError(f"{name}: {error}") from None
    objects: list[Message | Unstructured] = []
    for place, json in manifests:
        try:
            obj = _core.from_json(json)
            if isinstance(obj, Unstructured):
                _refuse_misspelt_kind(obj.api_version, obj.kind)
            objects.append(obj)
        except _core.DecodeError as error:
            error.args = (f"{name}: {place}: {error}",)
            raise
    return objects


def _refuse_misspelt_kind(api_version: str, kind: str) -> None:
    """A newer Kubernetes may add kinds to a built-in version, but none this like an old one."""
    if known := _kinds_by_version().get(api_version):
        import difflib
        import unicodedata

        typed = unicodedata.normalize("NFKC", kind[:100]).lower().strip(" .")
        for spelling in (typed, typed.removesuffix("s")):
            for nearest in difflib.get_close_matches(spelling, known, n=1, cutoff=0.92):
                raise _core.DecodeError(
                    f"kind: {api_version} has no {kind[:100]!r}; did you mean {known[nearest]!r}?"
                )


@functools.cache
def _kinds_by_version() -> dict[str, dict[str, str]]:
    versions: dict[str, dict[str, str]] = {}
    for info in kinds():
        versions.setdefault(info.api_version, {})[info.kind.lower()] = info.kind
    return versions
