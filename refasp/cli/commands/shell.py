"""refasp shell"""

import os
import re
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from refasp.cli.commands.eval import Reporter
from refasp.cli.commands.explain import explain_form
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, flush, report, say, table
from refasp.domain.scene import Domain
from refasp.logic.evaluation import evaluate
from refasp.logic.evaluator import Evaluator
from refasp.logic.membership import Membership
from refasp.notation.reader import Reader
from refasp.notation.words import Words
from refasp.support import files
from refasp.support.errors import InputError, RefaspError, suggestion
from refasp.support.names import braces, normal, shown

EXAMPLE = "shell kitchen"

_COMMANDS = {
    ":explain": ("FORM", "why it is or is not in Z, and the nearest forms that are"),
    ":target": ("A,B", "change the target"),
    ":objects": ("", "the objects, their properties and relations"),
    ":help": ("", "this list"),
    ":quit": ("", "leave, as Ctrl-D does"),
}


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    if arguments.domain == files.STDIN:
        raise InputError("the shell reads forms from standard input", "put the domain in a file")
    shell = _Shell(domain_options.domain(arguments), arguments.format)
    is_typed = sys.stdin.isatty() and sys.stdout.isatty()
    status = Status.YES
    for line in _typed(shell) if is_typed else _piped():
        if line.strip() == ":quit":
            break
        try:
            shell.obey(line.strip())
        except RefaspError as error:
            status = max(status, report(error))
        flush()
    return Status.YES if is_typed else status


class _Shell:
    def __init__(self, domain: Domain, notation: str) -> None:
        self.domain = domain
        self._display = Display(notation, domain)

    def obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command == ":explain":
            z = Membership(self.domain, frozenset())
            explain_form(Reader(self.domain).read(rest), z, None, self._display)
        elif command == ":target":
            self._aim(rest)
        elif command == ":objects":
            say(*table(list(map(self._row, self.domain.objects)), "<"))
        elif command == ":help":
            rows = [(f"{name} {argument}", text) for name, (argument, text) in _COMMANDS.items()]
            say(*table([("FORM", "evaluate it, in any notation"), *rows], "<"))
        elif line.startswith(":"):
            remedy = suggestion(command, _COMMANDS, "see :help")
            raise InputError(f"there is no command {shown(command)}", remedy)
        elif line:
            Reporter(self.domain, self._display).report(Reader(self.domain).read(line))

    def preview(self, line: str) -> str:
        """The value of what has been typed so far, with its open parentheses closed."""
        closed = line.removeprefix(":explain") + ")" * (line.count("(") - line.count(")"))
        try:
            with warnings.catch_warnings(action="ignore"):
                result = evaluate(Reader(self.domain).read(closed), Evaluator(self.domain))
        except RefaspError:
            return f"target {braces(self.domain.target)}; type a form, or :help"
        verdict = "refers" if result.refers else "" if result.felicitous else "infelicitous"
        return f"{braces(result.value)} {verdict}"

    def words(self) -> list[str]:
        spell = Words(self.domain).spell
        functions = ["the", "every", "a", "card", "equal", *map(shown, self.domain.relations)]
        properties = (spell(*key) for key in self.domain.properties)
        return [*properties, "object", *(f"{name}(" for name in functions), *_COMMANDS]

    def _aim(self, names: str) -> None:
        target = frozenset(normal(name.strip()) for name in names.split(","))
        for name in sorted(target.difference(self.domain.objects)):
            remedy = suggestion(name, self.domain.objects, "see :objects")
            raise InputError(f"{shown(name)} is not an object of this domain", remedy)
        self.domain = replace(self.domain, target=target)

    def _row(self, name: str) -> tuple[str, str, str]:
        spell = Words(self.domain).spell
        facts = [spell(*key) for key in self.domain.properties_of(name)]
        facts += [
            f"{shown(relation)} {shown(end)}" for relation, end in self.domain.edges_from(name)
        ]
        return shown(name), "target" * (name in self.domain.target), ", ".join(facts)


def _piped() -> Iterator[str]:
    return (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)


def _typed(shell: _Shell) -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import FileHistory, InMemoryHistory

    path = _history_path()
    session: PromptSession[str] = PromptSession(
        "refasp> ",
        history=FileHistory(path) if path else InMemoryHistory(),
        completer=WordCompleter(shell.words(), pattern=re.compile(r"[\w:.-]+")),
        bottom_toolbar=lambda: shell.preview(session.default_buffer.text),
    )
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _history_path() -> Path | None:
    """None if it cannot be written, and the history then lasts for one run."""
    try:
        folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "refasp")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "history").touch()
    except (OSError, RuntimeError):
        return None
    return folder / "history"
