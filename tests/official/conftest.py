import contextlib

import k8sfast
import pytest

from tests.official import clients
from tests.support.mock_server import MockServer


@pytest.fixture(params=clients.installed())
def package(request):
    return request.param


@pytest.fixture
def server(tmp_path):
    with MockServer(tmp_path) as running:
        yield running


@pytest.fixture
def official(package, server):
    with contextlib.closing(clients.Official(package, server.url)) as client:
        yield client


@pytest.fixture
def handle():
    with k8sfast.accelerate() as acceleration:
        yield acceleration
