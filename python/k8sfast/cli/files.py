"""The bytes of an input file, in chunks and without gzip."""

import io
import os
import stat
import sys
from collections.abc import Iterator

from k8sfast import _core
from k8sfast.cli.report import Failure, Report

CHUNK_SIZE = 256 << 10
MAX_SIZE = 2 << 30
"""The most that is read into memory, for formats that do not stream."""


def display_name(path: str) -> str:
    return "standard input" if path == "-" else path


def open_input(path: str) -> io.BufferedReader:
    if path != "-":
        return open(path, "rb")
    if sys.stdin is None or sys.stdin.isatty():
        raise Failure("no input: name a file or pipe one in (see --help)")
    return open(sys.stdin.fileno(), "rb", closefd=False)


class Chunks:
    """An iterable of a file's content, whose first bytes can be looked at beforehand."""

    def __init__(self, file: io.BufferedReader, report: Report) -> None:
        status = os.fstat(file.fileno())
        self.is_regular = stat.S_ISREG(status.st_mode)
        self.bytes_read = 0
        self._file = file
        self._size = status.st_size
        self._report = report
        self._rest = self._read()
        self._head = b""

    def _read(self) -> Iterator[bytes]:
        is_gzip = _core.format_of(self._file.peek(2)) == "Gzip"
        for chunk in _gunzip(self._file) if is_gzip else _chunks(self._file):
            self.bytes_read += len(chunk)
            if self.is_regular:
                self._report.progress(self._file.tell(), self._size)
            else:
                self._report.progress(self.bytes_read, None)
            yield chunk

    def peek(self, size: int) -> bytes:
        """At least `size` bytes from the start, unless the content is shorter."""
        while len(self._head) < size and (chunk := next(self._rest, b"")):
            self._head += chunk
        return self._head

    def __iter__(self) -> Iterator[bytes]:
        yield self._head
        yield from self._rest

    def read_all(self) -> bytes:
        content = io.BytesIO()
        for chunk in self:
            content.write(chunk)
            if self.bytes_read > MAX_SIZE or (self.is_regular and self._size > MAX_SIZE):
                raise Failure("larger than the limit of 2 GiB")
        return content.getvalue()


def _chunks(file: io.BufferedIOBase) -> Iterator[bytes]:
    while chunk := file.read1(CHUNK_SIZE):
        yield chunk


def _gunzip(file: io.BufferedReader) -> Iterator[bytes]:
    import gzip
    import zlib

    try:
        yield from _chunks(gzip.GzipFile(fileobj=file))
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Failure(f"damaged gzip data: {error}") from None
