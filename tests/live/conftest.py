import pytest

from generators.record_corpus.infrastructure import conveyor_definition


@pytest.fixture
def client(cluster, connect):
    return connect(config_file=cluster.kubeconfig)


@pytest.fixture(scope="session")
def conveyor_crd(cluster):
    cluster.install_crd(conveyor_definition())
