"""Asks for each parameter of a verb, and gives the command. It knows nothing of any game.

    export LONGBOX_SERVER=127.0.0.1:7420 LONGBOX_TOKEN=...
    PYTHONPATH=stubs python docs/examples/form.py attack

Enter alone leaves a parameter out, `y` sets a switch, and `;` parts several values. referee.py says
how to make the stubs.
"""

import os
import sys
import uuid

import grpc
from longbox.v1.markup_pb2 import MARKUP_PLAIN
from longbox.v1.table_service_pb2 import GetHelpRequest, ListCandidatesRequest, RunLineRequest
from longbox.v1.verb_pb2 import PARAMETER_KIND_SWITCH, Argument, Parameter
from referee import Longbox, error_info, explain
from tracker import printable


def quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


class Form:
    def __init__(self, longbox: Longbox, verb: str) -> None:
        verbs = longbox.call(longbox.table.GetHelp, GetHelpRequest(verb=verb)).help.verbs
        found = next((it for it in verbs if it.name == verb), None)
        if found is None:
            sys.exit(f"Give a whole verb, and not `{verb}`.")
        self.longbox, self.verb = longbox, verb
        # The shared ones, such as --dice, are on every form, so this leaves them off.
        self.fields = {field.name: field for field in found.parameters if not field.shared}
        self.values: dict[str, list[str]] = {}

    def offered(self, field: Parameter) -> list[str]:
        """What a picker would list, which may depend on the fields before it."""
        if not field.has_candidates:
            return list(field.choices)
        given = [Argument(name=name, values=values) for name, values in self.values.items()]
        request = ListCandidatesRequest(verb=self.verb, parameter=field.name, arguments=given)
        page = self.longbox.call(self.longbox.table.ListCandidates, request)
        return [candidate.value for candidate in page.candidates]

    def ask(self, field: Parameter) -> None:
        self.values.pop(field.name, None)
        is_switch = field.kind == PARAMETER_KIND_SWITCH
        offered = ", ".join(["y"] if is_switch else self.offered(field))
        label = f"{field.name}{'*' if field.required else ''}: {field.summary}"
        print(printable(f"{label} [{offered}]" if offered else label), flush=True)
        typed = input().strip()
        if is_switch and typed == "y":
            self.values[field.name] = []
        elif typed and not is_switch:
            parts = typed.split(";") if field.repeats else [typed]
            self.values[field.name] = [part.strip() for part in parts]

    def line(self) -> str:
        flags: list[str] = []
        arguments: list[str] = []
        for name, field in self.fields.items():
            if (values := self.values.get(name)) is None:
                continue
            if not field.flag:
                arguments += values
            elif not values:
                flags.append(f"--{name}")
            else:
                words = [",".join(values)] if field.commas else values
                flags += [f"--{name}={word}" for word in words]
        # After `--`, no argument is taken for a flag.
        return " ".join([self.verb, *map(quoted, flags), "--", *map(quoted, arguments)])

    def send(self) -> str:
        """The reply as text. A value that is refused is asked for again."""
        while True:
            request = RunLineRequest(
                line=self.line(), request_id=uuid.uuid4().hex, markup=MARKUP_PLAIN
            )
            try:
                return str(self.longbox.call(self.longbox.table.RunLine, request).rendered)
            except grpc.RpcError as error:
                at_fault = self.fields.get(error_info(error).metadata.get("parameter", ""))
                if at_fault is None:
                    raise
                print(printable(explain(error)))
                self.ask(at_fault)


def main(verb: str) -> None:
    form = Form(Longbox(), verb)
    for field in form.fields.values():
        form.ask(field)
    print(form.send(), end="")


if __name__ == "__main__":
    if len(sys.argv) < 2 or "LONGBOX_TOKEN" not in os.environ:
        sys.exit(__doc__)
    try:
        main(" ".join(sys.argv[1:]))
    except grpc.RpcError as error:
        sys.exit(printable(explain(error)))
    except (EOFError, KeyboardInterrupt):
        sys.exit("The form was left unfinished, and nothing was done.")
