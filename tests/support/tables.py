"""What a message that upb parsed must be as a row of an Arrow table."""

import json
from functools import cache

import k8sfast
import pytest

from tests.support.reference import by_attribute, form_of, json_value, native
from tests.support.upb import schema

pyarrow = pytest.importorskip("pyarrow")

_JSON_FORMS = ("RAW", "FIELDS_V1", "SCHEMA_OR_BOOL", "SCHEMA_OR_ARRAY", "SCHEMA_OR_STRING_ARRAY")


def table(source, columns=None, **options):
    """`to_arrow`'s table in pyarrow, which has checked every buffer."""
    result = pyarrow.table(k8sfast.to_arrow(source, columns, **options))
    result.validate(full=True)
    return result


def rows(source, columns=None, **options):
    return table(source, columns, **options).to_pylist(maps_as_pydicts="strict")


def column(source, path, **options):
    return [row[path] for row in rows(source, [path], **options)]


class Json:
    """Equals any JSON text of a value."""

    def __init__(self, value):
        self.value = value

    def __eq__(self, text):
        return isinstance(text, str) and json.loads(text) == self.value

    def __repr__(self):
        return f"Json({self.value!r})"


def expected_row(message):
    return by_attribute(message, _cell)


def _cell(field, element):
    form = form_of(field)
    value = native(field, element, expected_row)
    if value is None:
        return None
    if form in _JSON_FORMS or (form == "OBJECT" and _is_no_struct(field.type)):
        return Json(json_value(field, element))
    return str(value) if form == "INT_OR_STRING" else value


@cache
def _is_no_struct(name):
    """Whether the message has no fields, or can hold another of its type."""
    seen, waiting = set(), [name]
    while waiting:
        children = {field.type for field in schema()[waiting.pop()].fields} & schema().keys()
        waiting += children - seen
        seen |= children
    return name in seen or not schema()[name].fields
