"""Checks an archive's lines, hash chain and dice, as docs/archive.md says, with no longbox program.

    pip install grpcio-tools
    mkdir stubs
    python -m grpc_tools.protoc -I proto --python_out=stubs $(find proto/longbox -name '*.proto')
    PYTHONPATH=stubs python docs/examples/verify.py night-watch.jsonl

Exits 0 if the archive is sound. Otherwise it names the first bad line and exits 1.
"""

import base64
import hashlib
import hmac
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import DecodeError, Message
from google.protobuf.unknown_fields import UnknownFieldSet
from longbox.v1.event_pb2 import DICE_STREAM_OPEN as OPEN
from longbox.v1.event_pb2 import DICE_STREAM_SCREENED as SCREENED
from longbox.v1.event_pb2 import ROLE_HEADLINE, Event, Rolled
from longbox.v1.record_pb2 import AUDIENCE_CLASS_RESTRICTED as RESTRICTED
from longbox.v1.record_pb2 import Header, Part, Record
from notation import require, total

FAULTS = (ValueError, DecodeError, RecursionError)
CLASSES = {1: "public", 2: "restricted", 3: "server-only"}
HEADLINES = {"dice_cut", "history_adopted", "undone"}
PUBLIC = HEADLINES | {"dice_sealed"}
NAMED = PUBLIC | {"rolled", "dice_revealed", "revealed", "overridden"}
LONGEST_LINE = 16 << 20


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def lines(path: str) -> Iterator[tuple[int, bytes]]:
    with open(path, "rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), b""), 1):
            text = line.removeprefix(b"\xef\xbb\xbf").strip(b" \t\n\f\r")
            if text or len(line) > LONGEST_LINE:
                yield number, line if len(line) > LONGEST_LINE else text


def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(dict(pairs)) == len(pairs), "a field is repeated")
    return dict(pairs)


def unsigned(digits: str) -> int:
    require(digits.isdigit(), "a number has a sign")
    return int(digits)


def parse(line: bytes) -> dict[str, Any]:
    require(len(line) <= LONGEST_LINE, "the line is too long")
    said: dict[str, Any] = json.loads(line.decode(), object_pairs_hook=fields, parse_int=unsigned)
    require(isinstance(said, dict), "the line is not an object")
    return said


def compare(said: Any, true: Any, name: str) -> None:
    """Compares JSON strictly: to Python, 1 is also 1.0 and true."""
    require(type(said) is type(true), f"{name} is missing or of the wrong type")
    if isinstance(true, dict):
        require(said.keys() <= true.keys(), f"{name} has an unknown field")
        for key, value in true.items():
            empty = type(value)() if key in ("undoes", "kind", "label", "text") else None
            compare(said.get(key, empty), value, f"`{key}`")
    elif isinstance(true, list) and len(said) == len(true):
        for pair in zip(said, true, strict=True):
            compare(*pair, name)
    else:
        require(said == true, f"{name} is not what the hashed bytes say")


def well_typed(message: Message) -> None:
    """Python takes a known field of the wrong wire type for an unknown one."""
    known, unknown = message.DESCRIPTOR.fields_by_number, UnknownFieldSet(message)
    for index in range(len(unknown)):
        require(unknown[index].field_number not in known, "a field has the wrong wire type")
    for field, value in message.ListFields():
        if field.message_type:
            for inner in [value] if isinstance(value, Message) else value:
                well_typed(inner)


def decode(said: dict[str, Any]) -> tuple[Record, list[Part]]:
    """A line's record and its parts, of which those withheld are empty."""
    record = Record.FromString(base64.b64decode(str(said.get("record"))))
    record.DiscardUnknownFields()
    return record, [Part.FromString(sealed.body) for sealed in record.parts]


@dataclass
class Stream:
    generation: int = 0
    commitment: bytes | None = None  # None once the secret is retired.
    secret: bytes | None = None
    counter: int = 0

    def face(self, sides: int, cut: str) -> int:
        assert self.secret is not None
        while True:
            message = self.counter.to_bytes(8, "big") + cut.encode()
            x = int.from_bytes(hmac.digest(self.secret, message, "sha256")[:8], "big")
            self.counter += 1
            if x < 2**64 - 2**64 % sides:
                return x % sides + 1


