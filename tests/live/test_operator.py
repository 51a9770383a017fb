"""Runs the example operator as its docstring says."""

import shutil
import signal
import subprocess
import sys

import k8sfast
from k8sfast.api.core.v1 import ConfigMap
from k8sfast.client import Client, Resource

from tests.cli.running import COMMAND
from tests.support.kube_tools import CHECKOUT

Site = Resource("web.example.com/v1", "Site")


def ready_at(generation):
    def is_ready(site):
        conditions = site.get("status", {}).get("conditions", [])
        found = [(it["type"], it["status"], it["observedGeneration"]) for it in conditions]
        return found == [("Ready", "True", generation)]

    return is_ready


def test_the_operator_publishes_and_repairs_a_page(cluster, namespace, tmp_path):
    folder = shutil.copytree(CHECKOUT / "examples/site_operator", tmp_path / "operator")
    cluster.install_crd(k8sfast.load_manifests(folder / "crd.yaml")[0].to_dict())
    subprocess.run([*COMMAND, "generate", "crd.yaml", "-O", "kinds"], cwd=folder, check=True)
    command = [sys.executable, "main.py", namespace]
    with (
        subprocess.Popen(command, cwd=folder, env=cluster.environment()) as operator,
        Client(config_file=cluster.kubeconfig) as client,
        client.informer(Site, namespace=namespace) as sites,
        client.informer(ConfigMap, namespace=namespace) as pages,
    ):
        try:
            # Its page's name would be too long, which must not hold up the other Site.
            unfit = {"apiVersion": Site.api_version, "kind": "Site", "spec": {"html": "x"}}
            unfit["metadata"] = {"name": "0" * 253, "namespace": namespace}
            client.apply(unfit, field_manager="tests")
            for generation, html in enumerate(["one", "two"], 1):
                manifest = {"apiVersion": Site.api_version, "kind": "Site", "spec": {"html": html}}
                manifest["metadata"] = {"name": "a", "namespace": namespace}
                client.apply(manifest, field_manager="tests")
                site = sites.wait_for("a", ready_at(generation), timeout=60)
            page = pages.wait_for("site-a", lambda it: it.data == {"index.html": "two"}, timeout=60)
            assert [it.uid for it in page.metadata.owner_references] == [site.metadata.uid]
            client.delete(page)
            uid = page.metadata.uid
            again = pages.wait_for("site-a", lambda it: it.metadata.uid != uid, timeout=60)
            assert again.data == page.data
            operator.send_signal(signal.SIGINT)
            assert operator.wait(60) == -signal.SIGINT
        finally:
            operator.kill()
