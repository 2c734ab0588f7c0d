"""refasp shell"""

import os
import re
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from refasp.api.domains import Domain, load_domain
from refasp.api.evaluation import FormEvaluator, value_text
from refasp.api.explanation import Explainer
from refasp.api.forms import Words
from refasp.api.logics import Logic, as_problem
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.evaluation import Reporter
from refasp.cli.render.explanation import report_form
from refasp.cli.render.objects import scene_lines, target_text
from refasp.cli.render.terminal import Status, flush, report, say, table
from refasp.support import files
from refasp.support.errors import InputError, RefaspError, suggestion
from refasp.support.names import shown

EXAMPLE = "shell kitchen"

_COMMANDS = {
    ":explain": ("FORM", "why it is or is not in Z, and the nearest forms that are"),
    ":target": ("A,B", "change the target to these objects, pairs (a,b) or scenes"),
    ":where": ("FORMULA", "change it to the points of which this formula is true"),
    ":objects": ("", "the objects, their properties and relations"),
    ":help": ("", "this list"),
    ":quit": ("", "leave, as Ctrl-D does"),
}
# A preview is made at each key, so it must not hold up the typing.
_PREVIEW_SECONDS = 0.3


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_logic(parser)
    options.add_format(parser)
    options.add_search_limit(parser)


def run(arguments: Namespace) -> Status:
    if arguments.domain == files.STDIN:
        raise InputError("the shell reads forms from standard input", "put the domain in a file")
    domain = domain_options.domain(arguments, require_target=False)
    shell = _Shell(domain, options.logic(arguments), arguments.format, arguments.search_limit)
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
    def __init__(self, domain: Domain, logic: Logic, notation: str, seconds: float) -> None:
        self._logic = logic
        self._notation = notation
        self._seconds = seconds
        self._words = Words(domain, logic)
        self._use(domain)

    def obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command not in _COMMANDS and line.startswith(":"):
            remedy = suggestion(command, _COMMANDS, "see :help")
            raise InputError(f"there is no command {shown(command)}", remedy)
        if command in _COMMANDS and (argument := _COMMANDS[command][0]) and not rest.strip():
            raise InputError(f"{command} needs an argument", f"write {command} {argument}")
        if command == ":explain":
            self._explain(rest)
        elif command == ":target":
            self._aim(target=domain_options.point_names([rest]))
        elif command == ":where":
            self._aim(target_formula=rest)
        elif command == ":objects":
            say(*scene_lines(self._domain, self._words))
        elif command == ":help":
            rows = [(f"{name} {argument}", text) for name, (argument, text) in _COMMANDS.items()]
            say(*table([("FORM", "evaluate it, in any notation"), *rows], "<"))
        elif line:
            Reporter(self._evaluator).report(self._evaluator.evaluate(line))

    def preview(self, line: str) -> str:
        """The value of what has been typed so far, with its open parentheses closed."""
        closed = line.removeprefix(":explain") + ")" * (line.count("(") - line.count(")"))
        evaluator = self._previewer
        try:
            with warnings.catch_warnings(action="ignore"):
                result = evaluator.verdicts(closed)
        except RefaspError:
            return f"{target_text(evaluator.domain)}; type a form, or :help"
        value = value_text(result.value, evaluator.domain, evaluator.arity(result.form))
        if not result.felicitous:
            return f"{value} infelicitous"
        return f"{value} refers" if result.refers else value

    def words(self) -> list[str]:
        return [*self._words.completions(), *_COMMANDS]

    def _use(self, domain: Domain) -> None:
        make = partial(FormEvaluator, domain, logic=self._logic, notation=self._notation)
        self._domain = domain
        self._evaluator = make(search_limit=self._seconds)
        with warnings.catch_warnings(action="ignore"):
            self._previewer = make(search_limit=_PREVIEW_SECONDS)

    def _explain(self, form: str) -> None:
        if not self._domain.has_target:
            raise InputError("there is no target, and so no Z", "set one with :target or :where")
        explainer = Explainer(
            self._domain, logic=self._logic, notation=self._notation, search_limit=self._seconds
        )
        report_form(explainer.form(form), explainer.writer)

    def _aim(self, **target: Any) -> None:
        """A target that is not of the root's kind is refused, and the old one stays."""
        self._use(as_problem(load_domain(self._domain, **target), self._logic).domain)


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
