"""The plan that lists a collection, a page at a time."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from ._exchange import DEFAULT_TIMEOUT, exchange
from ._formats import View
from ._resources import Discovery, Kind, check_segments, with_query
from ._steps import Deliver, Finished, Plan, Request

T = TypeVar("T")


class Collection:
    """The objects of one kind that a namespace and selectors pick."""

    def __init__(
        self,
        discovery: Discovery,
        kind: Kind[Any],
        *,
        namespace: str | None = None,
        label_selector: str | None = None,
        field_selector: str | None = None,
        metadata_only: bool = False,
        page_size: int = 1000,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> None:
        check_segments(namespace=namespace)
        for selector in (label_selector, field_selector):
            if not isinstance(selector, str | None):
                given = type(selector).__name__
                raise TypeError(f"a selector is text, such as 'app=web,tier!=db', not {given}")
        if page_size < 1:
            raise ValueError(f"page_size must be at least 1, not {page_size}")
        self._discovery = discovery
        self._kind = kind
        self._namespace = namespace
        self._selectors = {"labelSelector": label_selector, "fieldSelector": field_selector}
        self._metadata_only = metadata_only
        self._page_size = page_size
        self._timeout = timeout
        self.resource_version: str | None = None
        """That of the latest list, from its first page on."""

    def view(self) -> Plan[View]:
        endpoint = yield from self._discovery.endpoint(self._kind, self._timeout)
        return View(endpoint, self._metadata_only)

    def target(self, view: View, **parameters: str | int | None) -> str:
        path = view.endpoint.path(self._namespace, all_namespaces=True)
        return with_query(path, **self._selectors, **parameters)

    def pages(
        self, present: Callable[[list[Any]], Sequence[Any]] = lambda page: page
    ) -> Plan[None]:
        """Deliver `present(items)` for each page. An expired continue token is a 410 ApiError."""
        view = yield from self.view()
        token = ""
        while True:
            target = self.target(view, limit=self._page_size, **{"continue": token})
            reply = yield from exchange(Request("GET", target, view.accept("List"), self._timeout))
            metadata, items = view.page(reply.body)
            if not token:
                self.resource_version = metadata.resource_version
            token = metadata.continue_
            yield Deliver(present(items))
            if not token:
                return
            del reply, metadata, items  # Never hold two pages.


class Pages(Generic[T]):
    """How far the user has read in a list."""

    def __init__(self) -> None:
        self.items: Iterator[T] = iter(())
        self.finished = False
        self._failure: BaseException | None = None

    @contextlib.contextmanager
    def fetching(self) -> Iterator[None]:
        """A plan cannot go on after an exception, and must not then pass for a finished one."""
        if isinstance(self._failure, Exception):
            raise self._failure
        if self._failure:
            raise RuntimeError("this list was interrupted; start a new one")
        try:
            yield
        except BaseException as error:
            self._failure = error
            raise

    def take(self, outcome: Deliver | Finished) -> None:
        if isinstance(outcome, Deliver):
            self.items = iter(outcome.items)
        else:
            self.finished = True
