"""Inflates whole replies."""

from zlib_ng import zlib_ng

_LARGEST_LIKELY_RATIO = 100

InflateError: type[Exception] = zlib_ng.error  # type: ignore[assignment]


def inflate(body: bytes, content_encoding: str | None) -> bytes:
    """This is the largest cost of a list, and zlib-ng halves that of the HTTP libraries' zlib."""
    if content_encoding != "gzip":
        return body
    # gzip ends with the inflated size. A buffer that has to grow faults in fresh memory each time.
    size = min(int.from_bytes(body[-4:], "little"), _LARGEST_LIKELY_RATIO * len(body))
    return zlib_ng.decompress(body, wbits=16 + zlib_ng.MAX_WBITS, bufsize=size + 1)
