"""Inflates whole replies."""

from zlib_ng import zlib_ng

InflateError: type[Exception] = zlib_ng.error  # type: ignore[assignment]


def inflate(body: bytes, content_encoding: str | None) -> bytes:
    """This is the largest cost of a list, and zlib-ng halves that of the HTTP libraries' zlib."""
    if content_encoding != "gzip":
        return body
    return zlib_ng.decompress(body, wbits=16 + zlib_ng.MAX_WBITS)
