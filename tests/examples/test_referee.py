"""docs/examples/referee.py, against a server that is killed under it."""

import importlib
import re
import shutil
import subprocess
import sys
from itertools import islice
from threading import Timer

import grpc
import pytest

# The campaign; two characters and their initiatives; two attacks, answers and `next`s; the end.
COMMITS = 1 + 2 * 2 + 2 * 3 + 1
# Health is Fighting + Agility + Strength + Endurance, and what is left out is Typical 6.
WREN, BRICK = 20 + 6 + 40 + 6, 10 + 6 + 30 + 6


@pytest.fixture
def referee(server, examples, monkeypatch):
    monkeypatch.syspath_prepend(examples)
    monkeypatch.setenv("LONGBOX_SERVER", f"http://{server.address}")
    monkeypatch.setenv("LONGBOX_TOKEN", server.admin)
    return importlib.import_module("referee")


def run(server, examples, token):
    command = [sys.executable, "-B", examples / "referee.py", "rooftops"]
    return subprocess.run(
        command, env=server.env(token), capture_output=True, text=True, timeout=60
    )


def assert_one_round(server, printed):
    assert re.findall(r"^#(\d+) ", printed, re.M) == [str(n + 1) for n in range(COMMITS)]
    assert "Round 2" in printed
    # Yellow does all of Strength 40, and Green half of Strength 30.
    assert f"Brick: Health {BRICK} → {BRICK - 40}" in printed
    assert f"Iron Wren: Health {WREN} → {WREN - 30 // 2}" in printed
    assert int(server.longbox("get", "Brick", "health")) == BRICK - 40
    assert int(server.longbox("get", "Iron Wren", "health")) == WREN - 30 // 2


def test_it_plays_a_round_with_typed_commands(server, examples, referee):
    ran = run(server, examples, server.admin)
    assert ran.returncode == 0, ran.stderr
    assert_one_round(server, ran.stdout)
    assert ran.stderr.startswith("Brick must wait.")
    commits = list(islice(referee.Longbox().follow("rooftops"), COMMITS))
    assert not any(commit.line for commit in commits)
    assert len({commit.request_id for commit in commits} - {""}) == COMMITS


def test_it_stops_with_the_reason_for_a_refusal(server, examples):
    server.longbox("campaign", "new", "rooftops", "--game", "faserip")
    for token, reason in (server.admin, "NAME_TAKEN"), ("wrong", "BAD_TOKEN"):
        ran = run(server, examples, token)
        assert (ran.returncode, ran.stderr.split(":")[0]) == (1, reason)


def test_a_crash_that_loses_a_reply_repeats_nothing(server, referee, capsys):
    longbox = referee.Longbox()
    submit, repeated, restarts = longbox.table.Submit, [], []

    def crash_after_each_answer(request, **options):
        reply = submit(request, **options)
        if reply.repeated:
            repeated.append(reply.commit.revision)
        elif request.command.HasField("answer"):
            server.kill()
            try:
                # It has landed, but all that the example gets is a dead server's error.
                submit(request, **options)
            finally:
                restarts.append(Timer(0.2, server.start))
                restarts[-1].start()
        if restarts:
            restarts[-1].join()
        return reply

    longbox.table.Submit = crash_after_each_answer
    referee.main(longbox, "rooftops")
    assert repeated == [5 + 2, 5 + 3 + 2]
    assert_one_round(server, capsys.readouterr().out)


def out_of_reach(server, *lines):
    """Runs lines on another port, so that a follower can learn of them only by resuming."""
    address, server.address = server.address, "127.0.0.1:0"
    server.start()
    for line in lines:
        server.longbox(*line.split())
    server.address = address
    server.start()


def test_the_stream_resumes_with_what_it_missed(server, referee):
    server.longbox("campaign", "new", "rooftops", "--game", "faserip")
    server.longbox("note", "two")
    commits = referee.Longbox().follow("rooftops")
    seen = list(islice(commits, 2))
    out_of_reach(server, "note three", "note four")
    seen += islice(commits, 2)
    server.longbox("note", "five")
    seen.append(next(commits))
    assert [commit.revision for commit in seen] == [1, 2, 3, 4, 5]
    assert [c.command.write_note.text for c in seen[1:]] == ["two", "three", "four", "five"]


def test_the_stream_does_not_resume_on_another_log(server, referee):
    server.longbox("campaign", "new", "rooftops", "--game", "faserip")
    commits = referee.Longbox().follow("rooftops")
    next(commits)
    server.kill()
    shutil.rmtree(server.home / "data")
    out_of_reach(server, "campaign new rooftops --game faserip", "note two")
    with pytest.raises(grpc.RpcError) as refused:
        next(commits)
    assert referee.error_info(refused.value).reason == "HISTORY_DIFFERS"
