"""A real API server's audit log, and what it posts to a webhook."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.cluster import LOOPBACK, Cluster, wait_for, write_kubeconfig

POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "rules": [{"level": "RequestResponse", "namespaces": ["shop"]}, {"level": "Metadata"}],
}


def record_audit(folder):
    """The log's bytes and the webhook's bodies, of the server's own start and a few requests."""
    posted = []

    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self):
            posted.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    (folder / "policy.json").write_text(json.dumps(POLICY))
    with ThreadingHTTPServer((LOOPBACK, 0), Webhook) as webhook:
        threading.Thread(target=webhook.serve_forever, daemon=True).start()
        config = write_kubeconfig(
            folder / "hook", "", server=f"http://{LOOPBACK}:{webhook.server_port}"
        )
        flags = [
            f"--audit-policy-file={folder / 'policy.json'}",
            f"--audit-log-path={folder / 'log'}",
        ]
        flags += [f"--audit-webhook-config-file={config}", "--audit-webhook-batch-max-wait=200ms"]
        try:
            with Cluster(*flags) as cluster:
                path = f"/api/v1/namespaces/{cluster.create_namespace('shop')}/secrets"
                cluster.request(
                    "POST", path, {"metadata": {"name": "a"}, "data": {"k": "aHVudGVy"}}
                )
                patch = [{"op": "remove", "path": "/data"}]
                cluster.request(
                    "PATCH", f"{path}/a", patch, content_type="application/json-patch+json"
                )
                cluster.request("DELETE", f"{path}/a")
                wait_for(lambda: any(b'"Success"' in body for body in posted), "the webhook")
        finally:
            webhook.shutdown()
    log = (folder / "log").read_bytes()
    return log[: log.rindex(b"\n") + 1], posted
