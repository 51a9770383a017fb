"""The blocking client."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, Unpack, cast, overload

from . import _objects
from ._collections import Collection, Pages
from ._errors import ClientClosed
from ._formats import Patch
from ._resources import Discovery, Kind
from ._steps import Deliver, Finished, Plan
from ._sync_transport import Run, Transport
from ._watching import Watch

if TYPE_CHECKING:
    from kubernetes.client import ApiClient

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


class Listing(Iterator[T]):
    """The items of a list. After a failure it keeps raising, and never just ends early."""

    def __init__(self, collection: Collection, run: Run) -> None:
        self._run = run
        self._pages = Pages[T]()
        self._fetch()
        self.resource_version: str = collection.resource_version or ""

    def _fetch(self) -> None:
        with self._pages.fetching():
            self._pages.take(self._run.advance())

    def __next__(self) -> T:
        while (item := next(self._pages.items, None)) is None:
            if self._pages.finished:
                raise StopIteration
            self._fetch()
        return item


def _events(run: Run) -> Generator[WatchEvent[Any], None, None]:
    try:
        while isinstance(outcome := run.advance(), Deliver):
            yield from outcome.items
    except ClientClosed:
        return
    finally:
        run.close_stream()


class Client:
    """A client for the cluster of the kubeconfig, or for the one that this program runs in.

    Given an official `ApiClient`, it uses that one's connections and neither changes nor closes it.
    Threads may share a client.
    """

    def __init__(
        self,
        api_client: ApiClient | None = None,
        *,
        config_file: StrPath | None = None,
        context: str | None = None,
    ) -> None:
        self._transport = Transport(api_client, config_file, context)
        self._discovery = Discovery()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the connections and end this client's watches, in other threads too."""
        self._transport.close()

    def _run(self, plan: Plan[T]) -> T:
        finished = Run(self._transport, plan).advance()
        return cast("T", cast("Finished", finished).result)

    @overload
    def get(
        self,
        kind: Kind[Any],
        name: str,
        *,
        metadata_only: Literal[True],
        **options: Unpack[GetOptions],
    ) -> PartialObjectMetadata: ...
    @overload
    def get(
        self,
        kind: Kind[Any],
        name: str,
        *,
        subresource: Literal["scale"],
        **options: Unpack[GetOptions],
    ) -> Scale: ...
    @overload
    def get(
        self,
        kind: Kind[T],
        name: str,
        *,
        subresource: str | None = None,
        metadata_only: Literal[False] = False,
        **options: Unpack[GetOptions],
    ) -> T: ...
    def get(self, kind: Kind[Any], name: str, **options: Any) -> Any:
        """Read one object, or a subresource of it."""
        return self._run(_objects.get(self._discovery, kind, name, **options))

    @overload
    def create(self, obj: Eviction | Binding, **options: Unpack[SendOptions]) -> Status: ...
    @overload
    def create(self, obj: T, **options: Unpack[SendOptions]) -> T: ...
    def create(self, obj: Any, **options: Any) -> Any:
        """Create an object and return it as stored. An Eviction evicts the Pod that it names."""
        return self._run(_objects.send(self._discovery, "POST", obj, **options))

    def replace(self, obj: T, **options: Unpack[SendOptions]) -> T:
        """Write back an object that was read and edited, keeping fields that the schema lacks."""
        stored: T = self._run(_objects.send(self._discovery, "PUT", obj, **options))
        return stored

    @overload
    def patch(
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
    def patch(
        self,
        kind: Kind[T],
        name: str,
        patch: Patch,
        *,
        type: PatchType,
        subresource: str | None = None,
        **options: Unpack[PatchOptions],
    ) -> T: ...
    def patch(self, kind: Kind[Any], name: str, patch: Patch, **options: Any) -> Any:
        """Change part of an object. `type` is "merge", "strategic", "json" or "apply"."""
        return self._run(_objects.patch(self._discovery, kind, name, patch, **options))

    def delete(self, kind: Kind[T], name: str, **options: Unpack[DeleteOptions]) -> T | Status:
        """Delete one object. The server chooses whether to return it or a Status."""
        outcome: T | Status = self._run(_objects.delete(self._discovery, kind, name, **options))
        return outcome

    @overload
    def list(
        self, kind: Kind[Any], *, metadata_only: Literal[True], **options: Unpack[ListOptions]
    ) -> Listing[PartialObjectMetadata]: ...
    @overload
    def list(
        self,
        kind: Kind[T],
        *,
        metadata_only: Literal[False] = False,
        **options: Unpack[ListOptions],
    ) -> Listing[T]: ...
    def list(self, kind: Kind[Any], **options: Any) -> Listing[Any]:
        """Iterate over one snapshot of a collection, a page at a time."""
        collection = Collection(self._discovery, kind, **options)
        return Listing(collection, Run(self._transport, collection.pages()))

    @overload
    def watch(
        self, kind: Kind[Any], *, metadata_only: Literal[True], **options: Unpack[WatchOptions]
    ) -> Generator[WatchEvent[PartialObjectMetadata], None, None]: ...
    @overload
    def watch(
        self,
        kind: Kind[T],
        *,
        metadata_only: Literal[False] = False,
        **options: Unpack[WatchOptions],
    ) -> Generator[WatchEvent[T], None, None]: ...
    def watch(self, kind: Kind[Any], **options: Any) -> Generator[WatchEvent[Any], None, None]:
        """Yield ADDED for each existing object and then every change, resuming after failures."""
        return _events(Run(self._transport, Watch(self._discovery, kind, **options).events()))
