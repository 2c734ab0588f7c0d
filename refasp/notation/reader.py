"""Reading a form in whichever notation it is written."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from refasp.domain.scene import Domain
from refasp.logic.forms import Tree, subforms
from refasp.logic.vocabulary import is_foreign
from refasp.notation import infix, json_tree, spf, term
from refasp.notation.syntax import FormError, Part, refuse_number
from refasp.notation.words import TERM_WORDS, Words
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, caret, nearest, warn
from refasp.support.names import shown

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_SPF = re.compile(r"\s*\(\s*(?:lambda\s+\$|[^\s()\"]+:<)")
_TERM = re.compile(rf"(?:^|[\s(,])(?:{'|'.join(TERM_WORDS)})\s*\(|\)\s*\.\s*$")
_NOT_A_TERM = re.compile(r"[λ\\ι𝒜¬~!∧&∨|∪+∖:]")


class Reader:
    """Reads forms over a domain's words; with no domain, each bare word is a new atom."""

    def __init__(self, domain: Domain | None) -> None:
        self._words = Words(domain)
        self._warned: set[tuple[Any, ...]] = set()

    def read(self, written: str | Sequence[Any], place: Place | None = None) -> Tree:
        """The form as written, from text or from nested lists."""
        try:
            part = (
                self._parse(written) if isinstance(written, str) else json_tree.from_lists(written)
            )
            refuse_number(part)
        except FormError as error:
            raise _located(error, str(written) if error.index is not None else "", place) from None
        except RefaspError as error:
            error.place = place
            raise
        self._warn_of_foreign_words(part.tree, place)
        return part.tree

    def read_term(self, text: str) -> Tree:
        """A form that can only be a clingo term."""
        try:
            part = term.read(text)
            refuse_number(part)
        except FormError as error:
            raise InputError(error.cause, error.remedy) from None
        return part.tree

    def _parse(self, text: str) -> Part:
        if not text.strip():
            raise FormError("the form is empty", "write one such as the(red & cube)")
        if text.lstrip().startswith(("[", "{")):
            return json_tree.read(text)
        if _SPF.match(text):
            return spf.read(text)
        outside_names = _STRING.sub('""', text)
        if _TERM.search(outside_names) and not _NOT_A_TERM.search(outside_names):
            return term.read(text)
        return infix.read(text, self._words)

    def _warn_of_foreign_words(self, tree: Tree, place: Place | None) -> None:
        domain = self._words.domain
        if domain is None:
            return
        for node in subforms(tree):
            if not is_foreign(node.op, node.label, domain) or node.label in self._warned:
                continue
            self._warned.add(node.label)
            word = ":".join(map(shown, node.label))
            known = domain.properties if node.op == "is" else [(name,) for name in domain.relations]
            meant = nearest(word, (":".join(map(shown, label)) for label in known), cutoff=0.85)
            hint = f"; did you mean {meant}?" if meant else ""
            warn(f"{word} is outside the domain's vocabulary, so it holds of nothing{hint}", place)


def _located(error: FormError, text: str, place: Place | None) -> InputError:
    if error.index is None:
        return InputError(error.cause, error.remedy, place)
    place = place._replace(column=error.index + 1) if place else None
    return InputError(error.cause, error.remedy, place, caret(text, error.index))


def form_lines(path: str) -> Iterator[tuple[str, Place]]:
    """The lines of a file that hold a form."""
    return ((line, place) for line, place in every_line(path) if line)


def every_line(path: str) -> Iterator[tuple[str, Place]]:
    """Each line of a file of forms, less any comment. One that holds no form is empty."""
    name = files.display_name(path)
    for number, line in enumerate(files.read_lines(path), 1):
        yield "" if _is_formless(line.strip()) else line.partition("\t#")[0], Place(name, number)


def _is_formless(line: str) -> bool:
    """Where a command has no form to give, it prints a comment, or JSON with a null tree."""
    if line.startswith("{") and "null" in line:
        with suppress(ValueError, RecursionError):
            return json.loads(line).get("tree", ()) is None
    return not line or line.startswith(("#", "%"))
