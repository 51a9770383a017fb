"""Decodes and re-encodes real Events and FlowSchemas in bulk, beside Google's runtime (upb).

Run it from the project's root: python -m examples.bulk
"""

from collections.abc import Callable
from functools import partial
from timeit import repeat
from typing import Any

import k8sfast

from benches.conditions import conditions
from tests.support import corpus, upb

RECORDINGS = {
    "Events": "lists/events.k8s.io.v1.events.pb",
    "FlowSchemas": "lists/flowcontrol.apiserver.k8s.io.v1.flowschemas.pb",
}

Decode = Callable[[], Any]
Encode = Callable[[Any], bytes]


def decode_only(decode: Decode, encode: Encode) -> Any:
    return decode()


def read_names(decode: Decode, encode: Encode) -> list[str]:
    return [item.metadata.name for item in decode().items]


def round_trip(decode: Decode, encode: Encode) -> bytes:
    return encode(decode())


def label_all(decode: Decode, encode: Encode) -> bytes:
    listed = decode()
    for item in listed.items:
        item.metadata.labels["seen"] = "yes"
    return encode(listed)


WORK = {
    "decode": decode_only,
    "decode, read each name": read_names,
    "decode, encode": round_trip,
    "decode, label each, encode": label_all,
}


def compare(title: str, body: bytes) -> None:
    listed = k8sfast.decode(body)
    upb_list = upb.upb_class(type(listed))
    *_, bare = upb.open_envelope(body)  # upb knows nothing of Kubernetes' envelope.
    ours = partial(k8sfast.decode, body), k8sfast.encode
    theirs = partial(upb_list.FromString, bare), upb_list.SerializeToString

    assert round_trip(*ours) == body
    assert read_names(*ours) == read_names(*theirs)
    *_, labelled = upb.open_envelope(label_all(*ours))
    assert upb_list.FromString(labelled) == upb_list.FromString(label_all(*theirs))

    print(f"\n{len(listed.items):,} {title}, {len(body):,} bytes: re-encoded to the same bytes")
    print(f"  {'':28}{'k8sfast':>11}{'upb':>11}{'ratio':>8}")
    for name, work in WORK.items():
        turns = [
            [min(repeat(partial(work, *side), number=1, repeat=10)) for side in (ours, theirs)]
            for _ in range(20)
        ]
        fast, peer = (min(times) * 1e6 for times in zip(*turns, strict=True))
        print(f"  {name:28}{fast:8,.0f} us{peer:8,.0f} us{peer / fast:7.1f}x")


def main() -> None:
    print("Lists recorded from a real API server; the best of 200 runs on one core.")
    with conditions():
        for title, recording in RECORDINGS.items():
            compare(title, corpus.recorded(recording))


if __name__ == "__main__":
    main()
