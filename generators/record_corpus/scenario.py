"""Fills an empty cluster, with the real controllers at work."""

import time
from collections.abc import Iterable
from random import Random

from tests.support.cluster import Cluster, wait_for

from . import infrastructure, nodes, workloads
from .vocabulary import NAMESPACES, Manifest

CONTROLLERS = (
    *("deployment", "replicaset", "statefulset", "daemonset", "job", "cronjob"),
    *("endpoint", "endpointslice", "disruption", "horizontalpodautoscaling"),
    *("persistentvolume-binder", "resourcequota", "clusterrole-aggregation"),
)


def api_root(api_version: str) -> str:
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"


def create(cluster: Cluster, manifests: Iterable[Manifest]) -> None:
    for item in manifests:
        root = api_root(item["apiVersion"])
        resources = cluster.json("GET", root)["resources"]
        plural = next(r["name"] for r in resources if r["kind"] == item["kind"])
        namespace = item["metadata"].get("namespace")
        path = f"{root}/namespaces/{namespace}/{plural}" if namespace else f"{root}/{plural}"
        cluster.request("POST", path, item, manager="helm")


def _settle(cluster: Cluster) -> None:
    """Wait until the controllers have stopped writing Pods."""

    def quiet() -> bool:
        before = cluster.json("GET", "/api/v1/pods")["items"]
        time.sleep(2)
        return bool(before) and before == cluster.json("GET", "/api/v1/pods")["items"]

    wait_for(quiet, "the controllers to settle")


def populate(cluster: Cluster) -> None:
    random = Random(134)
    for namespace in NAMESPACES:
        cluster.create_namespace(namespace)
    cluster.install_crd(infrastructure.conveyor_definition())
    create(cluster, infrastructure.conveyors(random))
    create(cluster, infrastructure.flow_schemas(random))
    create(cluster, infrastructure.shared_services())
    create(cluster, nodes.nodes(random))
    for name in nodes.NODES:
        cluster.request(
            "PATCH",
            f"/api/v1/nodes/{name}",
            {"spec": {"taints": None}},
            content_type="application/merge-patch+json",
            manager="kube-controller-manager",
        )
    cluster.start_controllers(*CONTROLLERS)
    create(cluster, workloads.applications(random))
    _settle(cluster)
    for pod in cluster.json("GET", "/api/v1/pods")["items"]:
        nodes.PodRunner(cluster, random, pod).run()
    # An autoscaler first reports 15 seconds after it is created.
    failures = "/api/v1/events?fieldSelector=reason%3DFailedComputeMetricsReplicas"
    wait_for(lambda: cluster.json("GET", failures)["items"], "the autoscalers to report")
    _settle(cluster)
    cluster.stop("kube-controller-manager")
    # The API server signs its own Events with this machine's name.
    own_events = "events?fieldSelector=reportingComponent%3Dipallocator-repair-controller"
    for namespace in NAMESPACES:
        cluster.request("DELETE", f"/api/v1/namespaces/{namespace}/{own_events}")


def delete_some_pods(cluster: Cluster, namespace: str) -> None:
    path = f"/api/v1/namespaces/{namespace}/pods"
    for pod in cluster.json("GET", path)["items"][::5]:
        for grace in (30, 0) if "nodeName" in pod["spec"] else (0,):
            cluster.request(
                "DELETE", f"{path}/{pod['metadata']['name']}?gracePeriodSeconds={grace}"
            )


def churn_config_maps(cluster: Cluster) -> None:
    for number, rows in enumerate((10, 1500, 4000)):
        create(cluster, [infrastructure.large_config_map(f"export-{number}", rows)])
        path = f"/api/v1/namespaces/analytics/configmaps/export-{number}"
        change = {"data": {"state": "done"}}
        cluster.request("PATCH", path, change, content_type="application/merge-patch+json")
        cluster.request("DELETE", path)
