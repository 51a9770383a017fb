"""Reads a body in HTTP's chunked encoding, which is how every watch arrives.

urllib3 and http.client take three buffered reads for each chunk, and the server cuts an event into
two or more chunks. That costs several times as much as decoding the event.
"""

from collections.abc import Callable, Iterator

_LONGEST_LINE = 1 << 16


def payloads(data: bytes, receive: Callable[[], bytes]) -> Iterator[bytes]:
    """All of the body that has come, after each read. `data` is what came with the headers.

    A body that is damaged raises ValueError, and one that is cut off ConnectionResetError.
    """
    left = 0  # How much of the current chunk is still to come.
    before_size = b""  # From the second chunk on, the line break that ends the one before.
    while True:
        parts = [data[:left]]
        at = len(parts[0])
        left -= at
        size = None
        while not left and size != 0 and (end := data.find(b"\r\n", at + len(before_size))) >= 0:
            if not data.startswith(before_size, at):
                raise ValueError("a chunk of the reply is longer than it says")
            size = _size(data[at + len(before_size) : end])
            before_size, start = b"\r\n", end + 2
            parts.append(data[start : start + size])
            at = start + len(parts[-1])
            left = start + size - at
        if payload := b"".join(parts):
            yield payload
        if size == 0:
            break
        data = _extended(data[at:], receive)
    trailers = data[at - 2 :]
    while not trailers.endswith(b"\r\n\r\n"):
        trailers = _extended(trailers, receive)


def _size(line: bytes) -> int:
    digits = line.partition(b";")[0].rstrip()
    if not digits or digits.strip(b"0123456789abcdefABCDEF"):
        raise ValueError("a chunk of the reply has no valid size")
    return int(digits, 16)


def _extended(unfinished_line: bytes, receive: Callable[[], bytes]) -> bytes:
    if len(unfinished_line) > _LONGEST_LINE:
        raise ValueError("a line between the chunks of the reply is too long")
    if more := receive():
        return unfinished_line + more
    raise ConnectionResetError("the connection closed before the end of the reply")
