"""The names of the invented company whose cluster is recorded."""

from random import Random
from typing import Any

Manifest = dict[str, Any]

NAMESPACES = ("storefront", "warehouse", "payments", "analytics", "routing")
TEAMS = ("checkout", "fulfilment", "insight", "platform", "growth")
SERVICES = (
    *("basket", "coupon", "courier", "forecast", "invoice", "ledger", "loyalty", "parcel"),
    *("picker", "quote", "receipt", "refund", "review", "shelf", "stock", "tariff", "wishlist"),
)
ROLES = ("api", "worker", "gateway", "indexer", "sync")
ZONES = ("north-1a", "north-1b", "north-1c")
NOTES = (
    "Page the on-call engineer before scaling down",
    "Zuständig: Lagerteam München",
    "在庫サービス 第2版",
    "p99 < 250ms && errors < 0.1% 🚚",
)


def digest(random: Random) -> str:
    return random.randbytes(32).hex()


def manifest(api_version: str, kind: str, metadata: Manifest, **fields: Any) -> Manifest:
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}
