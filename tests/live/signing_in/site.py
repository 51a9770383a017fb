"""A user's folder with a kubeconfig and the files that it names."""

import base64
import json
import os
import subprocess

import yaml
from k8sfast.api.authentication.v1 import SelfSubjectReview

EXEC_API = "client.authentication.k8s.io/v1"
# Prints what the test has left for it, and notes what it was told.
PLUGIN = """#!/bin/sh
here=$(dirname "$0")
echo "$KUBERNETES_EXEC_INFO" >> "$here/calls"
echo "$PWD $* $GREETING" > "$here/surroundings"
cat "$here/answer"
"""


def who(client):
    return client.create(SelfSubjectReview()).status.user_info.to_dict()


def encoded(data):
    return base64.b64encode(data).decode()


class Site:
    def __init__(self, cluster, authority, kubectl, folder):
        self.cluster, self.folder = cluster, folder
        self._authority, self._kubectl = authority, kubectl
        self.admin, self.guest = cluster.token, cluster.guest_token
        self.ca_data = encoded(cluster.ca_file.read_bytes())

    def file(self, name, content, mode=0o600):
        """Write a file, and give its path from the kubeconfig."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        path.chmod(mode)
        return name

    def content(self, user, cluster=None, name="main"):
        server = {"server": self.cluster.url, "certificate-authority-data": self.ca_data}
        return {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": name, "cluster": server | (cluster or {})}],
            "users": [{"name": name, "user": user}],
            "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
            "current-context": name,
        }

    def kubeconfig(self, user, cluster=None):
        self.file("config", yaml.safe_dump(self.content(user, cluster)))

    def certificate(self, name, **validity):
        """The certificate and key of a user, in PEM."""
        issued = self._authority.issue_cert("client.test", common_name=name, **validity)
        return issued.cert_chain_pems[0].bytes(), issued.private_key_pem.bytes()

    def certificate_files(self, name, **validity):
        chain, key = self.certificate(name, **validity)
        return {"client-certificate": self.file("crt", chain), "client-key": self.file("key", key)}

    def certificate_status(self, name, **validity):
        chain, key = self.certificate(name, **validity)
        return {"clientCertificateData": chain.decode(), "clientKeyData": key.decode()}

    def answer(self, status, api_version=EXEC_API):
        answer = {"apiVersion": api_version, "kind": "ExecCredential", "status": status}
        self.file("bin/answer", json.dumps(answer))

    def plugin(self, status, script=PLUGIN, **settings):
        """A user whose exec plugin gives this status."""
        self.answer(status)
        command = self.file("bin/plugin", script, 0o700)
        usual = {"apiVersion": EXEC_API, "command": command, "interactiveMode": "Never"}
        return {"exec": usual | settings}

    def plugin_calls(self):
        lines = (self.folder / "bin/calls").read_text().splitlines()
        return [json.loads(line) for line in lines if line]

    def kubectl_says(self):
        """The user that kubectl signs in as, or None if it fails."""
        done = subprocess.run(
            [self._kubectl, "auth", "whoami", "--output=json"],
            env={**os.environ, "KUBECACHEDIR": str(self.folder / "cache")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        print(done.stderr.decode())  # For the report of a test that fails.
        return None if done.returncode else json.loads(done.stdout)["status"]["userInfo"]
