"""Counts the Pods on each node of the kubeconfig's cluster: python examples/list_pods.py"""

from collections import Counter

from k8sfast.api.core.v1 import Pod
from k8sfast.client import Client

with Client() as cluster:
    counts = Counter(pod.spec.node_name or "(unscheduled)" for pod in cluster.list(Pod))

for node, count in counts.most_common():
    print(f"{count:6} {node}")
