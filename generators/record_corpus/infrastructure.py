"""What a platform team keeps in a cluster: flow control, storage, quotas, data and a CRD."""

import base64
from collections.abc import Iterator
from random import Random

from .vocabulary import NAMESPACES, NOTES, SERVICES, TEAMS, Manifest, manifest

VERBS = ("get", "list", "watch", "create", "update", "patch", "delete")
RESOURCES = ("pods", "events", "leases", "configmaps", "deployments", "jobs", "services")
PRIORITY_LEVELS = ("workload-high", "workload-low", "global-default", "retired")


def _flow_rule(random: Random) -> Manifest:
    tenant = random.choice(SERVICES)
    account = {"name": tenant, "namespace": random.choice(NAMESPACES)}
    subjects = [
        {"kind": "Group", "group": {"name": f"tenant:{tenant}"}},
        {"kind": "User", "user": {"name": f"{tenant}-bot@example.com"}},
        {"kind": "ServiceAccount", "serviceAccount": account},
    ]
    rule: Manifest = {
        "subjects": random.sample(subjects, random.randint(1, 3)),
        "resourceRules": [
            {
                "verbs": random.sample(VERBS, random.randint(2, 6)),
                "apiGroups": [random.choice(["", "apps", "batch", "coordination.k8s.io"])],
                "resources": random.sample(RESOURCES, random.randint(2, 5)),
                "clusterScope": random.random() < 0.5,
                "namespaces": random.sample(NAMESPACES, random.randint(1, 4)),
            }
            for _ in range(random.randint(2, 4))
        ],
    }
    if random.random() < 0.5:
        rule["nonResourceRules"] = [{"verbs": ["get"], "nonResourceURLs": ["/livez", "/metrics"]}]
    return rule


def flow_schemas(random: Random) -> Iterator[Manifest]:
    for number in range(89):
        spec: Manifest = {
            "priorityLevelConfiguration": {"name": random.choice(PRIORITY_LEVELS)},
            "matchingPrecedence": random.randint(1001, 8999),
            "rules": [_flow_rule(random) for _ in range(random.randint(1, 5))],
        }
        if random.random() < 0.8:
            spec["distinguisherMethod"] = {"type": random.choice(["ByUser", "ByNamespace"])}
        name = f"{random.choice(SERVICES)}-traffic-{number}"
        metadata = {"name": name, "labels": {"team": random.choice(TEAMS)}}
        yield manifest("flowcontrol.apiserver.k8s.io/v1", "FlowSchema", metadata, spec=spec)


def large_config_map(name: str, rows: int) -> Manifest:
    table = "".join(f"{row % 97},{SERVICES[row % 17]},{NOTES[row % 4]}\n" for row in range(rows))
    return manifest(
        "v1",
        "ConfigMap",
        {"name": name, "namespace": "analytics", "labels": {"size": "large"}},
        data={"table.csv": table, "empty": "", "escapes": '"\\\t\x01\u2028<&>'},
        binaryData={"every-byte.bin": base64.b64encode(bytes(range(256)) * 16).decode()},
    )


