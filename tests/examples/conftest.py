"""A real server on loopback, and the real CLI."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = Path(os.environ["LONGBOX_PROGRAMS"])
ADMIN = "admin-token-for-examples"
ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
FIXTURES = sorted(ROOT.glob("tests/fixtures/*/*.jsonl"))

sys.path.insert(0, str(EXAMPLES))


def audit_file(path, home):
    """Runs `longbox audit` on an archive, with no server."""
    command, env = [PROGRAMS / "longbox", "audit", path], {"HOME": home}
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def has_pictures(path):
    return "pictures" in json.loads(path.read_bytes().splitlines()[0])


class Server:
    admin = ADMIN

    def __init__(self, home):
        self.home, self.address, self.process = home, "127.0.0.1:0", None

    def start(self, *flags):
        """Starts it, or kills it and starts it again on the same folder and port."""
        self.kill()
        command = [PROGRAMS / "longbox-server", "--listen", self.address, "--data", "data", *flags]
        env = {"HOME": self.home, "LONGBOX_ADMIN_TOKEN": ADMIN}
        self.process = subprocess.Popen(
            command, cwd=self.home, env=env, stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip().removeprefix("listening on http://")
        assert self.address, "the server did not start"

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def env(self, token=ADMIN):
        """What a client needs to reach it."""
        own = {"HOME": str(self.home), "LONGBOX_SERVER": self.address, "LONGBOX_TOKEN": token}
        return {"PYTHONPATH": os.environ["PYTHONPATH"], **own}

    def try_longbox(self, *words, token=ADMIN, stdin=""):
        command, env = [PROGRAMS / "longbox", *words], self.env(token)
        return subprocess.run(
            command, cwd=self.home, env=env, input=stdin, capture_output=True, text=True, timeout=60
        )

    def longbox(self, *words, **options):
        """What the CLI prints, having succeeded."""
        ran = self.try_longbox(*words, **options)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path)
    running.start()
    yield running
    running.kill()


@pytest.fixture
def programs():
    return PROGRAMS


@pytest.fixture
def examples():
    return EXAMPLES