class History:
    """The commits so far."""

    def __init__(self, secrets: dict[tuple[int, int, bytes], bytes]) -> None:
        self.secrets, self.cut, self.hash, self.name, self.game = secrets, "", b"", "", ""
        self.streams = {OPEN: Stream(), SCREENED: Stream()}
        self.digests: list[list[bytes]] = []
        self.time = (0, 0)

    def commit(self, said: dict[str, Any]) -> None:
        record, parts = decode(said)
        header, revision = Header.FromString(record.header), len(self.digests) + 1
        for message in header, *parts:
            well_typed(message)
        require(header.format == 1, "the record's format is not 1")
        require(header.revision == revision, f"revision {revision} should be here")
        require(header.previous_hash == self.hash, "it does not follow from the commit before")

        hashed, digests, shown, events = b"longbox commit\n" + sha256(record.header), [], [], []
        for sealed, part in zip(record.parts, parts, strict=True):
            audience, whole = CLASSES.get(sealed.audience_class), sealed.HasField("body")
            require(audience and (whole or len(sealed.digest) == 32), "a part is malformed")
            require(whole or audience != "public", "a public part is withheld")
            require(not whole or audience != "server-only", "a server-only part is not withheld")
            digests.append(sha256(sealed.body) if whole else sealed.digest)
            hashed += bytes([sealed.audience_class]) + digests[-1]
            event, kind, text = part.event, part.event.kind, part.event.text
            if part.HasField("event"):
                events.append((event, audience == "public"))
            elif part.HasField("given"):
                kind, text = "command", part.given.line
            shown.append({"class": audience, "kind": kind, "label": event.label, "text": text})
        self.hash = sha256(hashed)
        true = {
            "record": base64.b64encode(record.SerializeToString()).decode(),
            "hash": self.hash.hex(),
            "revision": revision,
            "time": header.time.ToJsonString(),
            "seat": header.seat,
            "author": header.author,
            "undoes": list(header.undoes),
            "parts": shown,
        }
        compare(said, true, "the commit")

        undone = [list(event.undone.revisions) for event, _ in events if event.HasField("undone")]
        require(len(undone) <= 1 and all(undone), "an undo is empty, or one of two")
        undoes = undone[0] if undone else []
        require(undoes == list(header.undoes), "`undoes` is not what the Undone event says")
        require(undoes == sorted({r for r in undoes if 0 < r < revision}), "`undoes` is unsound")
        for event, public in events:
            self.event(event, public, alone=len(events) == 1)
        self.form(header, record, parts)
        self.digests.append(digests)

    def form(self, header: Header, record: Record, parts: list[Part]) -> None:
        require(parts and record.parts[0].audience_class == RESTRICTED, "there is no command")
        for place, (sealed, part) in enumerate(zip(record.parts, parts, strict=True)):
            if sealed.HasField("body"):
                require(place > 0 or part.given.HasField("command"), "there is no command")
                require(place == 0 or part.HasField("event"), "a later part is not an event")
                secret = sealed.audience_class == RESTRICTED
                require(not secret or len(part.salt) == 16, "a secret part lacks its salt")
        time = header.time.seconds, header.time.nanos
        require(header.HasField("time") and 0 <= time[1] < 10**9, "the time is missing or unsound")
        require(time >= self.time, "the time is earlier than the last")
        self.time = time

    def event(self, event: Event, public: bool, alone: bool) -> None:
        fact = event.WhichOneof("fact")
        require(fact not in NAMED or (event.kind == fact and not event.glimpse), f"masked {fact}")
        require(event.kind not in NAMED or event.kind == fact or event.glimpse, "a false kind")
        require(fact not in PUBLIC or public, f"{fact} is not public")
        require(fact not in HEADLINES or event.role == ROLE_HEADLINE, f"{fact} is no headline")
        if fact == "campaign_created" and not self.digests:
            self.name, self.game = event.campaign_created.name, event.campaign_created.game
        elif fact == "history_adopted":
            self.name = event.history_adopted.name
            for stream in self.streams.values():
                stream.commitment = None
        elif fact == "revealed":
            revision, body = event.revealed.revision, event.revealed.part
            sealed = self.digests[revision - 1] if 0 < revision <= len(self.digests) else []
            require(sha256(body) in sealed, "what is revealed was never sealed")
            part = Part.FromString(body)
            require(part.HasField("event") and part.event.text == event.text, "a reveal misquotes")
        elif fact == "dice_cut":
            self.cut = event.dice_cut.text
            require(alone and event.text.endswith(self.cut), "a cut is not plainly shown")
        elif fact == "dice_sealed" and event.dice_sealed.stream in self.streams:
            seal, last = event.dice_sealed, self.streams[event.dice_sealed.stream]
            require(seal.generation == last.generation + 1, "a secret is out of order")
            require(seal.stream != OPEN or last.commitment is None, "a secret is not revealed")
            secret = self.secrets.get((seal.stream, seal.generation, seal.commitment))
            self.streams[seal.stream] = Stream(seal.generation, seal.commitment, secret)
        elif fact == "dice_revealed":
            told = event.dice_revealed
            stream = self.streams.get(told.stream, Stream())
            require(told.generation == stream.generation, "the secret revealed is not in use")
            require(sha256(told.secret) == stream.commitment, "the secret is not the one sealed")
            require(len(told.secret) == 32, "the secret is not 32 bytes")
            require(told.final_counter == stream.counter, "some draws are not accounted for")
            stream.commitment = None
        elif fact == "rolled":
            figure = str(event.rolled.total)
            stated = re.search(f"= {figure}(?![0-9])", event.text)
            require(stated and event.outcome in ("", figure), "a roll misstates its total")
            self.roll(event.rolled, public)

    def roll(self, roll: Rolled, public: bool) -> None:
        left = list(roll.dice)[::-1]

        def draw(sides: int) -> int:
            require(left and 1 <= left[-1].face <= left[-1].sides == sides, "a die does not fit")
            return left.pop().face

        require(total(roll.notation, draw) == roll.total and not left, "a roll does not add up")
        drawn, draws = [die for die in roll.dice if not die.entered], roll.draws
        require(roll.HasField("draws") == bool(drawn), "a roll's draws do not fit its dice")
        if not drawn:
            return
        require(draws.stream == (OPEN if public else SCREENED), "a roll uses the wrong stream")
        stream = self.streams[draws.stream]
        in_use = draws.generation == stream.generation and stream.commitment is not None
        require(in_use, "a roll's secret is not in use")
        if not public and stream.secret is None:
            stream.counter = max(stream.counter, draws.first_counter)
        require(stream.counter == draws.first_counter < draws.next_counter, "a counter is skipped")
        if stream.secret is not None:
            fair = all(stream.face(die.sides, self.cut) == die.face for die in drawn)
            require(fair, "a face is not what the secret gives")
            stream.counter += 0 if public else -stream.counter % 65_536
            require(stream.counter == draws.next_counter, "a counter is skipped")
        stream.counter = draws.next_counter


