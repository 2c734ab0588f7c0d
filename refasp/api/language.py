"""English: saying a form, and reading a sentence."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from refasp.api.domains import Domain, DomainLike, FilePath
from refasp.api.forms import FormLike, logic_of
from refasp.api.logics import LogicLike, as_problem
from refasp.core.domain.points import point_text, sorted_points, value_text
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form, Node, in_logic
from refasp.core.notation.reader import Reader, every_line
from refasp.readings.evaluator.evaluation import evaluate
from refasp.support import files, notebook
from refasp.support.errors import InputError, Place, RefaspError, warn
from refasp.support.progress import note

if TYPE_CHECKING:
    from refasp.language.parser import ParserModel, Reading

SHIPPED_MODEL = "parser"


@dataclass(frozen=True)
class EnglishReading:
    """One thing that a sentence may mean.

    `form` is canonical. `written` is the same form with the number of its nouns, as sg and plu,
    and `agrees` judges those.
    `refers` is None in a domain with no target. The `guesses` say which words were mended, taken
    loosely or passed over, and where the form says less than the sentence.
    """

    form: Form
    written: Node
    value: frozenset[Point]
    felicitous: bool
    agrees: bool
    refers: bool | None
    probability: float
    guesses: tuple[str, ...]


@dataclass(frozen=True)
class EnglishParse:
    """The `readings` of a sentence, the likeliest first. It is true if there are any.

    If there are none, `failure` says why, and `unknown` has the words that were not understood.
    `notes` are for whoever relies on the best reading: its guesses, and then `ambiguities`,
    which name each other reading that has another value.
    """

    text: str
    readings: tuple[EnglishReading, ...] = ()
    unknown: tuple[str, ...] = ()
    failure: str | None = None
    ambiguities: tuple[str, ...] = ()

    @property
    def best(self) -> EnglishReading | None:
        return self.readings[0] if self.readings else None

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.best.guesses, *self.ambiguities) if self.best else ()

    def __bool__(self) -> bool:
        return bool(self.readings)

    def _repr_html_(self) -> str:
        rows = (
            (
                str(each.form),
                ", ".join(map(point_text, sorted_points(each.value))),
                f"{each.probability:.2f}",
                "; ".join(each.guesses),
            )
            for each in self.readings
        )
        caption = f"{self.text}: no parse: {self.failure}" if self.failure else self.text
        return notebook.html_table(("form", "value", "probability", "guesses"), rows, caption)


class Saying(NamedTuple):
    """A form and its English. A line of a file may hold no form, or one with an `error`."""

    form: Form | None = None
    text: str | None = None
    error: RefaspError | None = None


def say(domain: DomainLike, form: FormLike, *, logic: LogicLike = None) -> str:
    """A form in English: a noun phrase for a description, and a verb phrase for a predicate.

    The sentence keeps the form's value, but not its shape. The scene decides number.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        It needs no target. Its lexicon may say how its names are spoken.
    form : Form, str or tree
    logic : Logic, name or path, optional
        An operator is said by its `english` option, or else by the shape of its formula.

    Returns
    -------
    str

    Raises
    ------
    InputError
        If the form is not one of the logic's, or has an operator that English can say only by an
        `english` option, and that has none.

    Examples
    --------
    >>> say("toys", "every(~(brown | blue))")
    'everything that is neither blue nor brown'
    """
    return str(Speaker(domain, logic=logic_of(logic, form)).say(form).text)


def parse_english(
    domain: DomainLike,
    sentence: str,
    *,
    logic: LogicLike = None,
    referring: bool = False,
    lexicons: FilePath | Iterable[FilePath] = (),
    model: FilePath = SHIPPED_MODEL,
) -> EnglishParse:
    """The forms that an English description may mean, the likeliest first.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        It needs a target only for `referring`.
    sentence : str
    logic : Logic, name or path, optional
        The logic of the readings. A sentence that it cannot express has none.
    referring : bool, default False
        Keep only the readings that refer. Otherwise the target plays no part in finding or
        ranking them, so a wrong description comes out as wrong.
    lexicons : path, or iterable of paths, optional
        Files of further words.
    model : str or path, optional
        A trained parser, in place of the shipped one.

    Returns
    -------
    EnglishParse
        A sentence that is not understood is no error: it has a `failure`, and no readings.

    Raises
    ------
    InputError
        If the sentence has no words, or a lexicon or the model is malformed.
    LimitError
        If it is over 100 words long, or can be read in too many ways.

    Examples
    --------
    >>> result = parse_english("cubes", "the red cubbe")
    >>> sorted(result.best.value), result.notes
    (['o1'], ('took "cubbe" for "cube"',))
    >>> parse_english("cubes", "the shiny cube").failure
    'unknown word "shiny"'
    """
    listener = Listener(domain, logic=logic, referring=referring, lexicons=lexicons, model=model)
    return listener.parse(sentence)


class Speaker:
    """`say`, for many forms about one domain."""

    def __init__(self, domain: DomainLike, *, logic: LogicLike = None) -> None:
        from refasp.language.realiser import Realiser

        problem = as_problem(domain, logic, require_target=False)
        self.domain, self.logic = problem.domain, problem.logic
        self._reader = Reader(self.domain, self.logic)
        self._realiser = Realiser(self.domain, self.logic)
        self._told: set[str] = set()

    def say(self, form: FormLike, place: Place | None = None) -> Saying:
        written = form if isinstance(form, Form) else self._reader.read(form, place)
        canonical = self._realiser.signature.canonical(written)
        text = self._realiser.say(canonical)
        for guess in self._realiser.guesses(canonical):
            if guess not in self._told:
                self._told.add(guess)
                note(f"note: {guess}")
        return Saying(in_logic(canonical, self.logic, self.domain), text)

    def say_lines(self, path: str) -> Iterator[Saying]:
        """One saying for each line of a file, whatever the line holds."""
        lines = list(every_line(path))
        for line, place in lines:
            try:
                yield self.say(line, place) if line else Saying()
            except RefaspError as error:
                yield Saying(error=error)
        if not any(line for line, _ in lines):
            warn("the file holds no forms", Place(files.display_name(path)))


class Listener:
    """`parse_english`, for many sentences about one domain."""

    def __init__(
        self,
        domain: DomainLike,
        *,
        logic: LogicLike = None,
        referring: bool = False,
        lexicons: FilePath | Iterable[FilePath] = (),
        model: FilePath = SHIPPED_MODEL,
    ) -> None:
        from refasp.language.parser import Parser

        self.domain: Domain
        problem = as_problem(domain, logic, require_target=referring)
        self.domain, self.logic = problem.domain, problem.logic
        self._parser = Parser(self.domain, self.logic, parser_model(model, lexicons))
        self._referring = referring

    def parse(self, sentence: str) -> EnglishParse:
        if not isinstance(sentence, str):
            raise InputError("the sentence is not text", 'give one such as "the red cube"')
        found = self._parser.parse(sentence, self._referring)
        readings = tuple(self._judged(each) for each in found.readings)
        others = (each for each in readings if each.value != readings[0].value)
        ambiguities = tuple(map(self._ambiguity, others))
        return EnglishParse(sentence, readings, found.unknown, found.failure or None, ambiguities)

    def parse_lines(self, path: str) -> Iterator[tuple[Place, EnglishParse]]:
        """One result for each line of a file. A line that is empty or too long has a failure."""
        name, lines = files.display_name(path), files.read_lines(path)
        if not lines:
            warn("the file holds no sentences", Place(name))
        for number, line in enumerate(lines, 1):
            try:
                result = self.parse(line)
            except RefaspError as error:
                result = EnglishParse(line, failure=error.cause)
            yield Place(name, number), result

    def _judged(self, reading: "Reading") -> EnglishReading:
        verdict = evaluate(reading.written, self._parser.evaluator)
        return EnglishReading(
            form=verdict.form,
            written=reading.written,
            value=verdict.value,
            felicitous=verdict.felicitous,
            agrees=verdict.agrees,
            refers=verdict.refers,
            probability=reading.probability,
            guesses=reading.guesses,
        )

    def _ambiguity(self, other: EnglishReading) -> str:
        value = value_text(other.value, self.domain, self.logic.arities[self.logic.root])
        return f"it may also mean {other.form}, which is {value}"


def parser_model(model: FilePath, lexicons: FilePath | Iterable[FilePath]) -> "ParserModel":
    from refasp.language.parser import load_model

    paths = [lexicons] if isinstance(lexicons, str | os.PathLike) else lexicons
    return load_model(os.fspath(model), [os.fspath(each) for each in paths])
