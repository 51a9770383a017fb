"""Opens and reads the files that are named as inputs."""

import io
import sys

from k8sfast import _chunks
from k8sfast._terminal import is_terminal
from k8sfast.cli.report import Failure, Report


def display_name(path: str) -> str:
    return "standard input" if path == "-" else path


def open_input(path: str) -> io.BufferedReader:
    if path != "-":
        return open(path, "rb")
    if sys.stdin is None or is_terminal(sys.stdin.fileno()):
        raise Failure("no input: name a file or pipe one in (see --help)")
    return open(sys.stdin.fileno(), "rb", closefd=False)


class Chunks(_chunks.Chunks):
    """Shows its progress on a terminal."""

    def __init__(self, file: io.BufferedReader, report: Report) -> None:
        super().__init__(file, report.progress)
