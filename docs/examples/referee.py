"""Referees a round of FASERIP with typed commands, and prints it from the campaign's stream.

    pip install -r docs/examples/requirements.txt
    mkdir stubs
    python -m grpc_tools.protoc -I proto --python_out=stubs --grpc_python_out=stubs \\
        $(find proto/longbox -name '*.proto')
    export LONGBOX_SERVER=127.0.0.1:7420 LONGBOX_TOKEN=...
    PYTHONPATH=stubs python docs/examples/referee.py rooftops

It makes a campaign of that name, so the token must be the admin's. If the server restarts
meanwhile, no command is given twice, and no commit is missed or printed twice.
"""

import os
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from typing import TypeVar, cast

import grpc
from google.rpc.error_details_pb2 import ErrorInfo  # type: ignore[import-untyped]
from grpc_status import rpc_status
from longbox.faserip.v1 import command_pb2 as faserip
from longbox.faserip.v1 import rank_pb2 as rank
from longbox.faserip.v1 import sheet_pb2 as sheet
from longbox.faserip.v1.attack_pb2 import Attack
from longbox.faserip.v1.turn_pb2 import EnterInitiative
from longbox.v1.campaign_service_pb2 import CreateCampaignRequest
from longbox.v1.campaign_service_pb2_grpc import CampaignServiceStub
from longbox.v1.command_pb2 import Answer, Command, EndFight, Next
from longbox.v1.commit_pb2 import Commit
from longbox.v1.event_pb2 import ROLE_BOOKKEEPING, ROLE_DETAIL, Event
from longbox.v1.history_service_pb2 import SubscribeRequest
from longbox.v1.history_service_pb2_grpc import HistoryServiceStub
from longbox.v1.table_service_pb2 import GetTableRequest, SubmitRequest
from longbox.v1.table_service_pb2_grpc import TableServiceStub

Reply = TypeVar("Reply")


def error_info(error: grpc.RpcError) -> ErrorInfo:
    info = ErrorInfo()
    if status := rpc_status.from_call(cast(grpc.Call, error)):
        for detail in status.details:
            detail.Unpack(info)
    return info


def is_transient(info: ErrorInfo) -> bool:
    """An error with no reason is not longbox's: the connection failed."""
    return not info.reason or info.metadata.get("retry") == "true"


def explain(error: grpc.RpcError) -> str:
    return f"{error.details()} {error_info(error).metadata.get('hint', '')}".strip()


class Longbox:
    def __init__(self) -> None:
        scheme, _, address = os.environ.get("LONGBOX_SERVER", "127.0.0.1:7420").rpartition("://")
        # Pings notice a connection that has died in silence.
        options = [("grpc.keepalive_time_ms", 25_000), ("grpc.max_reconnect_backoff_ms", 2_000)]
        if scheme == "https":
            channel = grpc.secure_channel(address, grpc.ssl_channel_credentials(), options)
        else:
            channel = grpc.insecure_channel(address, options)
        self.campaigns = CampaignServiceStub(channel)
        self.table = TableServiceStub(channel)
        self.history = HistoryServiceStub(channel)
        self.token = ("authorization", f"Bearer {os.environ['LONGBOX_TOKEN']}")

    def call(self, method: Callable[..., Reply], request: object, speaker: str = "") -> Reply:
        """Retries the very same request, so one with a request id counts once."""
        speaking = [("longbox-speaker-bin", speaker.encode())] if speaker else []
        give_up = time.monotonic() + 20
        while True:
            try:
                return method(request, metadata=[self.token, *speaking], timeout=35)
            except grpc.RpcError as error:
                info = error_info(error)
                if not is_transient(info) or time.monotonic() > give_up:
                    raise
                time.sleep(int(info.metadata.get("retry_after_ms", "500")) / 1000)

    def follow(self, campaign: str, revision: int = 0, hash: str = "") -> Iterator[Commit]:
        """Each later commit, once. The hash keeps it from resuming on a log that was replaced."""
        while True:
            request = SubscribeRequest(campaign=campaign, after_revision=revision, after_hash=hash)
            try:
                for item in self.history.Subscribe(request, metadata=(self.token,)):
                    if item.HasField("commit"):
                        revision, hash = item.commit.revision, item.commit.hash
                        yield item.commit
            except grpc.RpcError as error:
                if not is_transient(error_info(error)):
                    raise
            time.sleep(0.5)


