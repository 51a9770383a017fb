"""Where output goes: standard output, or a file that appears whole or not at all."""

import contextlib
import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from typing import IO, BinaryIO

from k8sfast._terminal import is_terminal
from k8sfast.cli.report import Failure, Report

# C0 and C1 controls other than line ends, and the controls that change the direction of text.
_CONTROL = (
    r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]|\r(?!\n)"
)


class Output:
    def __init__(self, file: BinaryIO, report: Report) -> None:
        self._file = file
        self._report = report
        self._is_terminal = is_terminal(file.fileno())

    def refuse_terminal(self, what: str) -> None:
        if self._is_terminal:
            raise Failure(f"will not write {what} to a terminal; use --output-file or a pipe")

    def write(self, data: bytes) -> None:
        if self._is_terminal:
            self._report.clear_progress()
            # JSON reads these escapes back as the characters they stand for.
            text = data.decode(errors="backslashreplace")
            data = re.sub(_CONTROL, lambda match: f"\\u{ord(match[0]):04x}", text).encode()
        self._file.write(data)
        self._file.flush()

    def copy(self, draft: IO[bytes]) -> None:
        draft.seek(0)
        # A terminal gets whole lines, since `write` must not be given half a character.
        while chunk := draft.read(1 << 20) + (draft.readline() if self._is_terminal else b""):
            self.write(chunk)


@contextlib.contextmanager
def open_output(path: str | None, report: Report) -> Iterator[Output]:
    with _open(path) as file:
        yield Output(file, report)


def _open(path: str | None) -> contextlib.AbstractContextManager[BinaryIO]:
    if path is None or path == "-":
        return _standard_output()
    if os.path.exists(path) and not os.path.isfile(path):
        return open(path, "wb")
    return _replace(path)


def _standard_output() -> BinaryIO:
    """Not sys.stdout.buffer: under `python -u` that is unbuffered and may write only a part."""
    descriptor = sys.stdout.fileno()
    if sys.platform == "win32" and stat.S_ISFIFO(os.fstat(descriptor).st_mode):
        from k8sfast.cli.windows import Pipe

        return io.BufferedWriter(Pipe(descriptor, "wb", closefd=False))
    return open(descriptor, "wb", closefd=False)


@contextlib.contextmanager
def _replace(path: str) -> Iterator[BinaryIO]:
    """click's own atomic files are moved into place even after an error."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".k8sfast-{os.urandom(8).hex()}")
    try:
        # The output may hold Secrets, so only its owner can read a new file.
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            if os.path.exists(target):
                _copy_access(os.stat(target), file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = path
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def _copy_access(replaced: os.stat_result, draft: int) -> None:
    if sys.platform == "win32":  # There a file gets its folder's access list.
        return
    mode = replaced.st_mode & 0o777
    with contextlib.suppress(OSError):
        os.fchown(draft, -1, replaced.st_gid)
        os.fchown(draft, replaced.st_uid, -1)
    if os.fstat(draft).st_gid != replaced.st_gid:
        # What one group could read is not for another.
        mode &= ~0o070
    # Some file systems have no modes.
    with contextlib.suppress(OSError):
        os.fchmod(draft, mode)
