"""Keeps a folder of generated files equal to what a generator produces."""

from pathlib import Path


def stale_files(folder: Path, files: dict[str, str]) -> list[str]:
    """The paths below `folder` that are missing, different or left over."""
    present = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*")
        if path.suffix in (".proto", ".py", ".pyi")
    }
    return sorted(name for name in present | files if present.get(name) != files.get(name))


def write_files(folder: Path, files: dict[str, str]) -> None:
    """Make `folder` hold exactly `files`, leaving current ones untouched."""
    for name in stale_files(folder, files):
        path = folder / name
        if name in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(files[name], encoding="utf-8", newline="\n")
        else:
            path.unlink()
