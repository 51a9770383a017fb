"""Runs plans on the urllib3 pool of an official ApiClient."""

# The official package leaves its loaders and `close` without annotations.
# mypy: allow-untyped-calls

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

import urllib3
from kubernetes import config
from kubernetes.client import ApiClient, Configuration

from ._compression import InflateError, inflate
from ._configuration import StrPath, check_api_client, find_kubeconfig
from ._errors import ClientClosed, TransportError, transport_error
from ._steps import Deliver, Finished, Pause, Plan, Read, Reply, Request

# ValueError is how http.client refuses a header, such as a token with a line break.
_FAILURES = (urllib3.exceptions.HTTPError, OSError, ValueError, InflateError)
_READ_SIZE = 1 << 18


def _load_api_client(config_file: StrPath | None, context: str | None) -> ApiClient:
    configuration = Configuration()
    if kubeconfig := find_kubeconfig(config_file, context):
        config.load_kube_config(kubeconfig, context, configuration)
    else:
        config.load_incluster_config(configuration)
    configuration.keep_alive = True
    api_client = ApiClient(configuration)
    api_client.user_agent = "k8sfast"
    return api_client


def _chunks_as_they_come(response: urllib3.BaseHTTPResponse) -> Iterator[bytes]:
    if response.chunked:  # Half the cost of read1, which stops at the end of each TLS record.
        return response.read_chunked(_READ_SIZE, decode_content=True)
    return iter(lambda: response.read1(_READ_SIZE, decode_content=True), b"")


class Transport:
    def __init__(
        self, api_client: ApiClient | None, config_file: StrPath | None, context: str | None
    ) -> None:
        check_api_client(api_client, ApiClient, config_file, context)
        self._owns_api_client = api_client is None
        self.api_client = api_client or _load_api_client(config_file, context)
        self.closed = threading.Event()
        self.streams: set[urllib3.BaseHTTPResponse] = set()

    def close(self) -> None:
        self.closed.set()
        for stream in self.streams.copy():
            # This wakes a thread that is blocked in a read. The stream may have just ended.
            with contextlib.suppress(ValueError, RuntimeError, OSError):
                stream.shutdown()
        if self._owns_api_client:
            self.api_client.close()


class Run:
    """One plan in progress, and the reply that it is streaming."""

    def __init__(self, transport: Transport, plan: Plan[Any]) -> None:
        if transport.closed.is_set():
            raise ClientClosed
        self._transport = transport
        self._plan = plan
        self._stream: urllib3.BaseHTTPResponse | None = None
        self._chunks: Iterator[bytes] = iter(())
        self._credentials = ""

    def advance(self) -> Deliver | Finished:
        """Take the plan's steps until it has something for the user."""
        try:
            step = next(self._plan)
            while not isinstance(step, Deliver):
                result = None
                if isinstance(step, Read | Request):
                    result = self._perform(step)
                elif isinstance(step, Pause):
                    self.close_stream()
                    self._transport.closed.wait(step.seconds)
                else:
                    step.callback()
                if isinstance(result, TransportError):
                    step = self._plan.throw(result)
                else:
                    step = self._plan.send(result)
        except StopIteration as stop:
            return Finished(stop.value)
        return step

    def _perform(self, step: Read | Request) -> bytes | Reply | TransportError:
        if self._transport.closed.is_set():
            raise ClientClosed
        if isinstance(step, Request):
            _, url, official, _, _ = self._transport.api_client.param_serialize(
                step.method, step.target, auth_settings=["BearerToken"]
            )
            headers = step.headers(official)
            self._credentials = headers.get("authorization") or ""
        try:
            if isinstance(step, Request):
                return self._send(step, url, headers)
            return next(self._chunks, b"")
        except _FAILURES as error:
            # urllib3 files a refused connection under its timeouts.
            timed_out = isinstance(error, urllib3.exceptions.TimeoutError) and not isinstance(
                error, urllib3.exceptions.NewConnectionError
            )
            return transport_error(error, self._credentials, timed_out=timed_out)

    def _send(self, request: Request, url: str, headers: dict[str, str]) -> Reply:
        # ApiClient.call_api would let urllib3 send a PUT or DELETE again after a lost connection.
        response = self._transport.api_client.rest_client.pool_manager.urlopen(
            request.method,
            url,
            body=request.body,
            headers=headers,
            timeout=urllib3.Timeout(connect=request.timeout, read=request.timeout),
            retries=False,
            redirect=False,
            preload_content=False,
        )
        if request.stream and 200 <= response.status < 300:
            self._stream = response
            self._chunks = _chunks_as_they_come(response)
            self._transport.streams.add(response)
            body = b""
        else:
            body = inflate(
                response.read(decode_content=False), response.headers.get("Content-Encoding")
            )
        return Reply(
            response.status,
            response.headers.get("Retry-After"),
            response.headers.getlist("Warning"),
            body,
            self._credentials,
        )

    def close_stream(self) -> None:
        if stream := self._stream:
            self._stream = None
            self._transport.streams.discard(stream)
            stream.close()
            stream.release_conn()
