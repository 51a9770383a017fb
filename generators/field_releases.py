"""Writes the table of fields that some releases lack, for the client's field validation."""

from collections.abc import Iterator

from generators.model import Message, Schema

_INTRODUCTION = '''# ruff: noqa: E501
"""The fields that came later than their message, or went earlier."""

FIELD_RELEASES: dict[str, dict[str, tuple[int, int | None]]] = {'''
_MEANING = (
    '"""By message and attribute: the first minor release with the field, and the last if any."""'
)


def _minor(release: str | None) -> int | None:
    return int(release.partition(".")[2]) if release else None


def _ranges(
    schema: Schema, message: Message, first: int = 0, last: int | None = None
) -> Iterator[tuple[str, int, int | None]]:
    for field in message.fields:
        since, until = _minor(field.added_in) or first, _minor(field.dropped_after) or last
        if field.inline:
            yield from _ranges(schema, schema[field.type], since, until)
        elif since or until:
            yield field.attribute, since, until


def render_field_releases(schema: Schema) -> str:
    lines = [_INTRODUCTION]
    for name, message in sorted(schema.items()):
        rows = [f'        "{a}": ({first}, {last}),' for a, first, last in _ranges(schema, message)]
        if rows:
            lines += [f'    "{name}": {{', *rows, "    },"]
    newest = max(_minor(message.last_release) or 0 for message in schema.values())
    return "\n".join([*lines, "}", _MEANING, "", f"NEWEST_RELEASE = {newest}", ""])
