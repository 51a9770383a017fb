"""Reads lists and JSON lines item by item."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from io import TextIOBase
from typing import TYPE_CHECKING, Any, Protocol, Self

from k8sfast import _core
from k8sfast._core import DecodeError, Message
from k8sfast._deferred_items import DeferredItems, Part

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from k8sfast.api.meta.v1 import ListMeta

CHUNK_SIZE = 64 * 1024
"""The most that is decoded at a time, which bounds how many items wait to be taken."""


def json_parts(chunks: Iterable[bytes]) -> Iterator[Part]:
    reader = _core.JsonReader()
    deferred = DeferredItems(reader)
    for chunk in chunks:
        yield from deferred.resolve(reader.feed(chunk))
        reader.check()
    reader.close()


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _JsonItems:
    """As `_core.ListReader`, for JSON: objects, and lists, which give their items."""

    def __init__(self, reader: _core.JsonReader) -> None:
        self._reader = reader
        self._head: Any = None
        self._count = 0
        self._error: Exception | None = None
        self._deferred = DeferredItems(reader)
        self._parts: Iterator[Part] = iter(())
        self.has_backlog = False
        """Whether `resume` must come before the next chunk. One chunk can release a whole list."""

    def feed(self, chunk: "ReadableBuffer") -> list[Any]:
        self._parts = self._deferred.resolve(self._reader.feed(chunk))
        return self.resume()

    def resume(self) -> list[Any]:
        self.has_backlog = False
        try:
            return self._take_items()
        except (DecodeError, OSError) as error:
            self._error = error
            raise

    def _take_items(self) -> list[Any]:
        items: list[Any] = []
        for name, content in self._parts:
            if name == "other":
                self._refuse(*content)
                break
            if name == "objects":
                items += content
                self._count += len(content)
            elif name == "items":
                items += content
            elif name == "list":
                items += content.items
                content.items.clear()
                self._count += 1
            if self._head is None and name in ("head", "list"):
                self._head = content
            elif self._head is None and name == "objects":
                from k8sfast.api.core.v1 import List

                self._head = List()
            if items:
                self.has_backlog = True
                break
        return items

    def _refuse(self, text: bytes, error: DecodeError) -> None:
        hint = "; for a watch stream use WatchDecoder" * (_core.format_of(text) == "JsonWatch")
        error.args = (f"value {self._count + 1}: {error}{hint}",)
        self._error = error

    def head(self) -> Any | None:
        return self._head

    def check(self) -> None:
        if self._error is not None:
            import copy

            raise copy.copy(self._error)
        self._reader.check()

    def close(self) -> None:
        self._reader.close()


class ItemStream:
    """An iterator over a list's items, with the list's `metadata`."""

    __module__ = "k8sfast"

    def __init__(
        self, chunks: "Iterator[ReadableBuffer]", kinds: Iterable[type[Message]] = ()
    ) -> None:
        self._chunks = chunks
        self._reader: _core.ListReader | _JsonItems = _core.ListReader()
        self._for_json: _core.JsonReader | None = _core.JsonReader(kinds)
        """Until the first byte shows the format."""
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
        if isinstance(self._reader, _JsonItems) and self._reader.has_backlog:
            self._ready.extend(self._reader.resume())
            return True
        self._reader.check()
        for chunk in self._chunks:
            if self._for_json and (first := bytes(memoryview(chunk))[:1]):
                # One byte must decide, since no more may have come. 0xef starts a byte order mark.
                if first == b"\xef" or _core.format_of(first) in ("Json", "Blank"):
                    self._reader = _JsonItems(self._for_json)
                self._for_json = None
            self._ready.extend(self._reader.feed(chunk))
            return True
        self._reader.close()
        return False


def iter_items(
    source: "Readable | Iterable[ReadableBuffer] | ReadableBuffer",
    *,
    kinds: Iterable[type[Message]] = (),
) -> ItemStream:
    """The items of a list, or the objects of JSON lines, as they arrive from a file or in chunks.

    A list that is damaged or cut off raises DecodeError after its last good item. `kinds` are the
    classes of custom resources.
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
    return ItemStream(_pieces(chunks), kinds)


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
