"""Altering an archive and sealing it again, and the alterations that a verifier must refuse."""

import base64
import hashlib
import json

from longbox.v1.event_pb2 import ROLE_DETAIL, Event
from longbox.v1.record_pb2 import Header, Part, Record

PUBLIC, RESTRICTED, SERVER_ONLY = 1, 2, 3


class Forgery:
    """An archive to alter and seal again, so that its lines and its chain are in order."""

    def __init__(self, archive):
        self.heading, *lines = map(json.loads, archive.splitlines())
        self.commits = [Commit(Record.FromString(base64.b64decode(c["record"]))) for c in lines]

    def find(self, text):
        """The first commit with an event that says this, with that event picked out."""
        for commit in self.commits:
            for piece in commit.pieces:
                if piece.part and text in piece.part.event.text:
                    commit.piece, commit.event = piece, piece.part.event
                    return commit
        raise LookupError(text)

    def seal(self):
        lines, last = [], b""
        for commit in self.commits:
            lines.append(commit.seal(last))
            last = bytes.fromhex(lines[-1]["hash"])
        heading = {**self.heading, "revision": len(lines), "hash": last.hex()}
        return "".join(json.dumps(line) + "\n" for line in [heading, *lines]).encode()


class Piece:
    def __init__(self, audience, body=None, digest=b""):
        self.audience, self.body, self.digest, self.extra = audience, body, digest, b""
        self.part = None if body is None else Part.FromString(body)

    def seal(self):
        """Its SealedPart's fields, its digest, and its object in the line."""
        shown = {"class": ["public", "restricted", "server-only"][self.audience - 1]}
        if self.part is None:
            return {"digest": self.digest}, self.digest, shown
        same, event = self.part == Part.FromString(self.body), self.part.event
        body = (self.body if same else self.part.SerializeToString()) + self.extra
        if self.part.HasField("given"):
            shown |= {"kind": "command", "text": self.part.given.line}
        else:
            shown |= {"kind": event.kind, "label": event.label, "text": event.text}
        return {"body": body}, sha256(body), shown


class Commit:
    def __init__(self, record):
        self.header, self.previous = Header.FromString(record.header), None
        self.pieces = [Piece(p.audience_class, p.body or None, p.digest) for p in record.parts]

    def add(self, **event):
        self.pieces.append(Piece(PUBLIC, Part(event=Event(**event)).SerializeToString()))

    def seal(self, last):
        header = self.header
        header.previous_hash = last if self.previous is None else self.previous
        record, parts = Record(header=header.SerializeToString()), []
        hashed = b"longbox commit\n" + sha256(record.header)
        for piece in self.pieces:
            content, digest, shown = piece.seal()
            record.parts.add(audience_class=piece.audience, **content)
            hashed += bytes([piece.audience]) + digest
            parts.append(shown)
        return {
            **{key: getattr(header, key) for key in ("revision", "seat", "author")},
            "time": header.time.ToJsonString(),
            "undoes": list(header.undoes),
            "parts": parts,
            "hash": sha256(hashed).hex(),
            "record": base64.b64encode(record.SerializeToString()).decode(),
        }


def sha256(data):
    return hashlib.sha256(data).digest()


def put(target, **fields):
    for name, value in fields.items():
        if isinstance(value, list):
            getattr(target, name)[:] = value
        else:
            setattr(target, name, value)


def retotal(commit, total):
    commit.event.rolled.total = total
    put(commit.event, text=f"a roll = {total}", outcome=str(total))


def change_a_face(commit):
    die = commit.event.rolled.dice[0]
    face = die.face % die.sides + 1
    retotal(commit, commit.event.rolled.total + face - die.face)
    die.face = face


def shift(commit, first, following):
    commit.event.rolled.draws.first_counter += first
    commit.event.rolled.draws.next_counter += following


def withhold(commit):
    put(commit.piece, part=None, digest=sha256(commit.piece.body))


def undo(commit, revisions):
    commit.header.undoes[:] = commit.event.undone.revisions[:] = revisions


def reveal_its_own(commit):
    piece = commit.pieces[1]
    put(commit.event.revealed, revision=commit.header.revision, part=piece.body)
    put(commit.event, text=piece.part.event.text)


