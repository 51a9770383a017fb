"""Runs the command line as a user does, in a process of its own."""

import base64
import json
import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "k8sfast"]


def run(*arguments, stdin=b""):
    return subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, capture_output=True)


def output(*arguments, stdin=b""):
    """The output of a run that succeeds and has nothing to report."""
    result = run(*arguments, stdin=stdin)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout


def jsonl(*arguments, stdin=b""):
    return json_lines(output("decode", "-o", "jsonl", *arguments, stdin=stdin))


def json_lines(data):
    return [json.loads(line) for line in data.splitlines()]


def error(*arguments, stdin=b""):
    """The one line of a run that fails."""
    result = run(*arguments, stdin=stdin)
    assert result.returncode != 0
    (line,) = result.stderr.decode().splitlines()
    assert line.startswith("k8sfast: ")
    return line


def open_terminal():
    if not hasattr(os, "openpty"):
        pytest.skip("needs a pseudo-terminal")
    return os.openpty()


def on_terminal(*arguments, stdin=b""):
    """The status, and all that reaches a terminal, of a run with little output."""
    screen, terminal = open_terminal()
    command = [*COMMAND, *arguments]
    status = subprocess.run(command, input=stdin, stdout=terminal, stderr=terminal).returncode
    os.write(terminal, b"<end>")
    shown = b""
    while not shown.endswith(b"<end>"):
        shown += os.read(screen, 65536)
    os.close(terminal)
    os.close(screen)
    return status, shown.removesuffix(b"<end>")


def dump(values):
    """A dict of keys and values as `etcdctl get -w json` prints it, with revisions from 100."""
    kvs = [
        {
            "key": base64.b64encode(key.encode()).decode(),
            "mod_revision": revision,
            "value": base64.b64encode(value).decode(),
        }
        for revision, (key, value) in enumerate(values.items(), 100)
    ]
    return json.dumps({"header": {"revision": 999}, "kvs": kvs, "count": len(kvs)}).encode()
