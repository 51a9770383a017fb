"""What Python does with any object: `==`, `repr`, copies, pickle, and reading again."""

import copy
import pickle
from collections.abc import Callable
from functools import partial
from operator import eq
from typing import Any

from benches.builders import list_builder
from benches.runtimes import RUNTIMES
from benches.samples import Sample
from benches.workloads.decoding import STRUCTS, has_items, list_reader
from benches.workloads.registry import OURS, PROTOBUF, Case, workload


def _fresh_items(contender: str, sample: Sample) -> Callable[[], list[Any]]:
    decode, data = RUNTIMES[contender].list_decoder(sample)
    return lambda: list(decode(data).items)


def _equality(sample: Sample, make: Callable[[], list[Any]]) -> Case:
    return Case(
        lambda pair: sum(map(eq, *pair)),
        lambda equal: equal == sample.size,
        lambda: (make(), make()),
    )


@workload("equal", "`==` of decoded objects")
def equal(contender: str, sample: Sample) -> Case:
    return _equality(sample, _fresh_items(contender, sample))


@workload("equal-built", "`==` of built objects")
def equal_built(contender: str, sample: Sample) -> Case:
    build = list_builder(RUNTIMES[contender], sample)
    return _equality(sample, lambda: list(build().items))


@workload("repr", "`repr`")
def represent(contender: str, sample: Sample) -> Case:
    return Case(
        lambda items: list(map(repr, items)),
        lambda texts: all(name in text for name, text in zip(sample.names, texts, strict=True)),
        _fresh_items(contender, sample),
    )


@workload("deepcopy", "`copy.deepcopy`")
def deepcopy(contender: str, sample: Sample) -> Case:
    make = _fresh_items(contender, sample)
    return Case(
        lambda items: list(map(copy.deepcopy, items)), lambda copies: copies == make(), make
    )


@workload("pickle", "Pickle and unpickle")
def pickle_round_trip(contender: str, sample: Sample) -> Case:
    if contender != OURS:
        # Pickle finds a class by its module and name, and the peers' were made at run time.
        cls = RUNTIMES[contender].message_class(sample.kind.message)
        cls.__module__, cls.__qualname__ = __name__, cls.__name__ + contender.replace("-", "_")
        globals()[cls.__qualname__] = cls
    make = _fresh_items(contender, sample)
    return Case(
        lambda items: pickle.loads(pickle.dumps(items, pickle.HIGHEST_PROTOCOL)),
        lambda copies: has_items(sample, copies) and copies == make(),
        make,
    )


@workload("read-again", "Read five fields a second time", (*PROTOBUF, STRUCTS))
def read_again(contender: str, sample: Sample) -> Case:
    decode, reader = list_reader(contender, sample)
    items = list(decode().items)
    reader.rows(items)
    return Case(partial(reader.rows, items), lambda row: reader.is_right(row, items))


@workload("assign", "Assign a string field")
def assign(contender: str, sample: Sample) -> Case:
    make = _fresh_items(contender, sample)
    names = [f"renamed-{name}" for name in sample.names]

    def rename(items: list[Any]) -> list[Any]:
        for item, name in zip(items, names, strict=True):
            item.metadata.name = name
        return items

    return Case(rename, lambda items: [item.metadata.name for item in items] == names, make)
