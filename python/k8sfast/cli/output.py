"""Where output goes: standard output, or a file that appears whole or not at all."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from typing import BinaryIO

from k8sfast.cli.report import Failure, Report

# C0 and C1 controls in UTF-8, other than line ends.
_CONTROL = rb"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)|\xc2[\x80-\x9f]"


class Output:
    def __init__(self, file: BinaryIO, report: Report) -> None:
        self._file = file
        self._report = report
        self._is_terminal = file.isatty()

    def refuse_terminal(self, what: str) -> None:
        if self._is_terminal:
            raise Failure(f"will not write {what} to a terminal; use --output-file or a pipe")

    def write(self, data: bytes) -> None:
        if self._is_terminal:
            self._report.clear_progress()
            # JSON reads these escapes back as the characters they stand for.
            data = re.sub(_CONTROL, lambda match: b"\\u%04x" % match[0][-1], data)
        self._file.write(data)
        self._file.flush()


@contextlib.contextmanager
def open_output(path: str | None, report: Report) -> Iterator[Output]:
    with _open(path) as file:
        yield Output(file, report)


def _open(path: str | None) -> contextlib.AbstractContextManager[BinaryIO]:
    if path is None or path == "-":
        # Not sys.stdout.buffer: under `python -u` that is unbuffered and may write only a part.
        return open(sys.stdout.fileno(), "wb", closefd=False)
    if os.path.exists(path) and not os.path.isfile(path):
        return open(path, "wb")
    return _replace(path)


@contextlib.contextmanager
def _replace(path: str) -> Iterator[BinaryIO]:
    """click's own atomic files are moved into place even after an error."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".k8sfast-{os.urandom(8).hex()}")
    mode = os.stat(target).st_mode & 0o777 if os.path.exists(target) else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = path
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
