"""Whether there is a person at the other end of a file."""

import os
import sys


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):
        # There `isatty` is true of every device, NUL included. Only a console has a mode.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)
