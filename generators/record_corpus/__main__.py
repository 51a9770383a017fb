"""Starts a cluster, fills it, and records it in tests/corpus/cluster-1.NN."""

from tests.support.cluster import Cluster
from tests.support.kube_tools import CHECKOUT

from . import scenario
from .recording import Recording


def _resource_version(cluster: Cluster) -> str:
    return str(cluster.json("GET", "/api/v1/namespaces")["metadata"]["resourceVersion"])


def main() -> None:
    with Cluster() as cluster:
        recording = Recording(cluster)
        start = _resource_version(cluster)
        scenario.populate(cluster)
        recording.lists()
        recording.replies()
        recording.etcd()

        scenario.delete_some_pods(cluster, "payments")
        recording.watch("pods", "/api/v1/namespaces/payments/pods", start)
        events = "/apis/events.k8s.io/v1/namespaces/payments/events"
        recording.watch("events", events, start)
        before_churn = _resource_version(cluster)
        scenario.churn_config_maps(cluster)
        recording.watch("configmaps", "/api/v1/configmaps", before_churn)
        recording.bookmark(_resource_version(cluster))
        cluster.compact()
        recording.watch("expired", events, start)

        release = "{major}.{minor}".format_map(cluster.json("GET", "/version"))
        folder = CHECKOUT / "tests" / "corpus" / f"cluster-{release}"
        recording.save(folder)
        print(f"Recorded {folder}")


if __name__ == "__main__":
    main()
