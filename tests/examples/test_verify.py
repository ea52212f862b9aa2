"""verify.py and `longbox audit` give the same verdict, and the right one."""

import importlib
import random
import re
import subprocess
import sys
from unittest.mock import patch

import pytest
from conftest import FIXTURES, ROOT, Server, audit_file, has_pictures
from forgeries import FALSE_REVEALS, FORGERIES, OPEN, Forgery, change_a_face, put, sha256
from longbox.v1.event_pb2 import Die, Rolled
from split_pictures import split
from verify import verify

BOM = b"\xef\xbb\xbf"
GAMES = {"golden-heroes": "Stalker", "forgotten-futures": "Lion", "faserip": "Brick"}
RELEASED = ROOT / "tests" / "examples" / "released"
RELEASED_DIGESTS = {
    "verify.py": "50414dd6f5dbf6a686d898457198acce6e270b2bb903c46274cc02f36e8d2f18",
    "notation.py": "1b0eed0cbb11d0330b4dfd80b04b06a0fae1f1b1471440212077c5b72dce0f81",
}
EVENING = """
    roll 3d6
    dice cut déjà vu
    roll 2d20kh1+5 to hit
    roll 4d6 --secret
    roll 2d6 --dice 3,4
    roll 3d8 --dice 8
    roll 1d100 --blind
    note a secret
    reveal {secret_roll}
    roll 1d6-10
    undo 2
    roll 2d6
"""
NOTATIONS = r"""
    5; 0d6; d%; 2D6 + D4; 1000d1000000; 1d6/2+1d6/2; -7/2; 2d6--3; +d6; 1d6-(1d4-1d8); 60/1d6/1d4
    floor(3d6/4)*2; ceil(-3d6/4); -(2d6+1)*3; 2d6\u22121d4\u00d72\u00f73\u20131; 6/(1d6!-70000)
    4d6k3; 4d6kl; 5d6dh2dl1; 2d6kh9; 2d6dl9; 9d4!; 9d4!kh3; 9d4kh3!; 9d6e>=5; 9d6e<2e6; 9d6e=3
    9d6ro<3; 9d6rr<=4; 9d6ro1ro2; 9d6mi3ma4; 9d6min6!; 9d3!kh5!; 9d3!ro3!; 9d6max2rr2; 1d6e7
    990d1000e>1+3d6!; 990d1000rr>1+3d6ro<7; 2d6[HTC]+1d6[HTK] # 2 thugs; 1d6 kick; 1d6 max damage
"""
MODIFIERS = "! e1 e>3 ro1 ro>2 ro<=2 rr1 rr>3 kh3 kl4 dh1 dl2 min2 max3"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("verify"))
    running.start()
    yield running
    running.kill()


@pytest.fixture(scope="module")
def archives(table):
    """Each game's exports for each seat, before and after a reveal; then a fork and an import."""
    found = {}
    for game, character in GAMES.items():
        table.longbox("campaign", "new", game, "--game", game)
        table.longbox("run", next((ROOT / "tests" / "scenarios" / game).glob("first-*.lb")))
        player = table.longbox("invite", "Ann", "--plays", character, "--quiet").strip()
        spectator = table.longbox("invite", "Sam", "--spectator", "--quiet").strip()
        tokens = {"referee": table.admin, "player": player, "spectator": spectator}
        start = len(table.longbox("export").splitlines())
        table.longbox("run", "-", stdin=EVENING.format(secret_roll=start + 3))
        table.longbox("roll", "2d10", "--secret", token=player)
        for when in "sealed", "revealed":
            for seat, token in tokens.items():
                found[game, seat, when] = table.longbox("export", token=token).encode()
            table.longbox("run", "-", stdin="dice reveal\nroll 1d20\nroll 1d20 --secret")
        (table.home / "whole.jsonl").write_bytes(found[game, "referee", "revealed"])
        fork = f"campaign fork {game}-fork --at {start + 4}"
        for way, line in ("fork", fork), ("import", f"import whole.jsonl --name {game}-copy"):
            table.longbox("run", "-", stdin=f"{line}\nroll 2d6\nroll 2d6 --blind\ndice reveal")
            found[game, "referee", way] = table.longbox("export").encode()
            found[game, "spectator", way] = table.longbox("export", "--as", "spectator").encode()
    return found