def shared_services() -> Iterator[Manifest]:
    yield large_config_map("postcodes", 6000)
    yield large_config_map("tariffs", 900)
    yield manifest(
        "storage.k8s.io/v1",
        "StorageClass",
        {"name": "fast"},
        provisioner="disk.example.com",
        parameters={"type": "ssd"},
        volumeBindingMode="WaitForFirstConsumer",
    )
    volume = {
        "capacity": {"storage": "1Ti"},
        "accessModes": ["ReadWriteMany"],
        "csi": {"driver": "disk.example.com", "volumeHandle": "archive-0"},
    }
    yield manifest("v1", "PersistentVolume", {"name": "archive"}, spec=volume)
    yield manifest("scheduling.k8s.io/v1", "PriorityClass", {"name": "spare"}, value=-10)
    limits = [{"type": "Container", "defaultRequest": {"cpu": "10m"}}]
    for namespace in NAMESPACES[:2]:
        metadata = {"name": "team-defaults", "namespace": namespace}
        yield manifest("v1", "LimitRange", metadata, spec={"limits": limits})
        quota = {"hard": {"services.loadbalancers": "0", "requests.example.com/gpu": "1e3"}}
        yield manifest("v1", "ResourceQuota", metadata, spec=quota)
    rule = {"apiGroups": ["apps"], "apiVersions": ["v1"], "resources": ["deployments"]}
    policy = {
        "matchConstraints": {"resourceRules": [{**rule, "operations": ["CREATE", "UPDATE"]}]},
        "variables": [{"name": "replicas", "expression": "object.spec.replicas"}],
        "validations": [{"expression": "variables.replicas <= 50", "reason": "Invalid"}],
        "auditAnnotations": [{"key": "replicas", "valueExpression": "string(variables.replicas)"}],
    }
    yield manifest(
        "admissionregistration.k8s.io/v1",
        "ValidatingAdmissionPolicy",
        {"name": "replica-limit"},
        spec=policy,
    )


def conveyor_definition() -> Manifest:
    """A CRD whose schema uses every union and embedded-JSON type that v1 allows."""
    stop = {
        "type": "object",
        "required": ["name"],
        "properties": {
            "name": {"type": "string", "pattern": "^[a-z]+$", "maxLength": 20},
            "port": {
                "x-kubernetes-int-or-string": True,
                "anyOf": [{"type": "integer"}, {"type": "string"}],
            },
        },
    }
    properties = {
        "replicas": {"type": "integer", "format": "int32", "minimum": 0, "default": 1},
        "speed": {"type": "number", "maximum": 12.5, "exclusiveMaximum": True, "multipleOf": 0.25},
        "mode": {"type": "string", "enum": ["sort", "pack"], "default": "sort", "nullable": True},
        "stops": {
            "type": "array",
            "items": stop,
            "maxItems": 16,
            "x-kubernetes-list-type": "map",
            "x-kubernetes-list-map-keys": ["name"],
        },
        "tags": {"type": "object", "additionalProperties": {"type": "string"}},
        "anything": {"type": "object", "additionalProperties": True},
        "tuning": {
            "type": "object",
            "description": NOTES[1],
            "x-kubernetes-preserve-unknown-fields": True,
            "example": {"gain": [1, 2.5, None]},
        },
    }
    checks = [{"rule": "self.replicas <= 9", "message": "at most 9 belts"}]
    schema = {
        "spec": {"type": "object", "properties": properties, "x-kubernetes-validations": checks},
        "status": {"type": "object", "properties": {"replicas": {"type": "integer"}}},
    }
    scale = {"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}
    version = {
        "name": "v1",
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": {"type": "object", "properties": schema}},
        "subresources": {"status": {}, "scale": scale},
        "additionalPrinterColumns": [{"name": "Mode", "type": "string", "jsonPath": ".spec.mode"}],
    }
    spec = {
        "group": "example.com",
        "scope": "Namespaced",
        "names": {"kind": "Conveyor", "plural": "conveyors", "shortNames": ["belt"]},
        "versions": [version],
    }
    metadata = {"name": "conveyors.example.com"}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", metadata, spec=spec)


def conveyors(random: Random) -> Iterator[Manifest]:
    for number in range(6):
        spec = {
            "speed": random.randrange(40) / 4,
            "stops": [{"name": "intake", "port": 8080}, {"name": "chute", "port": "http"}],
            "tags": {"note": random.choice(NOTES)},
            "tuning": {"serial": 2**53 + number, "gain": [1, 2.5, None], "safe": False},
        }
        labels = {"team": random.choice(TEAMS)}
        metadata = {"name": f"belt-{number}", "namespace": "warehouse", "labels": labels}
        yield manifest("example.com/v1", "Conveyor", metadata, spec=spec)
