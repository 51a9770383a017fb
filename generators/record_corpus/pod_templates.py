"""Pod templates of the size and variety that production workloads have."""

from random import Random

from .vocabulary import NOTES, SERVICES, Manifest, digest

SETTINGS = ("URL", "TIMEOUT", "POOL_SIZE", "REGION", "LOG_LEVEL", "RETRIES")


def _environment(random: Random, name: str) -> list[Manifest]:
    variables: list[Manifest] = []
    for peer in random.sample(SERVICES, random.randint(3, 11)):
        setting = random.choice(SETTINGS)
        value = random.choice([f"http://{peer}.storefront.svc:8080", "30s", "16", "info", ""])
        variables.append({"name": f"{peer.upper()}_{setting}", "value": value})
    sources = {
        "POD_IP": {"fieldRef": {"fieldPath": "status.podIP"}},
        "DB_PASSWORD": {"secretKeyRef": {"name": name, "key": "password", "optional": False}},
        "MEMORY_MB": {"resourceFieldRef": {"resource": "limits.memory", "divisor": "1Mi"}},
    }
    chosen = random.sample(sorted(sources), random.randint(1, 3))
    return variables + [{"name": key, "valueFrom": sources[key]} for key in chosen]


def _resources(random: Random) -> Manifest:
    return {
        "requests": {
            "cpu": random.choice(["50m", "100m", "0.25", "1"]),
            "memory": random.choice(["64Mi", "256Mi", "500M"]),
        },
        "limits": {"memory": random.choice(["512Mi", "1Gi", "1.5Gi"])},
    }


def _main_container(random: Random, name: str) -> Manifest:
    readiness = [
        {"tcpSocket": {"port": 8080}},
        {"exec": {"command": ["/bin/sh", "-c", "test -f /run/ready"]}},
        {"grpc": {"port": 9090}},
    ]
    container: Manifest = {
        "name": name,
        "image": f"registry.example.com/shop/{name}:2.{random.randrange(40)}.{random.randrange(9)}",
        "args": ["--config=/etc/app/app.yaml", f"--workers={random.randint(1, 16)}"],
        "ports": [{"name": "http", "containerPort": 8080}, {"name": "grpc", "containerPort": 9090}],
        "env": _environment(random, name),
        "resources": _resources(random),
        "volumeMounts": [
            {"name": "config", "mountPath": "/etc/app", "readOnly": True},
            {"name": "scratch", "mountPath": "/scratch"},
        ],
        "livenessProbe": {"httpGet": {"path": "/livez", "port": "http"}, "initialDelaySeconds": 5},
        "readinessProbe": random.choice(readiness),
    }
    if random.random() < 0.5:
        container["securityContext"] = {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }
    if random.random() < 0.3:
        container["lifecycle"] = {"preStop": {"sleep": {"seconds": 5}}}
        container["envFrom"] = [{"configMapRef": {"name": name}, "prefix": "APP_"}]
    return container


def _helper_container(random: Random, name: str) -> Manifest:
    image = f"registry.example.com/platform/{name}@sha256:{digest(random)}"
    return {"name": name, "image": image, "resources": _resources(random)}


def pod_template(random: Random, name: str, labels: dict[str, str]) -> Manifest:
    selector = {"matchLabels": labels}
    spec: Manifest = {
        "containers": [_main_container(random, name)],
        "volumes": [
            {"name": "config", "configMap": {"name": name, "defaultMode": 0o440}},
            {"name": "scratch", "emptyDir": random.choice([{}, {"sizeLimit": "2Gi"}])},
        ],
        "securityContext": {"runAsNonRoot": True, "runAsUser": 10001, "fsGroup": 0},
    }
    apart = {"labelSelector": selector, "topologyKey": "kubernetes.io/hostname"}
    preferred = [{"weight": 50, "podAffinityTerm": apart}]
    extras: Manifest = {
        "initContainers": [_helper_container(random, "migrate")],
        "affinity": {
            "podAntiAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}
        },
        "topologySpreadConstraints": [
            {
                "maxSkew": 1,
                "topologyKey": "topology.kubernetes.io/zone",
                "whenUnsatisfiable": "ScheduleAnyway",
                "labelSelector": selector,
            }
        ],
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "tolerations": [{"key": "spot", "operator": "Exists", "effect": "NoSchedule"}],
        "imagePullSecrets": [{"name": "registry"}],
    }
    spec |= {key: value for key, value in extras.items() if random.random() < 0.3}
    if random.random() < 0.4:
        spec["containers"].append(_helper_container(random, "mesh-proxy"))
    annotations = {
        "checksum/config": digest(random),
        "prometheus.io/scrape": "true",
        "example.com/note": random.choice(NOTES),
    }
    return {"metadata": {"labels": labels, "annotations": annotations}, "spec": spec}
