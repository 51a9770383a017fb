"""Write proto/ from clones of Kubernetes' repositories, with their tags.

Reads the first and last release of every minor version from 1.16 on, then HEAD as the next one.
To support a new release, pull the clones and run this again, then `python -m generators.api`.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from generators.importer.proto_writer import render
from generators.importer.release import located, read_release
from generators.importer.repository import Repository
from generators.importer.union import merge
from generators.model import Schema, SchemaError
from generators.output import write_files

REPOSITORIES = (
    "api",
    "apimachinery",
    "apiextensions-apiserver",
    "apiserver",
    "kube-aggregator",
    "metrics",
)
OUTPUT = Path(__file__).parent.parent / "proto" / "k8s"


def import_schema(checkouts: Sequence[Path], required: Sequence[str] = REPOSITORIES) -> Schema:
    with ExitStack() as stack:
        repositories = [stack.enter_context(Repository(path)) for path in checkouts]
        for name in required:
            if not any(repository.module == f"k8s.io/{name}" for repository in repositories):
                raise SchemaError(f"no checkout is a clone of github.com/kubernetes/{name}")
        return merge(_releases(repositories))


def _releases(repositories: list[Repository]) -> Iterator[Schema]:
    minors = sorted({minor for repository in repositories for minor in repository.minors})
    for minor in minors:
        tags = [repository.first_and_last_tag(minor) for repository in repositories]
        for revisions in dict.fromkeys(zip(*tags, strict=True)):
            yield _release(minor, repositories, revisions)
    yield _release(minors[-1] + 1, repositories, ["HEAD"] * len(repositories))


def _release(minor: int, repositories: list[Repository], revisions: Sequence[str]) -> Schema:
    sources: dict[str, tuple[str, list[str]]] = {}
    for repository, revision in zip(repositories, revisions, strict=True):
        sources |= repository.packages(revision)
    with located(f"1.{minor}"):
        return read_release(f"1.{minor}", sources)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m generators.import_schema", description=__doc__)
    parser.add_argument(
        "--checkouts",
        nargs="+",
        type=Path,
        required=True,
        metavar="DIR",
        help=f"clones of github.com/kubernetes/{{{','.join(REPOSITORIES)}}}, in any order",
    )
    try:
        schema = import_schema(parser.parse_args().checkouts)
    except SchemaError as error:
        sys.exit(f"error: {error}")
    files = {path.removeprefix("k8s/"): text for path, text in render(schema).items()}
    write_files(OUTPUT, files)
    print(f"{len(schema)} messages in {len(files)} packages")


if __name__ == "__main__":
    main()
