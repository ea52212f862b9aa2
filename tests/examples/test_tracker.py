"""docs/examples/tracker.py and form.py, in each game."""

import importlib
import subprocess
import sys

import pytest

GAMES = {
    "golden-heroes": ["--template", "thug"],
    "forgotten-futures": ["--body", "3", "--mind", "3", "--soul", "3"],
    "faserip": [],
}


@pytest.fixture(params=GAMES)
def add(request, server):
    """Starts a campaign of one game, and gives a way to add a character to it."""
    server.longbox("campaign", "new", "test", "--game", request.param)
    return lambda *words: server.longbox("add", *words, *GAMES[request.param])


def test_the_tracker_needs_one_stream_and_outlives_the_server(server, add, monkeypatch):
    add("Al")
    monkeypatch.setenv("LONGBOX_SERVER", server.address)
    token = server.longbox("invite", "Ann", "--plays", "Al", "--quiet").strip()
    monkeypatch.setenv("LONGBOX_TOKEN", token)
    tracker = importlib.import_module("tracker")
    longbox = tracker.Longbox()
    # Any question would now fail.
    del longbox.table, longbox.campaigns
    tables = tracker.tables(longbox, "")

    def shown():
        first, *figures = tracker.drawn(next(tables))
        return first, [line.split()[0] for line in figures]

    assert shown() == ("#3 test, no fight", ["Al"])
    add("Lurker", "--hidden")
    assert shown() == ("#4 test, no fight", ["Al"])
    server.start()
    add("Bo")
    server.longbox("remove", "Al")
    assert shown() == ("#5 test, no fight", ["Al", "Bo"])
    assert shown() == ("#6 test, no fight", ["Bo"])


def test_the_form_offers_candidates_and_asks_again_for_a_bad_value(server, add, examples):
    add("Iron Wren")
    command = [sys.executable, "-B", examples / "form.py", "rename"]
    typed = 'Nobody\nThe "Wren"\nIron Wren\n'
    ran = subprocess.run(
        command, env=server.env(), input=typed, capture_output=True, text=True, timeout=60
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.count("[Iron Wren]") == 2
    assert ran.stdout.splitlines()[-1].startswith("#3 ")
    assert server.longbox("get", "@1", "name") == 'The "Wren"\n'
