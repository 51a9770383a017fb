"""Fills the modules under `k8sfast.api`. A class is made when it is first asked for."""

import sys

from k8sfast import _core

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable


def lazy_module(
    module: str,
) -> "tuple[Callable[[str], type[_core.Message]], Callable[[], list[str]], list[str]]":
    """The `__getattr__`, `__dir__` and `__all__` of an API module."""
    package = module.removeprefix("k8sfast.api.")
    names = _core.class_names(package)

    def get(name: str) -> type[_core.Message]:
        cls = _core.class_in_module(package, name)
        if cls is None:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        setattr(sys.modules[module], name, cls)
        return cls

    return get, names.copy, names