@pytest.fixture(scope="module")
def released_verify():
    """The first release's verifier. Others have copied it, so a sound archive must pass it too."""
    with patch.dict(sys.modules), patch.object(sys, "path", [str(RELEASED), *sys.path]):
        del sys.modules["verify"], sys.modules["notation"]
        return importlib.import_module("verify").verify


@pytest.fixture
def judge(tmp_path, released_verify):
    """Has both judge an archive. `sound` is the verdict; a `line` is the one both must blame."""

    def both(archive, sound, line=None):
        path = tmp_path / "archive.jsonl"
        path.write_bytes(archive)
        audit = audit_file(path, tmp_path)
        assert audit.returncode == (0 if sound else 1), audit.stderr
        if sound:
            assert verify(path).split()[-1] in audit.stdout
            assert released_verify(path) == verify(path)
        else:
            with pytest.raises(ValueError, match=rf"^line {line or '[0-9]+'}: "):
                verify(path)
            assert not line or re.search(rf"line {line}\b", audit.stderr), audit.stderr

    return both


@pytest.fixture
def real(archives):
    return archives["faserip", "referee", "revealed"]


def test_real_archives_are_sound(archives, judge):
    for archive in archives.values():
        judge(archive, True)
        judge(BOM + archive.replace(b"\n", b"\r\n"), True)


def test_fixtures_are_sound(judge, tmp_path):
    for path in FIXTURES:
        if has_pictures(path):
            assert audit_file(path, tmp_path).returncode == 0, path
            judge(b"\n".join(split(path)), True)
        else:
            judge(path.read_bytes(), True)


def test_notation_is_totalled_alike(table, judge):
    chance = random.Random(1)
    rolls = re.split(r"; |\n +", NOTATIONS.encode().decode("unicode_escape").strip())
    rolls += ["7d4" + "".join(chance.choices(MODIFIERS.split(), k=4)) for _ in range(150)]
    table.longbox("campaign", "new", "notation", "--game", "faserip")
    script = [f'roll -- "{roll}"' for roll in rolls if "!!" not in roll]
    table.longbox("run", "-", stdin="\n".join([*script, "dice reveal"]))
    judge(table.longbox("export").encode(), True)


def test_notation_is_refused_alike(real, judge):
    """Each would total 1, with a face of 1 on a d6."""
    good = ["D6", "1 d 6 k", "1d6[a] kick # 2", "1d6 max damage", "(" * 32 + "d6" + ")" * 32]
    bad = ["1d6+", "(1d6", "1d6 5", "1d6fire", "1d6 plus 0", "1d6+0 kh", "1d6r2", "1d6x1", "1d6!!"]
    bad += ["1d6e>0", "1d6/(1d6-2)", "1d6+0d0", "1d6+0*1000000001", "1d6+1/1000000000/1000001"]
    bad += ["(" * 33 + "d6" + ")" * 33, "1d6 #" + "x" * 500]
    for notation in good + bad:
        forgery = Forgery(real)
        roll = Rolled(notation=notation, total=1, dice=[Die(sides=6, face=1, entered=True)])
        forgery.commits[1].add(kind="rolled", text="= 1", rolled=roll)
        judge(forgery.seal(), notation in good, line=3)


def test_harmless_changes_are_sound(real, judge):
    judge(Forgery(real).seal(), True)
    judge(real.rstrip(), True)
    judge(real.replace(b"\n", b" \t\n\x0c\n" + BOM), True)
    judge(real.replace(b'"admin"', b'"\\u0061dmin"'), True)
    judge(real.replace(b"\n", b"\n" + b" " * (2**24 - 1) + b"\n", 1), True)


