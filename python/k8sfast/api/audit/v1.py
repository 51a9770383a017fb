# Written by `python -m generators.api`. Do not edit.
from k8sfast._classes import lazy_module

__getattr__, __dir__, __all__ = lazy_module(__name__)