def verify(path: str) -> str:
    """Says what was verified, or raises ValueError with the first fault."""
    secrets: dict[tuple[int, int, bytes], bytes] = {}
    for _, line in lines(path):
        with suppress(*FAULTS):  # The second reading reports it.
            for part in decode(parse(line))[1]:
                told = part.event.dice_revealed
                secrets[told.stream, told.generation, sha256(told.secret)] = told.secret

    history, rest = History(secrets), lines(path)
    first, line = next(rest, (1, b""))
    number = first
    try:
        heading = parse(line)
        require(heading.get("longbox_archive") == 1, "this is not an archive of format 1")
        for number, line in rest:  # noqa: B007
            history.commit(parse(line))
        number, revision, last = first, len(history.digests), history.hash.hex()
        require(revision, "there are no commits")
        require(heading.get("revision") == revision, f"the commits end at revision {revision}")
        true = {"campaign": history.name, "game": history.game, "revision": revision, "hash": last}
        compare(heading, {"longbox_archive": 1, **true}, "the heading")
    except FAULTS as fault:
        raise ValueError(f"line {number}: {fault}") from None
    return f"Sound through revision {revision}, whose hash is {last}"


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "give one archive")
        print(verify(sys.argv[1]))
    except (OSError, ValueError) as error:
        sys.exit(f"Error: {error}")