def test_edited_lines_are_refused(real, judge):
    edits = [
        (b'"longbox_archive":1', b'"longbox_archive":2'),
        (b'"longbox_archive":1', b'"longbox_archive":true'),
        (b'"campaign":"faserip"', b'"campaign":"other"'),
        (b'"game":"faserip"', b'"game":"golden-heroes"'),
        (b'"game"', b'"more":1,"game"'),
        (b'"hash":"', b'"hash":"0'),
        (b"[3 4]", b"[4 4]"),
        (b'"author":"admin"', b'"author":"Ann"'),
        (b'Z"', b'+00:00"'),
        (b'"seat":0,', b""),
        *((b'"seat":0', b'"seat":' + seat) for seat in (b"1", b"0.0", b"-0", b"false", b"null")),
        (b'"seat":0', b'"seat":0,"seat":0'),
        (b'"seat":0', b'"seat":0,"more":0'),
        (b'"seat":0', b'"seat":0,"undoes":[1]'),
        (b'"seat":0', b'"seat":' + b"[" * 100_000),
        (b'"server-only"', b'"server-only","text":"x"'),
        (b',{"class":"server-only"}', b""),
        (b'"restricted"', b'"public"'),
        (b'="}', b'"}'),
        (b'"record":"', b'"record":"GAAYABgA'),
        (b"begins", b"beg\xffns"),
        (b"}\n", b"}\x0b\n"),
        (b"}\n", b"}" + b" " * 2**24 + b"\n"),
    ]
    for old, new in edits:
        judge(real.replace(old, new, 1), False, line=real[: real.index(old)].count(b"\n") + 1)


def test_moved_lines_are_refused(real, judge):
    lines = real.splitlines(keepends=True)
    for at in 0, 1, 7, len(lines) - 2:
        before, one, two, after = lines[:at], lines[at], lines[at + 1], lines[at + 2 :]
        for middle in [two], [two, one], [one, one, two]:
            judge(b"".join(before + middle + after), False)
    for archive in b"", lines[0], b"".join(lines[:-1]), real[:-9], real + lines[-1], real + b"{}":
        judge(archive, False)


@pytest.mark.parametrize("seat", ["referee", "spectator"])
def test_flipped_bits_are_refused(archives, judge, seat):
    archive, chance = archives["golden-heroes", seat, "revealed"], random.Random(seat)
    for _ in range(60):
        flipped = bytearray(archive)
        flipped[chance.randrange(len(archive) - 1)] ^= 1 << chance.randrange(8)
        judge(flipped, False)


@pytest.mark.parametrize("name", FORGERIES)
def test_forgeries_are_refused(real, judge, name):
    forgery, (text, alter) = Forgery(real), FORGERIES[name]
    commit = forgery.find(text)
    line = commit.header.revision + 1
    alter(commit)
    judge(forgery.seal(), False, line)


@pytest.mark.parametrize("name", FALSE_REVEALS)
def test_false_reveals_are_refused(archives, judge, name):
    """Commit check 5. A spectator's archive holds only the digest of what was revealed."""
    forgery = Forgery(archives["faserip", "spectator", "sealed"])
    commit = forgery.find("rolls in secret")
    FALSE_REVEALS[name](commit)
    judge(forgery.seal(), False, commit.header.revision + 1)


def test_a_reveal_of_revision_0_is_refused(archives, judge):
    forgery = Forgery(archives["faserip", "spectator", "sealed"])
    commit = forgery.find("rolls in secret")
    commit.event.revealed.revision = 0
    judge(forgery.seal(), False, commit.header.revision + 1)


def test_a_remark_cannot_pass_for_a_roll(archives, judge):
    forgery = Forgery(archives["faserip", "spectator", "sealed"])
    commit = forgery.find("rolls in secret")
    commit.event.remarked.SetInParent()
    commit.event.kind = "rolled"
    judge(forgery.seal(), False, commit.header.revision + 1)


