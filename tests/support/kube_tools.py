"""Finds the Kubernetes programs that `scripts/install-kube-tools` installs."""

import os
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAMS = ("kube-apiserver", "kubectl", "etcd", "etcdctl")
NOT_INSTALLED = "kube-apiserver, kubectl and etcd are not installed"
HOW_TO_INSTALL = "`scripts/test --live` installs them and runs the live tests"


def tool(name: str) -> Path:
    prefix = os.environ.get("K8SFAST_KUBE_TOOLS") or CHECKOUT / ".kube-tools"
    return Path(prefix).absolute() / "bin" / name


def require_tools() -> None:
    """Skip the running test if a program is missing, or fail it under K8SFAST_REQUIRE_LIVE=1."""
    if all(tool(name).is_file() for name in PROGRAMS):
        return
    if os.environ.get("K8SFAST_REQUIRE_LIVE") == "1":
        pytest.fail(f"{NOT_INSTALLED} in {tool('')}; {HOW_TO_INSTALL}", pytrace=False)
    pytest.skip(NOT_INSTALLED)
