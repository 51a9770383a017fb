"""Finds the class that `--type` names."""

import importlib

import k8sfast
from k8sfast import Message, _core
from k8sfast._core import class_for
from k8sfast._terminal import printable
from k8sfast.cli.report import Failure


def find_class(name: str) -> type[Message]:
    """Takes `apps/v1/Deployment`, `apps.v1.Deployment`, a full proto name, or a unique name."""
    api_version, _, kind = name.rpartition("/")
    if api_version and (cls := class_for(api_version, kind)):
        return cls
    classes = _all_classes()
    found = {
        known: cls
        for known, cls in classes.items()
        if name in (known, cls.__name__, cls.__proto_name__, f"k8sfast.api.{known}")
    }
    if len(found) == 1:
        return found.popitem()[1]
    if found:
        raise Failure(f"--type {name} is ambiguous; use one of {', '.join(sorted(found))}")
    last = kind.rpartition(".")[2].lower()
    by_name = {cls.__name__.lower(): known for known, cls in sorted(classes.items(), reverse=True)}
    nearest = _core.nearest(printable(last), list(by_name))
    hint = f"; did you mean {by_name[nearest]}?" if nearest else ""
    raise Failure(f"--type {name} names no message{hint}")


def _all_classes() -> dict[str, type[Message]]:
    classes = {}
    for module_name in {info.module for info in k8sfast.kinds()}:
        module = importlib.import_module(f"k8sfast.api.{module_name}")
        for name in module.__all__:
            classes[f"{module_name}.{name}"] = getattr(module, name)
    return classes
