import random
from types import SimpleNamespace

import pytest

from tests.cli.samples import config_map
from tests.etcd.servers import Etcd, encoded
from tests.support import kube_tools


def churn(etcd, rng, lease, steps):
    """Puts, large values, deletions of keys and of ranges, and transactions of several changes."""
    for _ in range(steps):
        names = [f"{rng.choice('abc')}/k{number}" for number in rng.sample(range(12), 3)]
        key = f"/registry/configmaps/{names[0]}"
        if (roll := rng.random()) < 0.2:
            etcd.call("kv/deleterange", key=encoded(key))
        elif roll < 0.23:
            etcd.call("kv/deleterange", key=encoded(key), range_end=encoded(key + "~"))
        else:
            puts = []
            for name in names[: rng.randint(1, 3)]:
                size = rng.choices([0, 100, 1500, 9000, 300_000], [9, 9, 9, 2, 0.1])[0]
                value = config_map({"k": "v" * size}, *reversed(name.split("/")))
                put = {"key": encoded(f"/registry/configmaps/{name}"), "value": encoded(value)}
                puts.append({"requestPut": put | {"lease": rng.choice([0, lease])}})
            etcd.call("kv/txn", success=puts)


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    """The files of an etcd with a compacted history, and its own state at each revision."""
    kube_tools.require_tools()
    folder, rng = tmp_path_factory.mktemp("etcd"), random.Random(15)
    with Etcd() as etcd:
        empty = etcd.save(folder / "empty.db")
        lease = etcd.call("lease/grant", TTL=3600)["ID"]
        etcd.store({"compact_rev_key": b"7", "/flannel/config": b'{"Network":"10.0.0.0/8"}'})
        etcd.call("kv/put", key=encoded(b"\xff\x00odd"), value="")
        churn(etcd, rng, lease, 120)
        etcd.store({"/registry/configmaps/z/last": config_map({}, "last", "z")})
        compacted = etcd.revision()
        churn(etcd, rng, lease, 150)
        etcd.call("kv/compaction", revision=compacted, physical=True)
        revision = etcd.revision()
        states = {each: etcd.state(each) for each in range(compacted, revision + 1)}
        dump = folder / "dump.json"
        dump.write_bytes(etcd.etcdctl("get", "", "--from-key", "-w", "json"))
        # Pages become free a few commits after their last use, and asking for a hash commits.
        for _ in range(4):
            etcd.call("lease/grant", TTL=3600)
            etcd.call("maintenance/hash")
        snapshot = etcd.save(folder / "snapshot.db")
        status = etcd.call("maintenance/status")
        member = etcd.stop_and_copy_database(folder / "member.db")
    return SimpleNamespace(
        **{"empty": empty, "snapshot": snapshot, "member": member, "dump": dump},
        **{"compacted": compacted, "revision": revision, "states": states, "status": status},
    )
