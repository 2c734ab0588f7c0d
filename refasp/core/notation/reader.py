"""Reading a form in whichever notation it is written."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Label, Tree
from refasp.core.logic.syntax import Declaration, Logic, Parameter
from refasp.core.notation import infix, json_tree, spf, term
from refasp.core.notation.building import Builder
from refasp.core.notation.ranges import is_unknown, out_of_range
from refasp.core.notation.syntax import AmbiguityError, FormError, FormSyntaxError
from refasp.core.notation.templated import Templated
from refasp.core.notation.words import STRING, TERM_WORDS, Words
from refasp.core.problem import Problem
from refasp.readings.evaluator.membership import Membership
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, caret, nearest, warn
from refasp.support.names import shown

if TYPE_CHECKING:
    from refasp.core.notation.template_reader import TemplateReader

_STRING = re.compile(STRING)
_JSON = re.compile(r'\s*[\[{]\s*"')
_CALL = re.compile(r"\w\([^)]*\)")
_SPF = re.compile(r"\s*\(\s*(?:lambda\s+\$|[^\s()\"]+:<)")
_GENX_TERM = re.compile(rf"(?:^|[\s(,])(?:{'|'.join(TERM_WORDS)})\s*\(|\)\s*\.\s*$")
_NOT_A_TERM = re.compile(r"[λ\\ι𝒜¬~!∧&∨|∪+∖:\[^]")
_TERM = re.compile(r"[\w\s(),\"'-]*\.?\s*", re.ASCII)
_ASCII = re.compile(r"[\w\u0300-\u036f\s()\[\],&|~+^:.\"-]*")


class Reader:
    """Reads forms over a domain's words; with no domain, each bare word is a new atom."""

    def __init__(self, domain: Domain | None, logic: Logic = GENX) -> None:
        self._words = Words(domain, logic)
        self._builder = Builder(logic)
        self._is_genx = logic == GENX
        self._has_templates = any(each.templates.text for each in logic.declarations)
        self._language = Membership(Problem(domain, logic)) if domain else None
        self._checked: set[tuple[str, str, Label]] = set()
        self._warned: set[str] = set()

    def read(self, written: str | Sequence[Any], place: Place | None = None) -> Tree:
        """The form as written, from text or from nested lists."""
        try:
            if isinstance(written, str):
                tree = self._parse(written, place)
            else:
                tree = self._builder.whole(json_tree.from_lists(written, self._builder))
        except FormError as error:
            raise _located(error, str(written) if error.index is not None else "", place) from None
        except RefaspError as error:
            error.place = place
            raise
        if self._language:
            self._warn_of_foreign_labels(tree, self._language, place)
        return tree

    def read_term(self, text: str) -> Tree:
        """A form that can only be a clingo term."""
        try:
            return self._term(text)
        except FormError as error:
            raise InputError(error.cause, error.remedy) from None

    # ---- Which notation ----

    def _parse(self, text: str, place: Place | None) -> Tree:
        if not text.strip():
            example = "the(red & cube)" if "the" in self._words.shorthands else "red & cube"
            raise FormError("the form is empty", f"write one such as {example}")
        if _SPF.match(text):
            return self._builder.whole(spf.read(text, self._builder))
        signs = _STRING.sub('""', text)
        try:
            if text.lstrip().startswith(("[", "{")):
                return self._builder.whole(json_tree.read(text, self._builder))
            if self._may_be_term(signs):
                return self._term_unless_ascii(text)
        except FormError as error:
            try:
                return self._for_people(text, signs, place)
            except FormError as other:
                raise (error if self._is_for_programs(text, signs) else other) from None
        return self._for_people(text, signs, place)

    def _may_be_term(self, signs: str) -> bool:
        if self._is_genx:
            return bool(_GENX_TERM.search(signs) and not _NOT_A_TERM.search(signs))
        return bool(_TERM.fullmatch(signs))

    def _is_for_programs(self, text: str, signs: str) -> bool:
        """Whether text that nothing reads was more likely meant as JSON or as a term."""
        if text.lstrip().startswith(("[", "{")):
            return bool(_JSON.match(text)) or (not self._has_templates and not _CALL.search(signs))
        return self._is_genx or bool(re.search(r"\b(is|neg)\s*\(|\)\s*\.\s*$", signs))

    def _term_unless_ascii(self, text: str) -> Tree:
        """f(red) may have a label in one sort and a child in another, and the root sort wins."""
        tree, signature = self._term(text), self._builder.signature
        if not self._is_genx and not signature.has_sort(tree, signature.logic.root):
            with suppress(FormError):
                if signature.has_sort(other := self._infix(text), signature.logic.root):
                    return other
        return tree

    def _for_people(self, text: str, signs: str, place: Place | None) -> Tree:
        if not self._has_templates:
            return self._infix(text)
        try:
            tree = self._templates.read(text)
        except FormError as error:
            if isinstance(error, AmbiguityError) and not _ASCII.fullmatch(signs):
                raise
            return self._despite_templates(text, error)
        if _ASCII.fullmatch(signs):
            with suppress(FormError):
                return self._either(text, tree, self._infix(text), place)
        return tree

    def _despite_templates(self, text: str, first: FormError) -> Tree:
        try:
            return self._infix(text)
        except FormError as error:
            try:
                return self._templates.read(text, is_lenient=True)
            except FormError as other:
                raise _more_telling(error, _more_telling(first, other)) from None

    def _either(self, text: str, by_templates: Tree, as_ascii: Tree, place: Place | None) -> Tree:
        """A template may look like the ascii notation of another form. Ascii must read back."""
        canonical = self._builder.signature.canonical
        if canonical(by_templates) == canonical(as_ascii):
            return as_ascii
        show = Templated(self._words).show
        if "".join(show(as_ascii).split()) != "".join(text.split()):
            return by_templates
        warn(f"this is read as ascii; by the logic's templates it is {show(by_templates)}", place)
        return as_ascii

    def _term(self, text: str) -> Tree:
        return self._builder.whole(term.read(text, self._builder))

    def _infix(self, text: str) -> Tree:
        return self._builder.whole(infix.read(text, self._words, self._builder))

    @cached_property
    def _templates(self) -> "TemplateReader":
        from refasp.core.notation.template_reader import TemplateReader

        return TemplateReader(self._words, self._builder)

    # ---- Labels ----

    def _warn_of_foreign_labels(
        self, tree: Tree, language: Membership, place: Place | None
    ) -> None:
        for node, sort, declaration in self._builder.signature.walk(tree):
            if not node.label or (sort, node.op, node.label) in self._checked:
                continue
            self._checked.add((sort, node.op, node.label))
            for parameter, part in language.foreign(declaration, node.label):
                # A cardinality past the domain's size is reported as the infelicity that it is.
                if self._is_genx and parameter.kind == "integer":
                    continue
                message = _foreign(language.domain, declaration, parameter, part)
                if message not in self._warned:
                    self._warned.add(message)
                    warn(message, place)


def _foreign(domain: Domain, declaration: Declaration, parameter: Parameter, part: Label) -> str:
    if not is_unknown(parameter, part, domain):
        return f"{out_of_range(declaration, parameter, part)}, so the form is not in Z"
    word = ":".join(map(shown, part))
    relations = [(name,) for name in domain.relations]
    known = relations if parameter.kind == "relation" else domain.properties
    meant = nearest(word, (":".join(map(shown, label)) for label in known), cutoff=0.85)
    hint = f"; did you mean {meant}?" if meant else ""
    return f"{word} is outside the domain's vocabulary, so it holds of nothing{hint}"


def _more_telling(first: FormError, second: FormError) -> FormError:
    """One that understood the text, or else the one that got further. A tie goes to the first."""
    return max(first, second, key=lambda e: (not isinstance(e, FormSyntaxError), e.index or 0))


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
