"""Checks the pictures of a format 2 archive, and writes the rest in format 1 for verify.py.

    PYTHONPATH=stubs python docs/examples/split_pictures.py night-watch.jsonl > commits.jsonl
    PYTHONPATH=stubs python docs/examples/verify.py commits.jsonl

Exits 0 if the pictures are sound. Otherwise it names the first bad line and exits 1.
"""

import base64
import json
import sys
from collections.abc import Iterator
from typing import Any

from notation import require
from verify import FAULTS, compare, decode, lines, parse, sha256

LARGEST_PICTURE = 64 << 20


class Pictures:
    """The pictures so far, and those that may still come."""

    def __init__(self) -> None:
        self.named: set[str] = set()
        self.whole = 0
        self.under_way: dict[str, Any] | None = None
        self.content = bytearray()

    def commit(self, said: dict[str, Any]) -> None:
        require(not self.whole and not self.under_way, "a commit follows a picture")
        for part in decode(said)[1]:
            for fact in part.event.portrait_set, part.event.map.map_picture_set:
                if fact.HasField("picture"):
                    self.named.add(fact.picture.hash)

    def piece(self, said: dict[str, Any]) -> None:
        first = self.under_way = self.under_way or said
        name, size, data = str(first["picture"]), first.get("size"), str(said.get("data"))
        require(name in self.named, "no event names this picture, or it is repeated")
        compare(said, {"picture": name, "size": size, "data": data}, "the piece")
        self.content += base64.b64decode(data, validate=True)
        fits = type(size) is int and len(self.content) <= size <= LARGEST_PICTURE
        require(fits, "a picture is not of its size")
        if len(self.content) == size:
            require(sha256(bytes(self.content)).hex() == name, "a picture does not have its hash")
            self.named.remove(name)
            self.whole, self.under_way, self.content = self.whole + 1, None, bytearray()


def split(path: str) -> Iterator[bytes]:
    """Gives the lines of format 1, or raises ValueError with the first fault."""
    pictures, rest = Pictures(), lines(path)
    first, line = next(rest, (1, b""))
    number = first
    try:
        heading = parse(line)
        require(heading.get("longbox_archive") == 2, "this is not an archive of format 2")
        count = heading.pop("pictures", None)
        yield json.dumps({**heading, "longbox_archive": 1}).encode()
        for number, line in rest:  # noqa: B007
            said = parse(line)
            if "picture" in said:
                pictures.piece(said)
            else:
                pictures.commit(said)
                yield line
        require(not pictures.under_way, "the last picture is cut short")
        number = first
        require(pictures.whole, "there are no pictures")
        compare(count, pictures.whole, "`pictures`")
    except FAULTS as fault:
        raise ValueError(f"line {number}: {fault}") from None


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "give one archive")
        sys.stdout.buffer.writelines(line + b"\n" for line in split(sys.argv[1]))
    except (OSError, ValueError) as error:
        sys.exit(f"Error: {error}")
