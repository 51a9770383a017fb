"""What the command must do for itself on Windows."""

import errno
import glob
import io
from collections.abc import Iterable
from typing import Any


class Pipe(io.FileIO):
    """Windows reports a write to a pipe that has no reader as an invalid argument."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError from None
            raise


def expand_wildcards(names: Iterable[str]) -> tuple[str, ...]:
    """Windows' shells leave `*` and `?` to the program. A bracket is just part of a name."""
    return tuple(
        path for name in names for path in sorted(glob.glob(name.replace("[", "[[]"))) or [name]
    )
