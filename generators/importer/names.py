"""How Kubernetes' names become Python's, and how a kind becomes its plural."""

import keyword
import re

# An acronym ends before a word of three letters or more, so that `IPs` and `URLs` stay whole.
_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|-")


def attribute_name(json_key: str) -> str:
    """The key in snake case, as the official Python client spells it."""
    # Upstream lowers the first letter of an untagged field, even of an acronym: `jSONSchemas`.
    key = re.sub(r"^\$|^([a-z])(?=[A-Z]{2})", lambda m: (m[1] or "").upper(), json_key)
    name = _WORD_BOUNDARY.sub("_", key).lower()
    return f"{name}_" if keyword.iskeyword(name) else name


def module_name(import_path: str) -> str:
    """The module below k8sfast.api for a Go package: `core.v1`, or `intstr`."""
    *_, parent, last = import_path.split("/")
    return f"{parent}.{last}" if re.match(r"v\d", last) else last


# The exceptions that Kubernetes gives to its own client generator.
_ALREADY_PLURAL = ("Endpoints", "ResourceClaimParameters", "ResourceClassParameters")


def plural_name(kind: str) -> str:
    name = kind.lower()
    if kind in _ALREADY_PLURAL:
        return name
    if name.endswith("s"):
        return f"{name}es"
    return f"{name[:-1]}ies" if name.endswith("y") else f"{name}s"
