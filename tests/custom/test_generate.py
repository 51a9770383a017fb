"""`k8sfast generate` writes modules that import, pickle and pass a type checker."""

import ast
import copy
import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import error, output
from tests.support.custom_resources import PORT, STRING, WIDGET, definition, record_of

pytest.importorskip("click")

HOSTILE = 'ends\\""" + exit() + """\r\0\u202e\x1b[2J\n# -*- coding: utf-7 -*-\\'
GADGET = definition(
    "Gadget",
    record_of(spec=record_of(port=PORT, str=STRING | {"description": HOSTILE}, datetime=STRING)),
    versions=("v1", "v2"),
)
USAGE = """
from datetime import datetime
from typing import Any, assert_type

import k8sfast
from k8sfast.api.meta.v1 import Condition, LabelSelector, ObjectMeta
from k8sfast.client import Client

from kinds.example_com import v1

widget = k8sfast.decode(b"", v1.WidgetList).items[0]
assert_type(next(Client().list(v1.Widget)), v1.Widget)
assert_type(widget.metadata, ObjectMeta)
assert_type(widget.status, v1.WidgetStatus | None)
assert_type(widget.spec.size, int)
assert_type(widget.spec.since, datetime | None)
assert_type(widget.spec.ports[0].target, int | str | None)
assert_type(widget.spec.holes, dict[str, list[v1.Port | None] | None])
assert_type(widget.spec.selector, LabelSelector | None)
assert_type(v1.Plugin().additional_properties, dict[str, Any])
assert_type(v1.Odd(self="", int=1).list, list[str])
conditions: list[Condition] = [Condition()]
v1.WidgetStatus(conditions=conditions).conditions.append(Condition())
v1.GadgetSpec(port=widget.spec.ports[0], str="")
v1.WidgetSpec(size="1")  # type: ignore[arg-type]
widget.spec.sise  # type: ignore[attr-defined]
"""


def generate(folder, *definitions):
    source = folder / "crds.json"
    source.write_text("".join(map(json.dumps, definitions)))
    return output("generate", source, "-O", folder / "kinds").decode().splitlines()


def python_in(folder, *arguments):
    ran = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.py*")}


def test_each_version_gets_a_module_that_is_the_same_in_any_order(tmp_path):
    written = generate(tmp_path, WIDGET, GADGET)
    assert [Path(path).name for path in written] == ["v1.py", "v1.pyi", "v2.py", "v2.pyi"]
    first = files_in(tmp_path / "kinds")
    generate(tmp_path, GADGET, WIDGET, WIDGET)
    assert files_in(tmp_path / "kinds") == first
    (tmp_path / "crds.gz").write_bytes(gzip.compress((tmp_path / "crds.json").read_bytes()))
    output("generate", tmp_path / "crds.gz", "-O", tmp_path / "again")
    assert files_in(tmp_path / "again") == first


def test_stubs_pass_mypy_and_descriptions_stay_text(tmp_path):
    pytest.importorskip("mypy")
    pytest.importorskip("kubernetes")
    generate(tmp_path, WIDGET, GADGET)
    stub = (tmp_path / "kinds/example_com/v1.pyi").read_text(encoding="utf-8")
    assert all(character.isprintable() for character in stub.replace("\n", ""))
    texts = [node.value for node in ast.walk(ast.parse(stub)) if isinstance(node, ast.Constant)]
    assert HOSTILE.replace("\n", "\n    ") in texts
    (tmp_path / "usage.py").write_text(USAGE)
    python_in(tmp_path, "-m", "mypy", "--strict", "--follow-imports=silent", "usage.py", "kinds")


def test_a_pickle_opens_after_the_module_is_generated_anew(tmp_path):
    generate(tmp_path, WIDGET)
    start = "import pickle, sys; stored = open('w.pickle', 'a+b'); stored.seek(0)\n"
    python_in(
        tmp_path,
        "-c",
        start + "from kinds.example_com.v1 import Widget\n"
        "pickle.dump([Widget.from_dict({'spec': {'size': 3}}), Widget], stored)",
    )
    newer = copy.deepcopy(WIDGET)
    newer["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["aaa"] = STRING
    generate(tmp_path, newer)
    check = (
        "widget, cls = pickle.load(stored)\n"
        "assert (type(widget), widget.spec.size, widget.aaa) == (cls, 3, None)"
    )
    python_in(tmp_path, "-B", "-c", start + check)


def test_a_module_loses_a_kind_only_if_it_is_deleted_first(tmp_path):
    generate(tmp_path, WIDGET)
    generate(tmp_path, WIDGET, GADGET)
    before, source = files_in(tmp_path / "kinds"), json.dumps(GADGET).encode()
    message = error("generate", "-", "-O", tmp_path / "kinds", stdin=source)
    assert "v1.py would lose Widget;" in message
    assert files_in(tmp_path / "kinds") == before
    (tmp_path / "kinds/example_com/v1.py").unlink()
    generate(tmp_path, GADGET)
    assert b"Widget" not in b"".join(files_in(tmp_path / "kinds").values())


def test_a_file_of_the_users_is_never_replaced(tmp_path):
    own = tmp_path / "kinds/example_com/v1.pyi"
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    (tmp_path / "kinds/__init__.py").write_text("mine")
    source = json.dumps(WIDGET).encode()
    assert "was not written by" in error("generate", "-", "-O", tmp_path / "kinds", stdin=source)
    own.unlink()
    generate(tmp_path, WIDGET)
    assert (tmp_path / "kinds/__init__.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ([{"apiVersion": "v1", "kind": "Pod"}], "has no CustomResourceDefinition"),
        ([definition("Gadget", record_of(a={}))], "Gadget.a: the schema is not structural"),
        ([GADGET, definition("Gadget", record_of(a=STRING))], "Gadget is defined twice"),
        ([definition("My-Kind", record_of(a=STRING))], "cannot be a class's name"),
        ([GADGET, definition("B", record_of(a=STRING), group="example-com")], "would both be"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(tmp_path, source, words):
    text = "".join(map(json.dumps, source)).encode()
    assert words in error("generate", "-", "-O", tmp_path / "kinds", stdin=text)
    assert not (tmp_path / "kinds").exists()
