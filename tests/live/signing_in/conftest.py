import pytest

from tests.live.signing_in.site import Site
from tests.support.cluster import Cluster


@pytest.fixture(scope="package")
def authority():
    return pytest.importorskip("trustme").CA()


@pytest.fixture(scope="package")
def staging(authority):
    """A second cluster, which also knows users by their certificates."""
    with authority.cert_pem.tempfile() as path, Cluster(f"--client-ca-file={path}") as running:
        yield running


@pytest.fixture
def site(staging, authority, kubectl, tmp_path, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "config"))
    return Site(staging, authority, kubectl, tmp_path)
