"""Keeps a tracker of a campaign current, from one stream and with no other call.

    export LONGBOX_SERVER=127.0.0.1:7420 LONGBOX_TOKEN=...
    PYTHONPATH=stubs python docs/examples/tracker.py [CAMPAIGN]

It works for any game, and shows what the token's seat may see. referee.py says how to make the
stubs.
"""

import os
import sys
import time
from collections.abc import Iterator

import grpc
from longbox.v1.history_service_pb2 import SubscribeRequest
from longbox.v1.view_pb2 import Table
from referee import Longbox, error_info, explain, is_transient


def tables(longbox: Longbox, campaign: str) -> Iterator[Table]:
    """The table as it is, and then after each commit, across restarts of the server."""
    request = SubscribeRequest(campaign=campaign, table=True)
    while True:
        try:
            for item in longbox.history.Subscribe(request, metadata=(longbox.token,)):
                # A heartbeat has no table, and `caught_up` may repeat the last one.
                if item.table.revision > request.after_revision:
                    request.after_revision = item.table.revision
                    request.after_hash = item.table.hash
                    yield item.table
        except grpc.RpcError as error:
            if not is_transient(error_info(error)):
                raise
        time.sleep(0.5)


def drawn(table: Table) -> list[str]:
    stage = f"round {table.round}" if table.round else "no fight"
    lines = [f"#{table.revision} {table.campaign}, {stage}"]
    for figure in table.figures:
        tracks = [f"{track.label} {track.current}/{track.maximum}" for track in figure.tracks]
        state = [*tracks, *(condition.name for condition in figure.conditions)]
        lines.append(f"{'>' if figure.acting else ' '} {figure.name}  {', '.join(state)}".rstrip())
    return lines + [f"? {prompt.question}" for prompt in table.prompts]


def printable(text: str) -> str:
    """Other people chose these words, so they must not drive the terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def main(campaign: str = "") -> None:
    clear = "\x1b[H\x1b[2J" if sys.stdout.isatty() else ""
    for table in tables(Longbox(), campaign):
        print(clear + "\n".join(map(printable, drawn(table))), end="\n\n", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 2 or "LONGBOX_TOKEN" not in os.environ:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except grpc.RpcError as error:
        sys.exit(explain(error))
    except KeyboardInterrupt:
        pass
