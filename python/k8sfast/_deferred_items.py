"""Reads a long JSON value whose `items` come before anything says what they are.

Only its end shows whether it is a list, and of what. Until then the items wait in a temporary file.
They are then read a batch at a time, each inside the value's own text, and so just as the items of
a short value are.
"""

import io
import weakref
from collections.abc import Iterable, Iterator
from typing import IO, Any

from k8sfast import _core

Part = tuple[str, Any]
"""As `_core.JsonReader.feed` gives them."""


class DeferredItems:
    def __init__(self, reader: _core.JsonReader) -> None:
        self._reader = reader
        self._value: _LongValue | None = None

    def resolve(self, parts: Iterable[Part]) -> Iterator[Part]:
        """The reader's parts, with each `opening`, `texts` and `outline` turned into other ones."""
        for name, content in parts:
            if name == "opening":
                self._value = _LongValue(content)
            elif self._value is None:
                yield name, content
            elif name == "texts":
                self._value.add(content)
            else:
                yield from self._value.parts(content, self._reader)
                self._value = None


class _LongValue:
    def __init__(self, opening: bytes) -> None:
        self._opening = opening
        self._file = _temporary_file()
        weakref.finalize(self, self._file.close)
        self._sizes: list[int] = []
        """Of each batch in the file."""

    def add(self, texts: list[bytes]) -> None:
        # The first call has all that the reader held back, which is too much for one batch.
        for start in range(0, len(texts), 256):
            self._sizes.append(self._file.write(b",".join(texts[start : start + 256])))

    def parts(self, outline: bytes, reader: _core.JsonReader) -> Iterator[Part]:
        ending = outline[len(self._opening) :]
        name, head = reader.whole(outline)
        if name != "list" or head.items or not ending.startswith(b"]"):
            yield self._whole(ending, reader)
            return
        yield "head", head
        # Each batch is read with the outline, and so is made at least as long.
        for batch in self._batches(len(outline)):
            name, content = reader.whole(self._opening + batch + ending)
            if name != "list":
                # Only the whole text gives the error the right index.
                raise self._whole(ending, reader)[1][1]
            yield "items", list(content.items)
        yield "list", head

    def _batches(self, least_size: int = 0) -> Iterator[bytes]:
        self._file.seek(0)
        texts, size = [], 0
        for text in map(self._file.read, self._sizes):
            texts.append(text)
            size += len(text)
            if size >= least_size:
                yield b",".join(texts)
                texts, size = [], 0
        if texts:
            yield b",".join(texts)

    def _whole(self, ending: bytes, reader: _core.JsonReader) -> Part:
        name, content = reader.whole(self._text(ending))
        if name == "other":
            # The white space between the items is gone, so an offset would not be the input's.
            error = content[1]
            error.args = (str(error).replace(f" (at byte offset {error.offset})", ""),)
            error.offset = None
        return name, content

    def _text(self, ending: bytes) -> bytes:
        """The whole value. `ending` has the items from the first that is no object, if any."""
        comma = b"," if self._sizes and not ending.startswith(b"]") else b""
        return b"".join([self._opening, b",".join(self._batches()), comma, ending])


def _temporary_file() -> IO[bytes]:
    """A private file with no name, or memory where none can be made, as in many containers."""
    import tempfile

    try:
        return tempfile.TemporaryFile()
    except OSError:
        return io.BytesIO()
