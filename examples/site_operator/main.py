"""An operator that keeps a ConfigMap with the page of each Site. In this folder:

kubectl apply -f crd.yaml
k8sfast generate crd.yaml -O kinds
python main.py NAMESPACE
"""

import asyncio
import logging
import sys
from datetime import UTC, datetime

from k8sfast.api.core.v1 import ConfigMap
from k8sfast.api.meta.v1 import ObjectMeta, OwnerReference
from k8sfast.client import ApiError, AsyncClient, AsyncInformer
from kinds.web_example_com.v1 import Condition, Site, SiteStatus

MANAGER = "site-operator"
LABELS = {"app.kubernetes.io/managed-by": MANAGER}
RETRY_SECONDS = 5


async def publish(cluster: AsyncClient, site: Site, page: ConfigMap | None) -> None:
    """Bring one Site's page and status in line. It writes nothing if they already are."""
    name, namespace = site.metadata.name, site.metadata.namespace
    # The garbage collector deletes the page along with its owner.
    owner = OwnerReference(
        api_version=Site.api_version,
        kind=Site.kind,
        name=name,
        uid=site.metadata.uid,
        controller=True,
    )
    data = {"index.html": site.spec.html}
    if page is None or not data.items() <= page.data.items():
        metadata = ObjectMeta(
            name=f"site-{name}", namespace=namespace, labels=LABELS, owner_references=[owner]
        )
        wanted = ConfigMap(metadata=metadata, data=data)
        await cluster.apply(wanted, field_manager=MANAGER, force=True)

    conditions = site.status.conditions if site.status else []
    before = next((it for it in conditions if it.type == "Ready"), None)
    if before is None or before.observed_generation != site.metadata.generation:
        ready = Condition(
            type="Ready",
            status="True",
            reason="Published",
            message="The page is in its ConfigMap.",
            observed_generation=site.metadata.generation,
            last_transition_time=before.last_transition_time if before else datetime.now(UTC),
        )
        report = Site(
            metadata=ObjectMeta(name=name, namespace=namespace),
            status=SiteStatus(conditions=[ready]),
        )
        await cluster.apply(report, field_manager=MANAGER, subresource="status", force=True)


async def operate(
    cluster: AsyncClient, sites: AsyncInformer[Site], pages: AsyncInformer[ConfigMap]
) -> None:
    failed: set[str] = set()

    async def reconcile(name: str) -> None:
        failed.discard(name)
        if (site := sites.get(name)) and not site.metadata.deletion_timestamp:
            page = next(iter(pages.by_index("owner", site.metadata.uid)), None)
            try:
                await publish(cluster, site, page)
            except ApiError as error:
                logging.warning("could not publish %s: %s", name, error)
                failed.add(name)  # To wait here would hold up every other Site.

    async def retry() -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            for name in list(failed):
                await reconcile(name)

    async def follow_sites() -> None:
        async for change in sites.changes():
            await reconcile(change.object.metadata.name)

    async def follow_pages() -> None:
        async for change in pages.changes():
            for owner in change.object.metadata.owner_references:
                await reconcile(owner.name)

    await asyncio.gather(follow_sites(), follow_pages(), retry())


async def main(namespace: str) -> None:
    by_owner = {"owner": "metadata.owner_references.uid"}
    async with (
        AsyncClient() as cluster,
        cluster.informer(Site, namespace=namespace) as sites,
        cluster.informer(
            ConfigMap, namespace=namespace, label_selector=LABELS, indexes=by_owner
        ) as pages,
    ):
        await operate(cluster, sites, pages)


asyncio.run(main(sys.argv[1]))
