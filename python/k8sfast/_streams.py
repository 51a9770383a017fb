"""Reads lists and JSON lines item by item."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from io import TextIOBase
from typing import TYPE_CHECKING, Any, Protocol, Self

from k8sfast import _core

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from k8sfast.api.meta.v1 import ListMeta

CHUNK_SIZE = 64 * 1024
"""The most that is decoded at a time, which bounds how many items wait to be taken."""

Part = tuple[str, Any]
"""As `_core.JsonReader.feed` gives them."""


def json_parts(chunks: Iterable[bytes]) -> Iterator[Part]:
    reader = _core.JsonReader()
    for chunk in chunks:
        yield from reader.feed(chunk)
        reader.check()
    reader.close()


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class ItemStream:
    """An iterator over a list's items, with the list's `metadata`."""

    __module__ = "k8sfast"

    def __init__(self, chunks: "Iterator[ReadableBuffer]") -> None:
        self._chunks = chunks
        self._reader = _core.ListReader()
        self._ready: deque[Any] = deque()
        self._metadata: ListMeta | None = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        while not self._ready:
            if not self._read():
                raise StopIteration
        return self._ready.popleft()

    @property
    def metadata(self) -> "ListMeta":
        """The list's resourceVersion and continue token. This reads on until they arrive."""
        if self._metadata is None:
            self._metadata = self._head().metadata
        return self._metadata

    def _head(self) -> Any:
        """The list without its items, as far as it has been read."""
        while (head := self._reader.head()) is None:
            self._read()
        return head

    def _read(self) -> bool:
        """Decodes one more chunk. At the end it checks that the list was whole."""
        self._reader.check()
        for chunk in self._chunks:
            self._ready.extend(self._reader.feed(chunk))
            return True
        self._reader.close()
        return False


def iter_items(source: "Readable | Iterable[ReadableBuffer] | ReadableBuffer") -> ItemStream:
    """The items of a protobuf list as they arrive, from a binary file or from chunks.

    A list that is damaged or cut off raises DecodeError after its last good item.
    """
    chunks: Iterable[Any]
    if isinstance(source, bytes | bytearray | memoryview):
        chunks = [source]
    elif isinstance(source, TextIOBase):
        raise TypeError('expected a binary file; open it with "rb"')
    elif hasattr(source, "read"):
        # `read1` gives what has arrived, where `read` would wait for a whole chunk.
        chunks = iter(partial(getattr(source, "read1", source.read), CHUNK_SIZE), b"")
    elif isinstance(source, Iterable) and not isinstance(source, str):
        chunks = source
    else:
        raise TypeError(f"expected a binary file or chunks of bytes, got {type(source).__name__}")
    return ItemStream(_pieces(chunks))


def _pieces(chunks: "Iterable[ReadableBuffer]") -> "Iterator[ReadableBuffer]":
    for chunk in chunks:
        view = memoryview(chunk)
        if view.nbytes <= CHUNK_SIZE or not view.c_contiguous:
            view.release()
            yield chunk
        else:
            with view, view.cast("B") as flat:
                for start in range(0, len(flat), CHUNK_SIZE):
                    yield flat[start : start + CHUNK_SIZE].tobytes()
