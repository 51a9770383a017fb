"""Installs a built wheel in a new environment with no Rust on PATH, and runs the tests on it.

The interpreter that runs this script needs uv and the `upb` dependency group.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from uv import find_uv_bin

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))

IMPORTS_FROM_ENVIRONMENT = """
import pathlib, sys, k8sfast
assert pathlib.Path(k8sfast.__file__).is_relative_to(sys.prefix), k8sfast.__file__
print("Testing", k8sfast.__file__, "on", sys.version)
"""


def group(name: str) -> Iterator[str]:
    for entry in PROJECT["dependency-groups"][name]:
        if isinstance(entry, str):
            yield entry
        else:
            yield from group(entry["include-group"])


def requirements() -> Iterator[str]:
    for extra in PROJECT["project"]["optional-dependencies"].values():
        yield from extra
    yield from group("test")
    yield from group("peers")


def clean_environment(programs: Path) -> dict[str, str]:
    folders = [folder for folder in os.get_exec_path() if not shutil.which("cargo", path=folder)]
    return os.environ | {
        "PATH": os.pathsep.join([str(programs), *folders]),
        "PYTHONPATH": "",
        # grpcio-tools has no free-threaded wheel, so the tests borrow this interpreter's protoc.
        "PROTOC": os.path.join(sysconfig.get_path("scripts"), "python-grpc-tools-protoc"),
    }


def run_tests(wheels: Path, interpreter: str, pytest_arguments: list[str], venv: Path) -> int:
    uv = find_uv_bin()
    subprocess.run([uv, "venv", "-q", "--no-project", "--python", interpreter, venv], check=True)
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": str(venv)}))
    python = programs / "python"
    environment = clean_environment(programs)
    install = [uv, "pip", "install", "-q", "--python", str(venv), "--only-binary=:all:"]

    # Alone at first, since the codec has no dependencies.
    ours = ["--no-cache", "--no-index", "--find-links", str(wheels), "k8sfast"]
    subprocess.run([*install, *ours], env=environment, check=True)
    subprocess.run(
        [python, "-W", "error", "-c", IMPORTS_FROM_ENVIRONMENT],
        cwd=CHECKOUT,
        env=environment,
        check=True,
    )

    for requirement in requirements():
        command = [*install, "--prerelease=disallow", requirement]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if "No solution found" in done.stderr:
            print(f"Testing without {requirement}, which has no wheel here", flush=True)
        elif done.returncode:
            sys.exit(done.stderr)

    command = [str(python), "-m", "pytest", "-q", *pytest_arguments]
    return subprocess.run(command, cwd=CHECKOUT, env=environment).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheels", type=Path, help="the folder that holds the wheel")
    parser.add_argument("interpreter", help="the Python to test on: a path, or a version for uv")
    parser.add_argument("pytest_arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        venv = Path(scratch) / "venv"
        return run_tests(options.wheels, options.interpreter, options.pytest_arguments, venv)


if __name__ == "__main__":
    sys.exit(main())
