"""Keeps a dict of Pods current under asyncio: python examples/watch_pods.py NAMESPACE [SECONDS]"""

import argparse
import asyncio

from k8sfast.api.core.v1 import Pod
from k8sfast.client import AsyncClient


async def follow(namespace: str, seconds: float | None) -> None:
    pods: dict[str, Pod] = {}

    def report() -> None:
        print(f"in step with the cluster: {len(pods)} Pods")

    async with AsyncClient() as cluster:
        events = cluster.watch(Pod, namespace=namespace, on_synced=report, timeout=seconds)
        async for event in events:
            pod = event.object
            if event.type == "DELETED":
                del pods[pod.metadata.name]
            else:
                pods[pod.metadata.name] = pod
            print(event.type, pod.metadata.name, pod.status.phase)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("namespace")
parser.add_argument("seconds", type=float, nargs="?")
arguments = parser.parse_args()
asyncio.run(follow(arguments.namespace, arguments.seconds))