OPEN, SCREENED, ENTERED = "rolls: 3d6", "rolls blind", "2d6 [3 4]"
CUT, UNDO, SEAL, TOLD = "cuts the dice", "takes back", "open dice secret 2", "secret is revealed"
# Each is named after its check in docs/archive.md: the event to find, and what to do to its commit.
FORGERIES = {
    "commit 1: format": (OPEN, lambda c: put(c.header, format=2)),
    "commit 1: revision": (OPEN, lambda c: put(c.header, revision=c.header.revision + 1)),
    "commit 2: link": (OPEN, lambda c: put(c, previous=bytes(32))),
    "commit 2: first link": ("begins", lambda c: put(c, previous=bytes(32))),
    "commit 3: public part withheld": (ENTERED, withhold),
    "commit 3: server-only part shown": (ENTERED, lambda c: put(c.piece, audience=SERVER_ONLY)),
    "commit 3: short digest": (OPEN, lambda c: put(c.pieces[0], part=None, digest=bytes(31))),
    "commit 4: falling": (UNDO, lambda c: undo(c, [3, 2])),
    "commit 4: twice": (UNDO, lambda c: undo(c, [3, 3])),
    "commit 4: itself": (UNDO, lambda c: undo(c, [c.header.revision])),
    "commit 4: other revisions": (UNDO, lambda c: put(c.header, undoes=[2])),
    "commit 4: silent": (OPEN, lambda c: put(c.header, undoes=[2])),
    "commit 6: kind": (OPEN, lambda c: put(c.event, kind="remarked")),
    "commit 6: glimpse": (CUT, lambda c: put(c.event, glimpse=True)),
    "commit 7: hidden cut": (CUT, lambda c: put(c.piece, audience=RESTRICTED)),
    "commit 7: hidden seal": (SEAL, lambda c: put(c.piece, audience=RESTRICTED)),
    "commit 7: role": (UNDO, lambda c: put(c.event, role=ROLE_DETAIL)),
    "commit 7: buried cut": (CUT, lambda c: c.add(kind="remarked", text="Look over there")),
    "commit 7: other cut": (CUT, lambda c: put(c.event.dice_cut, text="loaded")),
    "commit 8: text": (ENTERED, lambda c: put(c.event, text="2d6 = 70")),
    "commit 8: outcome": (ENTERED, lambda c: put(c.event, outcome="12")),
    "commit 9: no parts": (ENTERED, lambda c: c.pieces.clear()),
    "commit 9: no command": (ENTERED, lambda c: c.pieces.pop(0)),
    "commit 9: empty command": (ENTERED, lambda c: c.pieces[0].part.given.ClearField("command")),
    "commit 9: public command": (ENTERED, lambda c: put(c.pieces[0], audience=PUBLIC)),
    "commit 9: two commands": (ENTERED, lambda c: c.pieces.append(c.pieces[0])),
    "commit 10: no salt": (ENTERED, lambda c: put(c.pieces[0].part, salt=b"")),
    "commit 10: short salt": (SCREENED, lambda c: put(c.piece.part, salt=bytes(15))),
    "commit 11: no time": (ENTERED, lambda c: c.header.ClearField("time")),
    "commit 11: earlier": (ENTERED, lambda c: put(c.header.time, seconds=1)),
    "wire type": (OPEN, lambda c: put(c.piece, extra=b"\x08\x01")),
    "seal: generation": (SEAL, lambda c: put(c.event.dice_sealed, generation=3)),
    "seal: last not retired": (TOLD, lambda c: c.pieces.remove(c.piece)),
    "secret: false": (TOLD, lambda c: put(c.event.dice_revealed, secret=bytes(32))),
    "secret: generation": (TOLD, lambda c: put(c.event.dice_revealed, generation=2)),
    "secret: final counter": (TOLD, lambda c: put(c.event.dice_revealed, final_counter=999)),
    "secret: twice": (TOLD, lambda c: c.pieces.insert(1, c.piece)),
    "roll 1: total": (ENTERED, lambda c: retotal(c, 8)),
    "roll 1: spare die": (ENTERED, lambda c: c.event.rolled.dice.add(sides=6, face=1, entered=1)),
    "roll 1: missing die": (ENTERED, lambda c: put(c.event.rolled, notation="3d6")),
    "roll 1: size": (ENTERED, lambda c: put(c.event.rolled.dice[0], sides=8)),
    "roll 1: face": (ENTERED, lambda c: (put(c.event.rolled.dice[0], face=7), retotal(c, 11))),
    "roll 2: no draws": (OPEN, lambda c: c.event.rolled.ClearField("draws")),
    "roll 2: needless draws": (ENTERED, lambda c: c.event.rolled.draws.SetInParent()),
    "roll 3: stream": (OPEN, lambda c: put(c.piece, audience=RESTRICTED)),
    "roll 3: generation": (OPEN, lambda c: put(c.event.rolled.draws, generation=2)),
    "roll 4: skipped counter": (OPEN, lambda c: shift(c, 1, 1)),
    "roll 4: no draw": (OPEN, lambda c: shift(c, 0, -3)),
    "roll 4: skipped block": (SCREENED, lambda c: shift(c, 65_536, 65_536)),
    "roll 5: open face": (OPEN, change_a_face),
    "roll 5: screened face": (SCREENED, change_a_face),
    "roll 5: spare draw": (OPEN, lambda c: shift(c, 0, 1)),
    "roll 5: part of a block": (SCREENED, lambda c: shift(c, 0, -65_535)),
}
FALSE_REVEALS = {
    "text": lambda c: put(c.event, text="admin rolls in secret: 4d6 = 25"),
    "part": lambda c: put(c.event.revealed, part=c.event.revealed.part + b"\x0a\x00"),
    "revision": lambda c: put(c.event.revealed, revision=2),
    "its own": reveal_its_own,
}
