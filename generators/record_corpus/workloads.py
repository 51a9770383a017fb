"""Applications: their controllers, and the objects that go with them."""

import base64
from collections.abc import Iterator
from random import Random

from .pod_templates import pod_template
from .vocabulary import NAMESPACES, NOTES, ROLES, SERVICES, TEAMS, Manifest, manifest

CONTROLLER_KINDS = ["Deployment"] * 22 + ["StatefulSet"] * 4 + ["DaemonSet", "Job", "CronJob"]


def _claim_template() -> Manifest:
    return {
        "metadata": {"name": "data"},
        "spec": {
            "accessModes": ["ReadWriteOnce"],
            "storageClassName": "fast",
            "resources": {"requests": {"storage": "20Gi"}},
        },
    }


def _controller(random: Random, kind: str, metadata: Manifest) -> Manifest:
    template = pod_template(random, metadata["name"], metadata["labels"])
    spec: Manifest = {"template": template}
    if kind in ("Job", "CronJob"):
        template["spec"]["restartPolicy"] = "OnFailure"
        spec |= {"parallelism": 2, "completions": 4, "backoffLimit": 1000}
        if kind == "CronJob":
            spec = {"schedule": "15 3 * * 1", "suspend": True, "jobTemplate": {"spec": spec}}
        return manifest("batch/v1", kind, metadata, spec=spec)
    spec["selector"] = {"matchLabels": metadata["labels"]}
    if kind == "Deployment":
        rolling = {"maxSurge": random.choice([1, "25%"]), "maxUnavailable": 0}
        spec |= {"replicas": random.randint(2, 5), "strategy": {"rollingUpdate": rolling}}
    elif kind == "StatefulSet":
        spec |= {
            "replicas": 3,
            "serviceName": metadata["name"],
            "podManagementPolicy": "Parallel",
            "volumeClaimTemplates": [_claim_template()],
        }
    return manifest("apps/v1", kind, metadata, spec=spec)


def _autoscaler(metadata: Manifest) -> Manifest:
    name = metadata["name"]
    cpu = {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 70}}
    memory = {"name": "memory", "target": {"type": "AverageValue", "averageValue": "400Mi"}}
    spec = {
        "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": name},
        "maxReplicas": 12,
        "metrics": [
            {"type": "Resource", "resource": cpu},
            {"type": "ContainerResource", "containerResource": {**memory, "container": name}},
        ],
        "behavior": {"scaleDown": {"stabilizationWindowSeconds": 0}},
    }
    return manifest("autoscaling/v2", "HorizontalPodAutoscaler", metadata, spec=spec)


def _ingress(metadata: Manifest) -> Manifest:
    host = f"{metadata['name']}.example.com"
    backend = {"service": {"name": metadata["name"], "port": {"name": "http"}}}
    paths = [{"path": "/", "pathType": "Prefix", "backend": backend}]
    spec = {"tls": [{"hosts": [host]}], "rules": [{"host": host, "http": {"paths": paths}}]}
    return manifest("networking.k8s.io/v1", "Ingress", metadata, spec=spec)


def _companions(random: Random, kind: str, metadata: Manifest) -> Iterator[Manifest]:
    labels = metadata["labels"]
    settings = "".join(f"{peer}:\n  weight: {random.randrange(100)}\n" for peer in SERVICES)
    yield manifest(
        "v1", "ConfigMap", metadata, data={"app.yaml": settings, "motd": random.choice(NOTES)}
    )
    password = base64.b64encode(b"not-a-real-password").decode()
    yield manifest("v1", "Secret", metadata, data={"password": password, "empty": ""})
    ports = [
        {"name": "http", "port": 80, "targetPort": "http"},
        {"name": "grpc", "port": 9090, "targetPort": 9090, "appProtocol": "grpc"},
    ]
    service: Manifest = {"selector": labels, "ports": ports}
    if kind == "StatefulSet":
        service["clusterIP"] = "None"
    yield manifest("v1", "Service", metadata, spec=service)
    if kind != "Deployment":
        return
    if random.random() < 0.4:
        yield _autoscaler(metadata)
    if random.random() < 0.4:
        budget = {"minAvailable": random.choice([1, "50%"]), "selector": {"matchLabels": labels}}
        yield manifest("policy/v1", "PodDisruptionBudget", metadata, spec=budget)
    if random.random() < 0.3:
        yield _ingress(metadata)
        peers = [
            {"podSelector": {}},
            {"ipBlock": {"cidr": "10.0.0.0/8", "except": ["10.9.0.0/16"]}},
        ]
        policy = {
            "podSelector": {"matchLabels": labels},
            "ingress": [{"from": peers, "ports": [{"port": "http"}, {"port": 9090}]}],
        }
        yield manifest("networking.k8s.io/v1", "NetworkPolicy", metadata, spec=policy)


def applications(random: Random) -> Iterator[Manifest]:
    names = [f"{service}-{role}" for service in SERVICES for role in ROLES]
    for kind, name in zip(CONTROLLER_KINDS, random.sample(names, len(names)), strict=False):
        labels = {
            "app.kubernetes.io/name": name,
            "app.kubernetes.io/part-of": random.choice(SERVICES),
            "team": random.choice(TEAMS),
        }
        metadata = {"name": name, "namespace": random.choice(NAMESPACES), "labels": labels}
        yield from _companions(random, kind, metadata)
        yield _controller(random, kind, metadata)