def shown(commit: Commit) -> list[Event]:
    """The events that people read, with footers and prompts last."""
    events = (event for event in commit.events if event.role != ROLE_BOOKKEEPING)
    return sorted(events, key=lambda event: max(event.role, ROLE_DETAIL))


def in_words(event: Event) -> str:
    return f"{event.label}: {event.text}" if event.label else event.text


def play_round(longbox: Longbox, campaign: str) -> None:
    commits = longbox.follow(campaign)

    def submit(command: Command | faserip.Command) -> None:
        if isinstance(command, faserip.Command):
            command = Command(faserip=command)
        request = SubmitRequest(campaign=campaign, command=command, request_id=uuid.uuid4().hex)
        mine = longbox.call(longbox.table.Submit, request).commit
        # The reply has the commit too, but only the stream has what others did before it.
        for commit in commits:
            print(f"#{commit.revision}", "\n    ".join(map(in_words, shown(commit))), flush=True)
            if commit.revision == mine.revision:
                break

    def attack(attacker: str, target: str, dice: list[int]) -> None:
        submit(faserip.Command(attack=Attack(attacker=attacker, target=target)))
        look = GetTableRequest(campaign=campaign)
        # An answer can open another prompt, as when armour is damaged.
        while prompts := longbox.call(longbox.table.GetTable, look).table.prompts:
            answer = Answer(prompt=prompts[0].id, option=prompts[0].options[0].name)
            submit(Command(answer=answer, dice=dice))
            dice = []
        submit(Command(next=Next()))

    for name, side, fighting, strength, initiative in (
        ("Iron Wren", "heroes", rank.RANK_EXCELLENT, rank.RANK_INCREDIBLE, 20),
        ("Brick", "villains", rank.RANK_GOOD, rank.RANK_REMARKABLE, 15),
    ):
        abilities = [
            sheet.AbilityRank(ability=rank.ABILITY_FIGHTING, rank=fighting),
            sheet.AbilityRank(ability=rank.ABILITY_STRENGTH, rank=strength),
        ]
        ranks = sheet.CharacterSheet(abilities=abilities)
        submit(faserip.Command(add_character=sheet.AddCharacter(name=name, side=side, sheet=ranks)))
        submit(faserip.Command(enter_initiative=EnterInitiative(name=name, number=initiative)))

    try:
        submit(faserip.Command(attack=Attack(attacker="Brick", target="Iron Wren")))
    except grpc.RpcError as error:
        # The reason is stable, and the wording is not.
        if error_info(error).reason != "NOT_YOUR_TURN":
            raise
        print(f"Brick must wait. {explain(error)}", file=sys.stderr)

    # Physical dice, attacker first. With none, the server rolls.
    attack("Iron Wren", "Brick", dice=[75, 30])
    attack("Brick", "Iron Wren", dice=[60, 10])
    submit(Command(end_fight=EndFight()))


def main(longbox: Longbox, campaign: str) -> None:
    request = CreateCampaignRequest(name=campaign, game="faserip", request_id=uuid.uuid4().hex)
    longbox.call(longbox.campaigns.CreateCampaign, request)
    play_round(longbox, campaign)


if __name__ == "__main__":
    if len(sys.argv) != 2 or "LONGBOX_TOKEN" not in os.environ:
        sys.exit(__doc__)
    try:
        main(Longbox(), sys.argv[1])
    except grpc.RpcError as error:
        sys.exit(f"{error_info(error).reason or error.code().name}: {explain(error)}")
