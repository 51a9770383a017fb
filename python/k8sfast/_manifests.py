"""Manifest files, read as kubectl reads them."""

import os
from typing import Any, BinaryIO

from k8sfast import _core


def load_manifests(path: str | os.PathLike[str]) -> list[Any]:
    """Read the objects that `kubectl apply -f path` would send, from YAML or JSON.

    Lists are flattened and empty documents skipped. Raises DecodeError, naming the file and the
    document, for bad syntax, a value of the wrong type, and an unknown, duplicate or ambiguous key.
    """
    name = os.fsdecode(path)
    with open(name, "rb") as file:
        return read_manifests(file, name)


def read_manifests(file: BinaryIO, name: str) -> list[Any]:
    """As `load_manifests`, for an open file that errors call `name`."""
    try:
        manifests = _core.read_manifests(file.read(_core.MAX_MANIFEST_SIZE + 1))
    except ValueError as error:
        raise _core.DecodeError(f"{name}: {error}") from None
    objects: list[Any] = []
    for place, json in manifests:
        try:
            objects.append(_core.from_json(json, True))
        except _core.DecodeError as error:
            error.args = (f"{name}: {place}: {error}",)
            raise
    return objects
