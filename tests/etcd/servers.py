"""A real etcd with no API server, and its own answers."""

import base64
import contextlib
import http.client
import json
import shutil

from tests.support.cluster import LOOPBACK, Cluster, wait_for


def encoded(data):
    return base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


class Etcd(Cluster):
    """Empty, or restored from a snapshot."""

    def __init__(self, snapshot=None):
        super().__init__()
        self.client_url = self._etcd_url
        if snapshot:
            self.etcdctl(
                *("snapshot", "restore", str(snapshot), f"--data-dir={self.directory / 'etcd'}"),
                f"--initial-cluster=default={self._peer_url}",
                f"--initial-advertise-peer-urls={self._peer_url}",
            )

    def start_apiserver(self):
        def is_up():
            with contextlib.suppress(OSError):
                return self.call("kv/range", key=encoded("/"))

        wait_for(is_up, "etcd to be ready")

    def _spawn(self, program, *flags):
        # A lone member waits out an election timeout before it serves.
        super()._spawn(program, *flags, "--heartbeat-interval=10", "--election-timeout=50")

    def call(self, method, **body):
        with contextlib.closing(http.client.HTTPConnection(LOOPBACK, self._etcd_port)) as etcd:
            etcd.request("POST", f"/v3/{method}", json.dumps(body))
            reply = etcd.getresponse()
            answer = json.load(reply)
        assert reply.status == 200, answer
        return answer

    def state(self, revision=0):
        """Every key, as `facts` gives a record."""
        reply = self.call("kv/range", key="AA==", range_end="AA==", revision=revision)
        return [
            (
                base64.b64decode(each["key"]).decode(errors="surrogateescape"),
                *(int(each.get(name, 0)) for name in NUMBERS),
                base64.b64decode(each.get("value", "")),
            )
            for each in reply.get("kvs", [])
        ]

    def revision(self):
        return int(self.call("kv/range", key=encoded("/"))["header"]["revision"])

    def save(self, path):
        self.etcdctl("snapshot", "save", str(path))
        return path

    def stop_and_copy_database(self, path):
        """A snapshot makes etcd commit, so after one the member's file is up to date."""
        self.stop("etcd")
        return shutil.copy(self.directory / "etcd/member/snap/db", path)


NUMBERS = ("create_revision", "mod_revision", "version", "lease")


def facts(record):
    return record.key, *(getattr(record, name) for name in NUMBERS), record.value
