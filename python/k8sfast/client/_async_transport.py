"""Runs plans on the aiohttp session of an official asyncio ApiClient."""

# The official package leaves its loaders and `close` without annotations.
# mypy: allow-untyped-calls

import asyncio
import contextlib
import inspect
from typing import Any

import aiohttp
import yarl
from kubernetes.aio import config
from kubernetes.aio.client import ApiClient, Configuration

from ._compression import InflateError, inflate
from ._configuration import StrPath, check_api_client, find_kubeconfig
from ._errors import ClientClosed, TransportError, transport_error
from ._steps import Deliver, Finished, Pause, Plan, Read, Reply, Request

# ValueError is how aiohttp refuses a header, such as a token with a line break.
_FAILURES = (aiohttp.ClientError, OSError, ValueError, InflateError)


async def _send_once(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Hide the two errors after which aiohttp would send a PUT or DELETE again."""
    try:
        return await handler(request)
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise aiohttp.ClientConnectionError(str(error)) from None


class Transport:
    def __init__(
        self, api_client: ApiClient | None, config_file: StrPath | None, context: str | None
    ) -> None:
        check_api_client(api_client, ApiClient, config_file, context)
        self._owns_api_client = api_client is None
        self._api_client = api_client
        self._kubeconfig = None if api_client else find_kubeconfig(config_file, context)
        self._context = context
        self._loading = asyncio.Lock()
        self.closed = asyncio.Event()
        self.streams: set[aiohttp.ClientResponse] = set()

    async def api_client(self) -> ApiClient:
        async with self._loading:
            if self._api_client is None:
                configuration = Configuration()
                if self._kubeconfig:
                    loader = await config.load_kube_config(
                        self._kubeconfig, self._context, configuration
                    )
                    # Unlike the blocking loader, this one does not hook its own refresh in.
                    if hasattr(loader, "exec_plugin_expiry"):
                        configuration.refresh_api_key_hook = loader.load_and_set
                else:
                    config.load_incluster_config(configuration)
                self._api_client = ApiClient(configuration)
                self._api_client.user_agent = "k8sfast"
            return self._api_client

    async def close(self) -> None:
        self.closed.set()
        for stream in self.streams:
            stream.close()
        if self._owns_api_client and self._api_client:
            await self._api_client.close()


class Run:
    """One plan in progress, and the reply that it is streaming."""

    def __init__(self, transport: Transport, plan: Plan[Any]) -> None:
        if transport.closed.is_set():
            raise ClientClosed
        self._transport = transport
        self._plan = plan
        self._stream: aiohttp.ClientResponse | None = None
        self._credentials = ""

    async def advance(self) -> Deliver | Finished:
        """Take the plan's steps until it has something for the user."""
        try:
            step = next(self._plan)
            while not isinstance(step, Deliver):
                result = None
                if isinstance(step, Read | Request):
                    result = await self._perform(step)
                elif isinstance(step, Pause):
                    self.close_stream()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(self._transport.closed.wait(), step.seconds)
                elif inspect.isawaitable(pending := step.callback()):
                    await pending
                if isinstance(result, TransportError):
                    step = self._plan.throw(result)
                else:
                    step = self._plan.send(result)
        except StopIteration as stop:
            return Finished(stop.value)
        return step

    async def _perform(self, step: Read | Request) -> bytes | Reply | TransportError:
        if self._transport.closed.is_set():
            raise ClientClosed
        if isinstance(step, Request):
            api_client = await self._transport.api_client()
            _, url, official, _, _ = await api_client.param_serialize(
                step.method, step.target, auth_settings=["BearerToken"]
            )
            headers = step.headers(official)
            self._credentials = headers.get("authorization") or ""
        try:
            if isinstance(step, Request):
                return await self._send(api_client.rest_client, step, url, headers)
            assert self._stream is not None
            return await self._stream.content.readany()
        except _FAILURES as error:
            timed_out = isinstance(error, TimeoutError)
            return transport_error(error, self._credentials, timed_out=timed_out)

    async def _send(self, rest: Any, request: Request, url: str, headers: dict[str, str]) -> Reply:
        # ApiClient.call_api has no way to turn off retries, and re-encodes bodies that are JSON.
        if rest.pool_manager is None:
            rest.pool_manager = rest._create_pool_manager()
        session: aiohttp.ClientSession = rest.pool_manager
        middlewares = (rest.configuration.client_session_kwargs or {}).get("middlewares", ())
        response = await session.request(
            request.method,
            yarl.URL(url, encoded=True),
            data=request.body,
            headers=headers,
            timeout=aiohttp.ClientTimeout(connect=request.timeout, sock_read=request.timeout),
            allow_redirects=False,
            raise_for_status=False,
            auto_decompress=request.stream,
            middlewares=(_send_once, *middlewares),
            proxy=rest.proxy,
            proxy_headers=rest.proxy_headers,
            server_hostname=rest.configuration.tls_server_name or None,
        )
        if request.stream and 200 <= response.status < 300:
            self._stream = response
            self._transport.streams.add(response)
            body = b""
        else:
            encoding = None if request.stream else response.headers.get("Content-Encoding")
            body = inflate(await response.read(), encoding)
        return Reply(
            response.status,
            response.headers.get("Retry-After"),
            response.headers.getall("Warning", []),
            body,
            self._credentials,
        )

    def close_stream(self) -> None:
        if stream := self._stream:
            self._stream = None
            self._transport.streams.discard(stream)
            stream.close()
