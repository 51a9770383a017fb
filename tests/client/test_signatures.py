"""The two clients spell out their methods for editors and type checkers, and must not drift."""

import ast
import inspect
import re

from k8sfast.client import AsyncClient, Client


def public_methods(cls):
    """The source of each, overloads included, with all trace of asyncio removed."""
    source = re.sub(r"\b(async |await |Async(?=[A-Z]))", "", inspect.getsource(cls))
    [definition] = ast.parse(source).body
    methods = [node for node in definition.body if isinstance(node, ast.FunctionDef)]
    return [method for method in methods if not method.name.startswith(("_", "close"))]


def test_both_clients_have_the_same_methods():
    blocking, asynchronous = (map(ast.unparse, public_methods(c)) for c in (Client, AsyncClient))
    assert list(blocking) == list(asynchronous)


def test_overloads_agree_with_their_method_and_every_option_is_used():
    def defaults(method):
        pairs = zip(method.args.kwonlyargs, method.args.kw_defaults, strict=True)
        return {option.arg: default and ast.unparse(default) for option, default in pairs}

    methods = public_methods(Client)
    real = {method.name: method for method in methods if not method.decorator_list}
    reads, writes = "get list watch informer", "create replace apply patch delete"
    assert set(real) == {*reads.split(), *writes.split()}
    for method in methods:
        expected, found = defaults(real[method.name]), defaults(method)
        assert method.args.kwarg is None
        assert expected.keys() - found.keys() <= {"uid"}  # An object to delete has its own.
        assert all(default in (None, expected[name]) for name, default in found.items())
    for method in real.values():
        used = {node.id for node in ast.walk(method) if isinstance(node, ast.Name)}
        assert set(defaults(method)) <= used
