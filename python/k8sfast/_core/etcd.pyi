from collections.abc import Callable, Iterable
from typing import IO, Literal, Self, TypeAlias, final

_Progress: TypeAlias = Callable[[int, int], object] | None
_Row: TypeAlias = tuple[bytes, bytes, int, int, int, int, bool, int | None]
_Group: TypeAlias = tuple[list[str], int, int, int]

@final
class Source:
    def __new__(cls, content: bytes | IO[bytes]) -> Self: ...
    def close(self) -> None: ...

@final
class Index:
    @property
    def revision(self) -> int: ...
    def select(
        self,
        key: bytes,
        is_prefix: bool,
        view: Literal["state", "deleted", "history"],
        revision: int,
    ) -> list[int]: ...
    def read(self, source: Source, ids: list[int]) -> list[_Row]: ...
    def survey(
        self,
        source: Source,
        ids: list[int],
        top: int,
        wants: Callable[[str, str, str], bool],
        progress: _Progress,
    ) -> tuple[list[_Group], list[tuple[int, int, bytes]], list[int]]: ...
    def superseded(self) -> tuple[int, int, int]: ...
    def most_rewritten(self, top: int) -> list[tuple[bytes, int, int, int]]: ...

def read_database(
    source: Source, progress: _Progress
) -> tuple[Index, int, tuple[int, int, int], bool, list[str]]: ...
def index_dump(entries: Iterable[tuple[bytes, int, int, int, int, int, int]]) -> Index: ...
def stated_size(head: bytes) -> int | None: ...
def cbor_to_json(cbor: bytes) -> bytes: ...
