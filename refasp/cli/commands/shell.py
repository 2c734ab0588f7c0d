"""refasp shell"""

import os
import re
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from refasp.api.domains import Domain
from refasp.api.evaluation import FormEvaluator
from refasp.api.explanation import Explainer
from refasp.api.forms import Words
from refasp.api.logics import Logic
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.evaluation import Reporter
from refasp.cli.render.explanation import report_form
from refasp.cli.render.terminal import Status, flush, report, say, table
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
    options.add_logic(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    if arguments.domain == files.STDIN:
        raise InputError("the shell reads forms from standard input", "put the domain in a file")
    domain = domain_options.domain(arguments, require_target=False)
    shell = _Shell(domain, options.logic(arguments), arguments.format)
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
    def __init__(self, domain: Domain, logic: Logic, notation: str) -> None:
        self.domain = domain
        self._logic = logic
        self._notation = notation
        self._words = Words(domain, logic)

    def obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command == ":explain":
            self._explain(rest)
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
            evaluator = self._evaluator()
            Reporter(evaluator).report(evaluator.evaluate(line))

    def preview(self, line: str) -> str:
        """The value of what has been typed so far, with its open parentheses closed."""
        closed = line.removeprefix(":explain") + ")" * (line.count("(") - line.count(")"))
        try:
            with warnings.catch_warnings(action="ignore"):
                result = self._evaluator().verdicts(closed)
        except RefaspError:
            target = f"target {braces(self.domain.target)}" if self.domain.target else "no target"
            return f"{target}; type a form, or :help"
        if not result.felicitous:
            return f"{braces(result.value)} infelicitous"
        return f"{braces(result.value)} {'refers' if result.refers else ''}"

    def words(self) -> list[str]:
        return [*self._words.completions(), *_COMMANDS]

    def _evaluator(self) -> FormEvaluator:
        return FormEvaluator(self.domain, logic=self._logic, notation=self._notation)

    def _explain(self, form: str) -> None:
        if not self.domain.target:
            raise InputError("there is no target, and so no Z", "set one with :target A,B")
        explainer = Explainer(self.domain, logic=self._logic, notation=self._notation)
        report_form(explainer.form(form), explainer.writer)

    def _aim(self, names: str) -> None:
        target = frozenset(normal(name.strip()) for name in names.split(","))
        for name in sorted(target.difference(self.domain.objects)):
            remedy = suggestion(name, self.domain.objects, "see :objects")
            raise InputError(f"{shown(name)} is not an object of this domain", remedy)
        self.domain = replace(
            self.domain, target=target, unlabelled=self.domain.unlabelled - target
        )

    def _row(self, name: str) -> tuple[str, str, str]:
        facts = [self._words.spell(*key) for key in self.domain.properties_of(name)]
        facts += [
            f"{shown(relation)} {shown(end)}" for relation, end in self.domain.edges_from(name)
        ]
        return shown(name), self._role(name), ", ".join(facts)

    def _role(self, name: str) -> str:
        if name in self.domain.target:
            return "target"
        return "unlabelled" if name in self.domain.unlabelled else ""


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
