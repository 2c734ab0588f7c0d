"""Reading a form in whichever notation it is written."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Label, Tree, subforms
from refasp.core.logic.syntax import Declaration, Logic, Mark, Parameter
from refasp.core.notation import json_tree, ranges, spf, syntax
from refasp.core.notation.building import Builder
from refasp.core.notation.infix import InfixReader, missing_quantifier
from refasp.core.notation.syntax import AmbiguityError, FormError, FormSyntaxError
from refasp.core.notation.template_reader import TemplateReader
from refasp.core.notation.templated import Templated
from refasp.core.notation.words import Words
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, caret, warn

# The characters of the ascii notation.
_ASCII = re.compile(rf"(?:{syntax.STRING}|[\w\u0300-\u036f\s()\[\],&|~+^:.-])*+")


class Reader:
    """Reads forms over a domain's words; with no domain, each bare word is a new atom."""

    def __init__(self, domain: Domain | None, logic: Logic = GENX) -> None:
        self._words = Words(domain, logic)
        self._builder = Builder(self._words)
        self._signature = self._builder.signature
        self._infix = InfixReader(self._words, self._builder)
        self._has_templates = any(each.templates.text for each in logic.declarations)
        self._ranges = ranges.Ranges(domain) if domain else None
        self._complaints: dict[tuple[str, str, Label], list[str]] = {}
        self._warned: set[str] = set()

    def read(self, written: str | Sequence[Any], place: Place | None = None) -> Tree:
        """The form as written, from text or from nested lists."""
        try:
            if isinstance(written, str):
                tree = self._from_text(written, place)
            else:
                tree = self._builder.whole(json_tree.from_lists(written, self._builder))
        except FormError as error:
            raise _located(error, str(written) if error.index is not None else "", place) from None
        except RefaspError as error:
            error.place = place
            raise
        for message in self._foreign_labels(tree):
            if message not in self._warned:
                self._warned.add(message)
                warn(message, place)
        return tree

    def read_term(self, text: str) -> Tree:
        """A form that a program gave as a clingo term, so that no template applies."""
        try:
            return self._by_grammar(text)
        except FormError as error:
            raise InputError(error.cause, error.remedy) from None

    def _from_text(self, text: str, place: Place | None) -> Tree:
        """JSON, or else the logic's templates, or else the grammar that every logic has."""
        if not text.strip():
            example = "the(red & cube)" if "the" in self._words.shorthands else "red & cube"
            raise FormError("the form is empty", f"write one such as {example}")
        syntax.check_brackets(text)
        attempts = [self._by_json] if text.lstrip().startswith(("[", "{")) else []
        if self._has_templates:
            by_templates = partial(self._by_templates, place=place)
            attempts += [by_templates, self._by_grammar, self._by_templates_and_ascii]
        else:
            attempts.append(self._by_grammar)
        errors: list[FormError] = []
        for attempt in attempts:
            try:
                return attempt(text)
            except FormError as error:
                if isinstance(error, AmbiguityError) and not _ASCII.fullmatch(text):
                    raise
                errors.append(error)
        raise syntax.most_telling(errors)

    def _by_json(self, text: str) -> Tree:
        return self._builder.whole(json_tree.read(text, self._builder))

    def _by_grammar(self, text: str) -> Tree:
        try:
            node = syntax.parse(text)
        except FormSyntaxError as error:
            raise missing_quantifier(text, error.index or 0, self._words) or error from None
        part = spf.read(node, self._builder) if node.data == "spf" else self._infix.read(node)
        return self._builder.whole(part)

    def _by_templates(self, text: str, place: Place | None) -> Tree:
        tree = self._templates.read(text)
        if _ASCII.fullmatch(text):
            with suppress(FormError):
                return self._either(text, tree, self._by_grammar(text), place)
        return tree

    def _by_templates_and_ascii(self, text: str) -> Tree:
        return self._templates_and_ascii.read(text)

    @cached_property
    def _templates(self) -> TemplateReader:
        return TemplateReader(self._words, self._builder)

    @cached_property
    def _templates_and_ascii(self) -> TemplateReader:
        return TemplateReader(self._words, self._builder, allows_ascii=True)

    def _either(self, text: str, by_templates: Tree, as_ascii: Tree, place: Place | None) -> Tree:
        """A template may look like the ascii notation of another form. Ascii must read back."""
        if self._signature.canonical(by_templates) == self._signature.canonical(as_ascii):
            return as_ascii
        if self._signature.sort_of(by_templates) != self._signature.sort_of(as_ascii):
            return min(by_templates, as_ascii, key=self._strangeness)
        show = Templated(self._words).show
        if "".join(show(as_ascii).split()) != "".join(text.split()):
            return by_templates
        warn(f"this is read as ascii; by the logic's templates it is {show(by_templates)}", place)
        return as_ascii

    def _strangeness(self, tree: Tree) -> tuple[bool, bool, bool]:
        """A bare word may be an operator, a relation or a property.

        Go by the domain, or with none prefer the operator. Then go by the root.
        """
        words = {word for node in subforms(tree) for word in node.label}
        hides_operator = self._ranges is None and not words.isdisjoint(self._signature.named)
        is_description = self._signature.has_sort(tree, self._signature.logic.root)
        return any(self._foreign_labels(tree)), hides_operator, not is_description

    def _foreign_labels(self, tree: Tree) -> Iterator[str]:
        """A message for each label that is outside its parameter's range."""
        if self._ranges is None:
            return
        for node, sort, declaration in self._signature.walk(tree):
            key = sort, node.op, node.label
            if key not in self._complaints:
                self._complaints[key] = list(_complaints(self._ranges, declaration, node.label))
            yield from self._complaints[key]


def _complaints(known: ranges.Ranges, declaration: Declaration, label: Label) -> Iterator[str]:
    for parameter, part in known.foreign(declaration, label):
        if ranges.is_unknown(parameter, part, known.domain):
            yield ranges.unknown_word(parameter, part, known.domain)
        elif not _is_cardinality(declaration, parameter):
            yield f"{ranges.out_of_range(declaration, parameter, part)}, so the form is not in Z"


def _is_cardinality(declaration: Declaration, parameter: Parameter) -> bool:
    """One that is past the domain's size is reported as the infelicity that it is."""
    is_card = isinstance(declaration, Mark) and declaration.name == "card"
    return is_card and (parameter.kind, parameter.low, parameter.high) == ("integer", 1, None)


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
