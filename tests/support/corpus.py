"""Finds recorded traffic: tests/corpus, and the folder that K8SFAST_CORPUS names, if any."""

import gzip
import os
from pathlib import Path

OWN = Path(__file__).parent.parent / "corpus"


def roots():
    outside = os.environ.get("K8SFAST_CORPUS")
    if outside and not Path(outside).is_dir():
        raise FileNotFoundError(f"K8SFAST_CORPUS names {outside}, which is not a folder")
    return [OWN, Path(outside)] if outside else [OWN]


def files(*patterns):
    """The files of every corpus that match a pattern such as `cluster-*/lists/*.pb.gz`."""
    return [path for root in roots() for pattern in patterns for path in sorted(root.glob(pattern))]


def read(path):
    """A file's bytes, unzipped."""
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def recorded(name):
    """The bytes of a file such as `replies/pod.pb` in the project's own newest recording."""
    return read(max(OWN.glob("cluster-*")) / f"{name}.gz")


def twin(path, extension):
    """The file that holds the same objects as a `.pb` or `.pb.gz` file in another format."""
    return path.with_name(path.name.replace(".pb", f".{extension}"))


def label(path):
    """A short test id."""
    root = next(root for root in roots() if path.is_relative_to(root))
    return f"{'own' if root == OWN else 'outside'}/{path.relative_to(root).as_posix()}"
