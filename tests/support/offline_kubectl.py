"""Has the real kubectl read and print manifests, with no cluster."""

import json
import subprocess


def reprint(kubectl, manifest, output, source=("-f", "-")):
    """What kubectl prints for the bytes of a manifest that it leaves unchanged."""
    command = [kubectl, "patch", "--local", *source, "--type=merge", "--patch={}"]
    command += ["--kubeconfig=/dev/null", "--show-managed-fields", f"--output={output}"]
    return subprocess.run(command, input=manifest, stdout=subprocess.PIPE, check=True).stdout


def read(kubectl, manifest):
    """The objects that kubectl finds in the bytes of a manifest."""
    return json_values(reprint(kubectl, manifest, "json"))


def read_directory(kubectl, directory, recursive):
    """The objects that kubectl finds in a directory."""
    return json_values(reprint(kubectl, b"", "json", ("-f", directory, f"--recursive={recursive}")))


def json_values(data):
    """The values in concatenated JSON."""
    values, text = [], data.decode().strip()
    while text:
        value, end = json.JSONDecoder().raw_decode(text)
        values.append(value)
        text = text[end:].lstrip()
    return values
