"""A thin Kubernetes client that speaks protobuf, on the official package's transport."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if not (find_spec("kubernetes") and find_spec("zlib_ng")):
    raise ModuleNotFoundError(
        "k8sfast.client needs `kubernetes` and `zlib-ng`: install k8sfast's `client` extra"
    )

from ._errors import AlreadyExists, ApiError, Conflict, Forbidden, Gone, NotFound, TransportError
from ._informers import Change
from ._resources import Resource
from ._sync_client import Client
from ._sync_informer import Informer
from ._sync_iterators import Listing, Watch

if TYPE_CHECKING:
    from ._async_client import AsyncClient
    from ._async_informer import AsyncInformer
    from ._async_iterators import AsyncListing, AsyncWatch
else:

    def __getattr__(name: str) -> object:
        # Importing aiohttp takes a while, so only its users wait for it.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _async_client

        return getattr(_async_client, name)


__all__ = [
    "AlreadyExists",
    "ApiError",
    "AsyncClient",
    "AsyncInformer",
    "AsyncListing",
    "AsyncWatch",
    "Change",
    "Client",
    "Conflict",
    "Forbidden",
    "Gone",
    "Informer",
    "Listing",
    "NotFound",
    "Resource",
    "TransportError",
    "Watch",
]
