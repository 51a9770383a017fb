"""Opens a bbolt file: as it is, gzipped, piped, or in a zip."""

from collections.abc import Iterable, Iterator
from typing import IO

from k8sfast import _core
from k8sfast._chunks import CHUNK_SIZE, Chunks
from k8sfast._core import DecodeError, etcd
from k8sfast.etcd._backup import Backup, Pages
from k8sfast.etcd._encryption import Keyring
from k8sfast.etcd._spool import Spool, check_size, open_spool


def read_snapshot(chunks: Chunks, keyring: Keyring, max_size: int) -> Backup:
    """Damage that leaves anything to read is listed in the backup's `problems`."""
    problems: list[str] = []
    source = _source(chunks, max_size, problems)
    try:
        index, compacted, pages, is_verified, faults = etcd.read_database(source, chunks.progress)
    except BaseException:
        source.close()
        raise
    backup = Backup(source, index, keyring)
    backup._pages, backup.compacted, backup.is_verified = Pages(*pages), compacted, is_verified
    backup.problems = faults + problems
    return backup


def _source(chunks: Chunks, max_size: int, problems: list[str]) -> etcd.Source:
    is_zip = chunks.format() == "Zip"
    if chunks.is_whole_file and not is_zip:
        return etcd.Source(chunks.file)
    with open_spool(max_size) as unpacked, open_spool(max_size) as archive:
        content: Iterable[bytes] = chunks
        if is_zip and chunks.is_whole_file:
            content = _unzip(chunks.file, chunks, max_size)
        elif is_zip:
            _copy(chunks, archive, problems, max_size)
            content = _unzip(archive.file, chunks, max_size)
        _copy(content, unpacked, problems, max_size)
        return unpacked.source()


def _copy(content: Iterable[bytes], spool: Spool, problems: list[str], max_size: int) -> None:
    """Keeps what comes before any damage to the compression."""
    chunks = iter(content)
    while True:
        try:
            chunk = next(chunks, None)
        except DecodeError as error:
            if not spool.size:
                raise
            problems.append(str(error))
            return
        if chunk is None:
            return
        if not spool.size:
            check_size(etcd.stated_size(chunk) or 0, max_size)
        spool.write(chunk)


def _unzip(file: IO[bytes], chunks: Chunks, max_size: int) -> Iterator[bytes]:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(file) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if len(entries) != 1:
                raise DecodeError(f"the zip has {len(entries)} files, not one etcd snapshot")
            # zipfile unpacks these two a piece at a time, and others in one go, at any size.
            if entries[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise DecodeError("the zip is not deflated, as k3s's are: unpack it first")
            check_size(entries[0].file_size, max_size)
            if entries[0].header_offset < 0:
                raise DecodeError("damaged zip data: its file starts before the archive does")
            with archive.open(entries[0]) as entry:
                chunk = entry.read(CHUNK_SIZE)
                if _core.format_of(chunk) != "Bolt":
                    raise DecodeError("the file in the zip is no etcd snapshot")
                while chunk:
                    yield chunk
                    if chunks.progress:
                        chunks.progress(entry.tell(), entries[0].file_size)
                    chunk = entry.read(CHUNK_SIZE)
    except DecodeError:
        raise
    except (EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise DecodeError(f"damaged zip data: {error}") from None
