"""The Rust example, through a restart."""

import subprocess


def test_it_prints_each_open_roll_once_through_a_restart(server, programs):
    server.longbox("campaign", "new", "test", "--game", "faserip")
    token = server.longbox("invite", "watcher", "--spectator", "--quiet").strip()
    server.longbox("roll", "2d6", "--dice", "3,4")
    command, env = [programs / "longbox-follow"], server.env(token)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as follower:
        try:
            assert follower.stdout.readline() == "#3 2d6 = 7\n"
            server.start()
            server.longbox("roll", "1d20", "--secret")
            server.longbox("roll", "1d8", "--dice", "5")
            assert follower.stdout.readline() == "#5 1d8 = 5\n"
        finally:
            follower.kill()