def test_an_undo_cannot_hide_behind_another(archives, judge):
    forgery = Forgery(archives["faserip", "spectator", "sealed"])
    commit = forgery.find("takes back")
    commit.pieces.append(commit.piece)
    judge(forgery.seal(), False, commit.header.revision + 1)


def test_an_array_in_place_of_an_object_is_refused(real, judge):
    judge(real.replace(b'{"class":"server-only"}', b'["server-only"]', 1), False, 2)


def test_a_changed_face_passes_until_the_secret_is_revealed(archives, judge):
    for when in "sealed", "revealed":
        forgery = Forgery(archives["faserip", "player", when])
        change_a_face(forgery.find(OPEN))
        judge(forgery.seal(), when == "sealed")


def test_a_fork_cannot_use_the_secret_it_gave_up(archives, judge):
    forgery = Forgery(archives["faserip", "referee", "fork"])
    fork = forgery.find("is forked")
    fork.pieces = [fork.pieces[0], fork.piece]
    del forgery.commits[-2:]
    roll = forgery.commits[-1].pieces[1].part.event.rolled
    counter = forgery.find("2d20kh1").event.rolled.draws.next_counter
    put(roll.draws, generation=1, first_counter=counter, next_counter=counter + 2)
    judge(forgery.seal(), False, len(forgery.commits) + 1)


def test_the_script_gives_a_status_and_one_line(real, examples, tmp_path):
    (tmp_path / "sound").write_bytes(real)
    (tmp_path / "edited").write_bytes(real.replace(b"begins", b"ends"))
    for name, status, said in ("sound", 0, "Sound"), ("edited", 1, "line 2"), ("none", 1, "Error"):
        command = [sys.executable, examples / "verify.py", tmp_path / name]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
        (line,) = (ran.stdout + ran.stderr).splitlines()
        assert ran.returncode == status and said in line


MENDING = """
    scene new Docks --private
    invite Kit --referee-of Docks
    roll 2d6 --scene Docks
    roll 3d6 --blind --scene Docks
    amend --at {first} roll 4d6 --scene Docks
    bench {character}
    enter {character} --scene Docks
    scene open Docks
    roll 2d20 to hit
    amend roll 2d20+1 to hit
    undo
    redo
    dice reveal
"""


def test_the_released_verifier_is_as_it_was():
    for name, digest in RELEASED_DIGESTS.items():
        assert sha256((RELEASED / name).read_bytes()).hex() == digest


@pytest.mark.parametrize("game", GAMES)
def test_amendments_and_scenes_are_sound_and_an_altered_kept_face_is_not(server, judge, game):
    server.longbox("campaign", "new", game, "--game", game)
    server.longbox("run", next((ROOT / "tests" / "scenarios" / game).glob("first-*.lb")))
    start = int(server.longbox("get", "revision"))
    server.longbox("run", "-", stdin=MENDING.format(first=start + 3, character=GAMES[game]))
    for seat in "admin", "Kit", "spectator":
        judge(server.longbox("export", "--as", seat).encode(), True)

    forgery = Forgery(server.longbox("export").encode())
    redo = forgery.find("redoes")
    events = [piece.part.event for piece in redo.pieces if piece.part]
    event = next(event for event in events if event.HasField("rolled"))
    rolled = event.rolled
    face = rolled.dice[0].face % 20 + 1
    rolled.total += face - rolled.dice[0].face
    rolled.dice[0].face = face
    event.text, event.outcome = f"admin rolls = {rolled.total}", str(rolled.total)
    (server.home / "forged.jsonl").write_bytes(forgery.seal())
    audit = server.try_longbox("audit", "forged.jsonl")
    assert audit.returncode == 1 and f"shows {face}, and at revision" in audit.stderr, audit.stderr
