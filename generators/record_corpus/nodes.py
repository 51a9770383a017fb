"""Stands in for the scheduler and the kubelets: Nodes, Pod status and their Events.

The real scheduler would sign its Events with the name of the recording machine.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from random import Random

from tests.support.cluster import Cluster

from .vocabulary import SERVICES, ZONES, Manifest, digest, manifest

NODES = [f"worker-{number}" for number in range(8)]
NO_ROOM = "0/8 nodes are available: 3 Insufficient cpu, 5 Insufficient memory."


def _now(fraction: str = "") -> str:
    return datetime.now(UTC).strftime(f"%Y-%m-%dT%H:%M:%S{fraction}Z")


def _node_address(node: str) -> str:
    return f"192.0.2.{10 + NODES.index(node)}"


def _node_status(random: Random, name: str) -> Manifest:
    conditions = [
        ("MemoryPressure", "False", "KubeletHasSufficientMemory"),
        ("DiskPressure", "False", "KubeletHasNoDiskPressure"),
        ("Ready", "True", "KubeletReady"),
    ]
    times = {"lastHeartbeatTime": _now(), "lastTransitionTime": _now()}
    capacity = {"cpu": "16", "memory": "65838012Ki", "pods": "110", "hugepages-2Mi": "0"}
    return {
        "capacity": capacity,
        "allocatable": {**capacity, "cpu": "15890m", "ephemeral-storage": "95551679124"},
        "conditions": [{"type": t, "status": s, "reason": r, **times} for t, s, r in conditions],
        "addresses": [
            {"type": "InternalIP", "address": _node_address(name)},
            {"type": "Hostname", "address": name},
        ],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": 10250}},
        "nodeInfo": {
            "machineID": digest(random)[:32],
            "kernelVersion": "6.8.0",
            "containerRuntimeVersion": "containerd://2.1.4",
            "kubeletVersion": "v1.34.3",
            "operatingSystem": "linux",
            "architecture": random.choice(["amd64", "arm64"]),
        },
        "images": [
            {
                "names": [f"registry.example.com/shop/{service}@sha256:{digest(random)}"],
                "sizeBytes": random.randrange(10**7, 5 * 10**9),
            }
            for service in random.sample(SERVICES, 12)
        ],
    }


def nodes(random: Random) -> Iterator[Manifest]:
    for number, name in enumerate(NODES):
        labels = {
            "kubernetes.io/hostname": name,
            "kubernetes.io/os": "linux",
            "topology.kubernetes.io/zone": ZONES[number % len(ZONES)],
        }
        spec = {"podCIDR": f"10.244.{number}.0/24", "providerID": f"example://{name}"}
        metadata = {"name": name, "labels": labels}
        yield manifest("v1", "Node", metadata, spec=spec, status=_node_status(random, name))
        lease = {"holderIdentity": name, "leaseDurationSeconds": 40, "renewTime": _now(".%f")}
        metadata = {"name": name, "namespace": "kube-node-lease"}
        yield manifest("coordination.k8s.io/v1", "Lease", metadata, spec=lease)


class PodRunner:
    """Writes what the scheduler and a kubelet would write for one Pod."""

    def __init__(self, cluster: Cluster, random: Random, pod: Manifest) -> None:
        self._cluster = cluster
        self._random = random
        self._spec = pod["spec"]
        self._name = pod["metadata"]["name"]
        self._namespace = pod["metadata"]["namespace"]
        self._path = f"/api/v1/namespaces/{self._namespace}/pods/{self._name}"
        # A DaemonSet names each Pod's node in an affinity term.
        affinity = str(self._spec.get("affinity", {}).get("nodeAffinity"))
        self._node = random.choice([node for node in NODES if node in affinity] or NODES)
        identity = ("name", "namespace", "uid", "resourceVersion")
        self._reference = {"apiVersion": "v1", "kind": "Pod"}
        self._reference |= {key: pod["metadata"][key] for key in identity}

    def run(self) -> None:
        if self._random.random() < 0.06:
            series = {"count": self._random.randint(2, 40), "lastObservedTime": _now(".%f")}
            self._scheduler_event("Warning", "FailedScheduling", NO_ROOM, series=series)
            return
        binding = {"metadata": {"name": self._name}, "target": {"name": self._node}}
        self._cluster.request("POST", f"{self._path}/binding", binding, manager="kube-scheduler")
        note = f"Successfully assigned {self._namespace}/{self._name} to {self._node}"
        self._scheduler_event("Normal", "Scheduled", note)
        self._report_status(crashing=self._random.random() < 0.15)

    def _report_status(self, crashing: bool) -> None:
        address = f"10.244.{NODES.index(self._node)}.{self._random.randint(2, 250)}"
        ready = str(not crashing)
        conditions = {"Initialized": "True", "ContainersReady": ready, "Ready": ready}
        status = {
            "phase": "Running",
            "conditions": [
                {"type": type, "status": value, "lastTransitionTime": _now()}
                for type, value in {"PodReadyToStartContainers": "True", **conditions}.items()
            ],
            "hostIP": _node_address(self._node),
            "hostIPs": [{"ip": _node_address(self._node)}],
            "podIP": address,
            "podIPs": [{"ip": address}],
            "startTime": _now(),
            "initContainerStatuses": [
                self._start(container) | {"state": self._exit(0, "Completed"), "started": False}
                for container in self._spec.get("initContainers", [])
            ],
            "containerStatuses": [
                self._start(container) | (self._crash(container) if crashing else {})
                for container in self._spec["containers"]
            ],
        }
        self._cluster.request(
            "PATCH",
            f"{self._path}/status",
            {"status": status},
            content_type="application/strategic-merge-patch+json",
            manager="kubelet",
        )

    def _start(self, container: Manifest) -> Manifest:
        name, image = container["name"], container["image"]
        pulled = f'Successfully pulled image "{image}" in {self._random.uniform(0.2, 9):.3f}s'
        self._kubelet_event(name, "Normal", "Pulled", pulled)
        self._kubelet_event(name, "Normal", "Created", f"Created container: {name}")
        self._kubelet_event(name, "Normal", "Started", f"Started container {name}")
        return {
            "name": name,
            "image": image,
            "imageID": f"registry.example.com/shop/{name}@sha256:{digest(self._random)}",
            "containerID": f"containerd://{digest(self._random)}",
            "ready": True,
            "started": True,
            "state": {"running": {"startedAt": _now()}},
        }

    def _crash(self, container: Manifest) -> Manifest:
        name, restarts = container["name"], self._random.randint(2, 300)
        message = f"Back-off restarting failed container {name} in pod {self._name}"
        self._kubelet_event(name, "Warning", "BackOff", message, restarts)
        probe = "Liveness probe failed: HTTP probe failed with statuscode: 503\n<h1>überlastet</h1>"
        self._kubelet_event(name, "Warning", "Unhealthy", probe, restarts * 3)
        return {
            "ready": False,
            "started": False,
            "restartCount": restarts,
            "state": {"waiting": {"reason": "CrashLoopBackOff", "message": message}},
            "lastState": self._exit(137, "OOMKilled"),
        }

    @staticmethod
    def _exit(code: int, reason: str) -> Manifest:
        times = {"startedAt": _now(), "finishedAt": _now()}
        return {"terminated": {"exitCode": code, "reason": reason, **times}}

    def _post_event(self, api: str, manager: str, event: Manifest) -> None:
        event["metadata"] = {"name": f"{self._name}.{digest(self._random)[:16]}"}
        path = f"{api}/namespaces/{self._namespace}/events"
        self._cluster.request("POST", path, event, manager=manager)

    def _scheduler_event(self, type: str, reason: str, note: str, **more: Manifest) -> None:
        event = {
            "eventTime": _now(".%f"),
            "reportingController": "default-scheduler",
            "reportingInstance": "default-scheduler-control-0",
            "action": "Binding" if type == "Normal" else "Scheduling",
            "regarding": self._reference,
            "type": type,
            "reason": reason,
            "note": note,
        }
        self._post_event("/apis/events.k8s.io/v1", "kube-scheduler", event | more)

    def _kubelet_event(
        self, container: str, type: str, reason: str, message: str, count: int = 1
    ) -> None:
        event = {
            "involvedObject": {**self._reference, "fieldPath": f"spec.containers{{{container}}}"},
            "type": type,
            "reason": reason,
            "message": message,
            "count": count,
            "firstTimestamp": _now(),
            "lastTimestamp": _now(),
            "source": {"component": "kubelet", "host": self._node},
            "reportingComponent": "kubelet",
            "reportingInstance": self._node,
        }
        self._post_event("/api/v1", "kubelet", event)
