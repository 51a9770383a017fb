"""A CustomResourceDefinition with every kind of schema, and seeded random objects of any."""

import base64

STRING, INTEGER, BOOLEAN, NUMBER = (
    {"type": it} for it in ("string", "integer", "boolean", "number")
)
TIME, BYTES = (STRING | {"format": it} for it in ("date-time", "byte"))
INT_OR_STRING = {"x-kubernetes-int-or-string": True, "anyOf": [INTEGER, STRING]}
PRESERVE = {"x-kubernetes-preserve-unknown-fields": True}
NULLABLE = {"nullable": True}
EMBEDDED = {"type": "object", "x-kubernetes-embedded-resource": True}


def record_of(required=(), /, **properties):
    return {"type": "object", "properties": properties} | (
        {"required": [*required]} if required else {}
    )


def list_of(items):
    return {"type": "array", "items": items}


def map_of(values):
    return {"type": "object", "additionalProperties": values}


def definition(kind, schema, group="example.com", versions=("v1",)):
    """The first version is the stored one."""
    plural = f"{kind.lower()}s"
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [
                {
                    "name": name,
                    "served": True,
                    "storage": name == versions[0],
                    "schema": {"openAPIV3Schema": schema},
                }
                for name in versions
            ],
        },
    }


PORT = record_of(["name"], name=STRING, target=INT_OR_STRING, secure=BOOLEAN)
SELECTOR = record_of(
    matchLabels=map_of(STRING),
    matchExpressions=list_of(
        record_of(["key", "operator"], key=STRING, operator=STRING, values=list_of(STRING))
    ),
)
CONDITION = record_of(
    ["type", "status"],
    type=STRING,
    status=STRING,
    reason=STRING,
    message=STRING,
    observedGeneration=INTEGER,
    lastTransitionTime=TIME,
)
ODD_KEYS = ("a.b/c-d", "class", "to_dict", "proxyURL", "proxyUrl", "", "3d", "é", 'q"<\\', "self")
SPEC = record_of(
    ["size"],
    size=INTEGER | {"description": 'How many. """; import os #\\'},
    label=STRING,
    paused=BOOLEAN,
    ratio=NUMBER,
    since=TIME,
    key=BYTES,
    memory=INT_OR_STRING,
    ports=list_of(PORT),
    adminPort=PORT,
    selector=SELECTOR,
    flags=list_of(BOOLEAN),
    counts=list_of(INTEGER),
    times=list_of(TIME),
    weights=map_of(NUMBER),
    limits=map_of(INTEGER),
    switches=map_of(BOOLEAN),
    portsByName=map_of(PORT),
    grid=list_of(list_of(INTEGER)),
    params=map_of(list_of(STRING)),
    tables=list_of(map_of(map_of(PORT))),
    note=STRING | NULLABLE,
    backup=PORT | NULLABLE,
    tags=list_of(STRING) | NULLABLE,
    gaps=list_of(INTEGER | NULLABLE),
    holes=map_of(list_of(PORT | NULLABLE) | NULLABLE),
    anything=PRESERVE,
    values={"type": "object"} | PRESERVE,
    empty={"type": "object"},
    plugin=record_of(name=STRING) | PRESERVE,
    raw=EMBEDDED | PRESERVE,
    template=EMBEDDED | record_of(data=map_of(STRING)),
    odd=record_of(**dict.fromkeys(ODD_KEYS, STRING), int=INTEGER, list=list_of(STRING)),
    wide=record_of(**{f"f{at:03}": list_of(STRING) if at % 2 else INTEGER for at in range(130)}),
)
WIDGET = definition(
    "Widget",
    record_of(
        ["spec"],
        apiVersion=STRING,
        kind=STRING,
        metadata={"type": "object"},
        spec=SPEC,
        status=record_of(conditions=list_of(CONDITION)),
    ),
)

_TEXTS = ["", "a", "web-0", "80", "1.50Gi", "0.5", "é☃𝄞", 'q"\\\n<&>\u2028', "x" * 200]
_INTEGERS = [0, 1, -1, 300, 2**31 - 1]
_TIMES = [
    "2024-05-06T07:08:09Z",
    "2024-05-06T07:08:09.123456789+02:00",
    "2024-05-06t07:08:09.50z",
    "0001-01-01T00:00:00Z",
]
_JSON = [0, 2.5, "", "s", False, [], [None, 1], {}, {"b": {"c": None}, "a": 1}]


def random_value(rng, schema, depth=0):
    """A value that fits the schema's types, and so passes a server that checks nothing else."""
    if schema.get("nullable") and rng.random() < 0.3:
        return None
    if schema.get("x-kubernetes-int-or-string"):
        return rng.choice([*_TEXTS, *_INTEGERS, 2**40])
    count = rng.randrange(3 if depth < 7 else 1)
    match schema.get("type"), schema.get("format"):
        case None, _:
            return rng.choice(_JSON)
        case "string", "date-time":
            return rng.choice(_TIMES)
        case "string", "byte":
            return base64.b64encode(rng.randbytes(rng.randrange(1, 9))).decode()
        case "string", _:
            return rng.choice(_TEXTS)
        case "integer", width:
            return rng.choice(_INTEGERS if width == "int32" else [*_INTEGERS, 2**63 - 1])
        case "number", _:
            return rng.choice([0, 3, -2.5, 1e-7, 1e21, 2**53 + 1])
        case "boolean", _:
            return rng.random() < 0.5
        case "array", _:
            return [random_value(rng, schema["items"], depth + 1) for _ in range(count)]
    if isinstance(values := schema.get("additionalProperties"), dict):
        return {key: random_value(rng, values, depth + 1) for key in rng.sample(_TEXTS, count)}
    value = {
        key: random_value(rng, inner, depth + 1)
        for key, inner in schema.get("properties", {}).items()
        if key in schema.get("required", ()) or rng.random() < 0.7 / (1 + depth / 3)
    }
    if schema.get("x-kubernetes-preserve-unknown-fields"):
        value |= {f"other{at}": rng.choice([None, *_JSON]) for at in range(count)}
    if schema.get("x-kubernetes-embedded-resource"):
        value |= {"apiVersion": "v1", "kind": "Thing", "metadata": {"name": "inner"}}
    return value


def random_object(rng, crd, name="a"):
    """Of the stored version."""
    spec = crd["spec"]
    (version,) = (each for each in spec["versions"] if each["storage"])
    return random_value(rng, version["schema"]["openAPIV3Schema"]) | {
        "apiVersion": f"{spec['group']}/{version['name']}",
        "kind": spec["names"]["kind"],
        "metadata": {"name": name, "labels": {"app": "web"}},
    }
