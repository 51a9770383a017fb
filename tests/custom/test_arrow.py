"""Custom resources as Arrow tables hold what their attributes do."""

import json
import random

import k8sfast
import pytest

from tests.custom.test_objects import list_text, v1
from tests.support.custom_resources import WIDGET, random_object

pyarrow = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

BODY = list_text(*(random_object(random.Random(seed), WIDGET) for seed in range(40)))
AS_JSON = {"anything", "values", "empty", "raw", "additional_properties"}
AS_TEXT = {"memory", "target"}


def cell(value, name=""):
    """What pyarrow gives for the value of an attribute."""
    if value is None:
        return None
    if name == "additional_properties":
        return [(key, None if it is None else ("json", it)) for key, it in sorted(value.items())]
    if name in AS_JSON and not (name == "values" and isinstance(value, list)):
        return ("json", value)
    if isinstance(value, k8sfast.Message):
        return {own: cell(getattr(value, own), own) for own in value.__fields__}
    if isinstance(value, list):
        return [cell(each, name) for each in value]
    if isinstance(value, dict):
        return [(key, cell(value[key], name)) for key in sorted(value, key=str.encode)]
    return (
        str(value) if name in AS_TEXT else float(value) if name in ("ratio", "weights") else value
    )


def assert_holds(found, expected):
    if isinstance(expected, tuple) and expected[0] == "json":
        assert json.loads(found) == expected[1]
    elif isinstance(expected, dict):
        assert found.keys() == expected.keys()
        assert_holds([found[key] for key in expected], list(expected.values()))
    elif isinstance(expected, list | tuple):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == expected


def test_every_column_through_parquet(tmp_path):
    widgets = k8sfast.decode(BODY, v1.WidgetList)
    table = pyarrow.table(k8sfast.to_arrow(BODY, kind=v1.Widget))
    table.validate(full=True)
    parquet.write_table(table, tmp_path / "widgets.parquet")
    rows = parquet.read_table(tmp_path / "widgets.parquet").to_pylist()
    assert_holds(rows, [cell(item) for item in widgets.items])
    for source in widgets, widgets.items:
        assert pyarrow.table(k8sfast.to_arrow(source)).equals(table)


def test_columns_by_path():
    widgets = k8sfast.decode(BODY, v1.WidgetList).items
    columns = ["kind", "spec.ports.name", 'spec.limits["a"]', 'spec.params["a"]']
    assert pyarrow.table(k8sfast.to_arrow(widgets, columns)).to_pydict() == {
        "kind": ["Widget"] * len(widgets),
        "spec.ports.name": [[port.name for port in it.spec.ports] for it in widgets],
        'spec.limits["a"]': [it.spec.limits.get("a") for it in widgets],
        'spec.params["a"]': [it.spec.params.get("a") for it in widgets],
    }
