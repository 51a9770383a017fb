"""Chooses which of the official package's two configuration loaders to call."""

import os

from kubernetes.config import ConfigException

StrPath = str | os.PathLike[str]


def find_kubeconfig(config_file: StrPath | None, context: str | None) -> str | None:
    """The kubeconfig path or paths to load, or None for the in-cluster settings."""
    if config_file is not None:
        paths = os.fspath(config_file)
    else:
        paths = os.environ.get("KUBECONFIG") or "~/.kube/config"
    if any(os.path.exists(os.path.expanduser(path)) for path in paths.split(os.pathsep)):
        return paths
    if config_file is not None or context is not None:
        raise ConfigException(f"there is no kubeconfig at {paths}")
    if "KUBERNETES_SERVICE_HOST" not in os.environ:
        raise ConfigException(f"there is no kubeconfig at {paths}, and this is not inside a Pod")
    return None


def check_api_client(api_client: object, expected: type, *loader_arguments: object) -> None:
    if api_client is None:
        return
    if not isinstance(api_client, expected):
        given = type(api_client)
        raise TypeError(
            f"expected a {expected.__module__}.ApiClient, not {given.__module__}.{given.__name__}"
        )
    if any(argument is not None for argument in loader_arguments):
        raise TypeError("give either an ApiClient, or config_file and context")
