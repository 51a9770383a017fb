"""The asyncio client."""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterator, Generator
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, Unpack, cast, overload

from . import _objects
from ._async_transport import Run, Transport
from ._collections import Collection, Pages
from ._errors import ClientClosed
from ._formats import Patch
from ._resources import Discovery, Kind
from ._steps import Deliver, Finished, Plan
from ._watching import Watch

if TYPE_CHECKING:
    from kubernetes.aio.client import ApiClient

    from k8sfast import WatchEvent
    from k8sfast.api.autoscaling.v1 import Scale
    from k8sfast.api.core.v1 import Binding
    from k8sfast.api.meta.v1 import PartialObjectMetadata, Status
    from k8sfast.api.policy.v1 import Eviction

    from ._configuration import StrPath
    from ._formats import PatchType
    from ._options import (
        DeleteOptions,
        GetOptions,
        ListOptions,
        PatchOptions,
        SendOptions,
        WatchOptions,
    )

T = TypeVar("T")


class AsyncListing(AsyncIterator[T]):
    """The items of a list. After a failure it keeps raising, and never just ends early.

    Awaiting it fetches the first page, so that `resource_version` is known before iterating.
    """

    def __init__(self, collection: Collection, run: Run) -> None:
        self._collection = collection
        self._run = run
        self._pages = Pages[T]()

    @property
    def resource_version(self) -> str:
        if self._collection.resource_version is None:
            raise RuntimeError("the list has not started: await it or iterate over it first")
        return self._collection.resource_version

    async def _fetch(self) -> None:
        with self._pages.fetching():
            self._pages.take(await self._run.advance())

    def __await__(self) -> Generator[Any, None, Self]:
        if self._collection.resource_version is None:
            yield from self._fetch().__await__()
        return self

    async def __anext__(self) -> T:
        while (item := next(self._pages.items, None)) is None:
            if self._pages.finished:
                raise StopAsyncIteration
            await self._fetch()
        return item


async def _events(run: Run) -> AsyncGenerator[WatchEvent[Any], None]:
    try:
        while isinstance(outcome := await run.advance(), Deliver):
            for event in outcome.items:
                yield event
    except ClientClosed:
        return
    finally:
        run.close_stream()


class AsyncClient:
    """`Client` for asyncio, on an `ApiClient` of `kubernetes.aio`."""

    def __init__(
        self,
        api_client: ApiClient | None = None,
        *,
        config_file: StrPath | None = None,
        context: str | None = None,
    ) -> None:
        self._transport = Transport(api_client, config_file, context)
        self._discovery = Discovery()

    async def __aenter__(self) -> Self:
        await self._transport.api_client()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Release the connections and end this client's watches."""
        await self._transport.close()

    async def _run(self, plan: Plan[T]) -> T:
        finished = await Run(self._transport, plan).advance()
        return cast("T", cast("Finished", finished).result)

    @overload
    async def get(
        self,
        kind: Kind[Any],
        name: str,
        *,
        metadata_only: Literal[True],
        **options: Unpack[GetOptions],
    ) -> PartialObjectMetadata: ...
    @overload
    async def get(
        self,
        kind: Kind[Any],
        name: str,
        *,
        subresource: Literal["scale"],
        **options: Unpack[GetOptions],
    ) -> Scale: ...
    @overload
    async def get(
        self,
        kind: Kind[T],
        name: str,
        *,
        subresource: str | None = None,
        metadata_only: Literal[False] = False,
        **options: Unpack[GetOptions],
    ) -> T: ...
    async def get(self, kind: Kind[Any], name: str, **options: Any) -> Any:
        """Read one object, or a subresource of it."""
        return await self._run(_objects.get(self._discovery, kind, name, **options))

    @overload
    async def create(self, obj: Eviction | Binding, **options: Unpack[SendOptions]) -> Status: ...
    @overload
    async def create(self, obj: T, **options: Unpack[SendOptions]) -> T: ...
    async def create(self, obj: Any, **options: Any) -> Any:
        """Create an object and return it as stored. An Eviction evicts the Pod that it names."""
        return await self._run(_objects.send(self._discovery, "POST", obj, **options))

    async def replace(self, obj: T, **options: Unpack[SendOptions]) -> T:
        """Write back an object that was read and edited, keeping fields that the schema lacks."""
        stored: T = await self._run(_objects.send(self._discovery, "PUT", obj, **options))
        return stored

    @overload
    async def patch(
        self,
        kind: Kind[Any],
        name: str,
        patch: Patch,
        *,
        type: PatchType,
        subresource: Literal["scale"],
        **options: Unpack[PatchOptions],
    ) -> Scale: ...
    @overload
    async def patch(
        self,
        kind: Kind[T],
        name: str,
        patch: Patch,
        *,
        type: PatchType,
        subresource: str | None = None,
        **options: Unpack[PatchOptions],
    ) -> T: ...
    async def patch(self, kind: Kind[Any], name: str, patch: Patch, **options: Any) -> Any:
        """Change part of an object. `type` is "merge", "strategic", "json" or "apply"."""
        return await self._run(_objects.patch(self._discovery, kind, name, patch, **options))

    async def delete(
        self, kind: Kind[T], name: str, **options: Unpack[DeleteOptions]
    ) -> T | Status:
        """Delete one object. The server chooses whether to return it or a Status."""
        outcome: T | Status = await self._run(
            _objects.delete(self._discovery, kind, name, **options)
        )
        return outcome

    @overload
    def list(
        self, kind: Kind[Any], *, metadata_only: Literal[True], **options: Unpack[ListOptions]
    ) -> AsyncListing[PartialObjectMetadata]: ...
    @overload
    def list(
        self,
        kind: Kind[T],
        *,
        metadata_only: Literal[False] = False,
        **options: Unpack[ListOptions],
    ) -> AsyncListing[T]: ...
    def list(self, kind: Kind[Any], **options: Any) -> AsyncListing[Any]:
        """Iterate over one snapshot of a collection, a page at a time."""
        collection = Collection(self._discovery, kind, **options)
        return AsyncListing(collection, Run(self._transport, collection.pages()))

    @overload
    def watch(
        self, kind: Kind[Any], *, metadata_only: Literal[True], **options: Unpack[WatchOptions]
    ) -> AsyncGenerator[WatchEvent[PartialObjectMetadata], None]: ...
    @overload
    def watch(
        self,
        kind: Kind[T],
        *,
        metadata_only: Literal[False] = False,
        **options: Unpack[WatchOptions],
    ) -> AsyncGenerator[WatchEvent[T], None]: ...
    def watch(self, kind: Kind[Any], **options: Any) -> AsyncGenerator[WatchEvent[Any], None]:
        """Yield ADDED for each existing object and then every change, resuming after failures."""
        return _events(Run(self._transport, Watch(self._discovery, kind, **options).events()))
