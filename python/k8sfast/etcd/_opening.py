"""Opens a backup of any form."""

import builtins
import os

from k8sfast import _core
from k8sfast._chunks import Chunks, Progress
from k8sfast._core import DecodeError
from k8sfast.etcd._backup import Backup
from k8sfast.etcd._encryption import Configuration, Keyring
from k8sfast.etcd._snapshots import read_snapshot
from k8sfast.etcd._spool import MAX_SIZE


def open(
    path: str | os.PathLike[str],
    encryption_config: Configuration | None = None,
    *,
    salvage: bool = False,
    max_size: int = MAX_SIZE,
    progress: Progress | None = None,
) -> Backup:
    """Open a snapshot, a `member/snap/db` or an `etcdctl get -w json` dump, which may be gzipped.

    `encryption_config` is the path or the bytes of the cluster's EncryptionConfiguration. Damage
    raises DecodeError, or with `salvage` is listed in `problems`. `max_size` limits the bytes that
    are unpacked. `progress` is called now and then with the bytes read, and their total if known.
    """
    keyring, name = Keyring(encryption_config), os.fsdecode(path)
    with builtins.open(name, "rb") as file:
        try:
            backup = _read(Chunks(file, progress), keyring, max_size)
            if not salvage:
                refuse_damage(backup, "salvage=True reads the rest")
        except DecodeError as error:
            error.args = (f"{name}: {error}",)
            raise
    return backup


def refuse_damage(backup: Backup, advice: str) -> None:
    if backup.problems:
        backup.close()
        more = len(backup.problems) - 1
        raise DecodeError(f"{backup.problems[0]}{f' (and {more} more)' if more else ''}; {advice}")


def _read(chunks: Chunks, keyring: Keyring, max_size: int) -> Backup:
    match chunks.format():
        case "Bolt" | "Zip":
            return read_snapshot(chunks, keyring, max_size)
        case "Json" | "Utf16Json":
            return _read_dump(chunks, keyring, max_size)
        case "Sqlite" | "EtcdWatch" | "Blank" | "Markup":
            raise DecodeError(_core.describe_format(chunks.peek(0)))
    raise DecodeError("the input is no etcd snapshot, database file or `etcdctl get -w json` dump")


def _read_dump(chunks: Chunks, keyring: Keyring, max_size: int) -> Backup:
    import warnings

    from k8sfast._streams import json_parts
    from k8sfast.etcd._dumps import STOPS_AT_LIMIT, read_dump

    parts = json_parts(chunks.json())
    backup, is_limited = read_dump(parts, keyring, max_size)
    if next(parts, None):
        backup.close()
        raise DecodeError("more JSON follows the dump")
    if is_limited:
        warnings.warn(STOPS_AT_LIMIT, stacklevel=4)
    return backup
