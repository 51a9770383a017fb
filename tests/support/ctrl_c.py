"""Ctrl-C, as each system delivers it."""

import signal
import sys
import threading


def press_ctrl_c() -> None:
    """Call this from another thread. Windows handles a signal there, and so wakes no wait."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
