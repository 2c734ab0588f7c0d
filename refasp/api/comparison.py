"""How two logics differ on one domain."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeAlias

from refasp.api.atlas import Atlas, atlas, logic_label
from refasp.api.domains import Domain, DomainLike, as_domain
from refasp.api.forms import FormLike, Writer, as_written, logic_of
from refasp.api.logics import Logic, LogicLike, as_logic, as_problem
from refasp.api.value_writer import ValueWriter
from refasp.core.domain.points import POINT_NOUNS, all_points
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form, in_logic
from refasp.core.logic.vocabulary import removed
from refasp.core.notation.reader import Reader
from refasp.questions.atlas.comparison import ComparedSet as ComparedSet
from refasp.questions.atlas.comparison import NodeReading as NodeReading
from refasp.questions.atlas.comparison import compared, divergence, reading
from refasp.readings.evaluator.membership import Membership
from refasp.report import atlas_plots, figures
from refasp.support import files
from refasp.support.errors import InputError
from refasp.support.limits import SEARCH_SECONDS
from refasp.support.notebook import html_table

# A logic, and what is left out of it.
_Side: TypeAlias = tuple[Logic, frozenset[str]]
_Readings: TypeAlias = tuple[NodeReading | None, NodeReading | None]


@dataclass(frozen=True)
class LogicComparison:
    """Two atlases side by side. Iterate over it for each set that either names, simplest first.

    Unless it is `complete`, a set with no form in one logic may have one beyond the bound.

    Attributes
    ----------
    labels : pair of str
        What the two logics are called.
    atlases : pair of Atlas
    entries : tuple of ComparedSet
        Each has a `value`, and `forms` and `complexities`, which are pairs with None for no form.
    """

    labels: tuple[str, str]
    atlases: tuple[Atlas, Atlas] = field(repr=False)
    entries: tuple[ComparedSet, ...] = field(repr=False)

    def __iter__(self) -> Iterator[ComparedSet]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def complete(self) -> bool:
        return all(each.complete for each in self.atlases)

    @property
    def only_first(self) -> list[ComparedSet]:
        """The sets that the first logic names and the second does not, simplest first."""
        return [each for each in self if each.forms[1] is None]

    @property
    def only_second(self) -> list[ComparedSet]:
        return [each for each in self if each.forms[0] is None]

    @property
    def shorter_in_first(self) -> list[ComparedSet]:
        """The sets that both name and the first more briefly, greatest gap first."""
        return _by_gap(each for each in self if (each.gap or 0) > 0)

    @property
    def shorter_in_second(self) -> list[ComparedSet]:
        return _by_gap(each for each in self if (each.gap or 0) < 0)

    def records(self) -> list[dict[str, Any]]:
        """A row for each set, as `pandas.DataFrame` takes them. Forms are in text notation."""
        return list(self._records(self._values.plain))

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw one logic's complexities against the other's, in a .png, .svg or .pdf file."""
        pairs = (each.complexities for each in self)
        title = "all nameable sets" if self.complete else "sets within the bound"
        atlas_plots.scatter(os.fspath(path), pairs, self.labels, title)

    @property
    def _values(self) -> ValueWriter:
        return ValueWriter(self.atlases[0].domain, self.atlases[0].arity)

    def _records(self, write: Callable[[frozenset[Point]], Any]) -> Iterator[dict[str, Any]]:
        domain = self.atlases[0].domain
        first, second = (Writer("text", domain, logic=each.logic).show for each in self.atlases)
        for each in self:
            yield {
                "value": write(each.value),
                "first_complexity": each.complexities[0],
                "second_complexity": each.complexities[1],
                "first_form": each.forms[0] and first(each.forms[0]),
                "second_form": each.forms[1] and second(each.forms[1]),
            }

    def _repr_html_(self) -> str:
        header = ("set", *self.labels, *(f"form in {label}" for label in self.labels))
        rows = ([cell or "" for cell in x.values()] for x in self._records(self._values.text))
        return html_table(header, rows)


@dataclass(frozen=True)
class FormComparison:
    """One form in two logics.

    A reading has a `value` and says if it is `felicitous`. It is None if the logic lacks the node.

    Attributes
    ----------
    labels : pair of str
        What the two logics are called.
    logic : Logic
        The one in whose notation the form was read.
    form, readings
        The whole form, in canonical form, and what each logic makes of it.
    node, node_readings
        The first subform that they read differently, with children before their parent, and
        what each makes of that. None if they agree at every node.
    """

    labels: tuple[str, str]
    logic: Logic
    form: Form
    readings: _Readings
    node: Form | None = None
    node_readings: _Readings | None = None
    domain: Domain = field(kw_only=True, repr=False)


def compare_logics(
    domain: DomainLike,
    logic: LogicLike | Sequence[LogicLike] = None,
    other: LogicLike = None,
    *,
    max_complexity: int | None = None,
    without: str | Iterable[str] = (),
    objects: bool = False,
    plot: str | os.PathLike[str] | None = None,
    search_limit: float = SEARCH_SECONDS,
) -> LogicComparison:
    """The sets that either of two logics can name in a domain, with a shortest form in each.

    Parameters
    ----------
    domain : Domain, or anything that `load_domain` takes
        It needs no target.
    logic, other : Logic, name or path
        The two logics. `logic` may also be the pair.
    without : names, optional
        Given one logic, or the same twice, it is compared with itself without these operators.
        Two different logics each lose those that they have.
    max_complexity, objects, search_limit
        As for `atlas`.
    plot : path, optional
        A .png, .svg or .pdf file to draw the complexities in, one against the other.

    Returns
    -------
    LogicComparison

    Raises
    ------
    InputError
        If the roots of the two logics hold different things, such as objects and pairs.
    LimitError
        If the domain is too wide for an atlas in either logic.

    Examples
    --------
    >>> found = compare_logics("cubes", "alc", "el")
    >>> len(found), len(found.only_first), len(found.only_second)
    (8, 2, 0)
    >>> widest = compare_logics("kitchen", "genx", "natural").shorter_in_second[0]
    >>> sorted(widest.value), widest.complexities
    (['cup2', 'shelf', 'table'], (5, 3))
    """
    if plot is not None:
        figures.check_path(os.fspath(plot))
    with files.writing(plot):
        sides = _sides(logic, other, without)
        _check_same_points(*(each for each, _ in sides))
        scene = as_domain(domain, require_target=False)
        survey = partial(atlas, scene, max_complexity, objects=objects, search_limit=search_limit)
        first, second = (survey(logic=each, without=names) for each, names in sides)
        entries = compared(first, second, all_points(scene, first.arity))
        found = LogicComparison(_labels(sides), (first, second), entries)
        if plot is not None:
            found.plot(plot)
    return found


def compare_form(
    domain: DomainLike,
    form: FormLike,
    logic: LogicLike | Sequence[LogicLike] = None,
    other: LogicLike = None,
    *,
    without: str | Iterable[str] = (),
) -> FormComparison:
    """The first node at which a form's value or felicity differs between two logics.

    Parameters
    ----------
    domain, logic, other, without
        As for `compare_logics`.
    form : Form, text or tree
        It is read in the first logic, or failing that in the second.

    Returns
    -------
    FormComparison

    Raises
    ------
    InputError
        If the form is of neither logic.

    Examples
    --------
    >>> found = compare_form("cubes", "the(red) - the(blue)", "genx", "natural")
    >>> found.node.op, [each.felicitous for each in found.node_readings]
    ('the', [True, False])
    """
    sides = _sides(logic_of(None, form) if logic is None else logic, other, without)
    scene = as_domain(domain, require_target=False)
    first, second = (Membership(as_problem(scene, *each, require_target=False)) for each in sides)
    written, read_in = _read(form, first, second)
    readings = reading(written, first), reading(written, second)
    if not any(readings):
        raise InputError("this is a form of neither logic", "use only operators that one has")
    known = in_logic(written, read_in, scene)
    whole = FormComparison(_labels(sides), read_in, known, readings, domain=scene)
    if found := divergence(written, first, second):
        node = in_logic(found.node, read_in, scene)
        return replace(whole, node=node, node_readings=found.readings)
    return whole


def _check_same_points(*logics: Logic) -> None:
    first, second = (POINT_NOUNS[each.arities[each.root]] for each in logics)
    if first != second:
        cause = f"{logics[0].name} names sets of {first}s, but {logics[1].name} sets of {second}s"
        raise InputError(cause, "compare two logics whose roots hold the same kind of value")


def _read(form: FormLike, first: Membership, second: Membership) -> tuple[Form, Logic]:
    try:
        return _read_in(form, first)
    except InputError:
        with suppress(InputError):
            return _read_in(form, second)
        raise


def _read_in(form: FormLike, language: Membership) -> tuple[Form, Logic]:
    """Without sg and plu, which bear on neither value nor felicity."""
    written = as_written(form, Reader(language.domain, language.logic))
    return language.evaluator.signature.canonical(written), language.logic


def _sides(
    logic: LogicLike | Sequence[LogicLike], other: LogicLike, without: str | Iterable[str]
) -> tuple[_Side, _Side]:
    is_several = isinstance(logic, Sequence) and not isinstance(logic, str)
    given: list[Any] = list(logic) if is_several else [logic]  # type: ignore[arg-type]
    logics = [as_logic(each) for each in (given or [None]) + ([] if other is None else [other])]
    words = without.split(",") if isinstance(without, str) else without
    names = frozenset(word.strip() for word in words) - {""}
    if len(logics) > 2 or (len(logics) == 1 and not names):
        raise InputError(
            "a comparison takes two logics", "give two, or one and some operators to leave out"
        )
    first, second = logics[0], logics[-1]
    if first == second:
        return (first, frozenset()), (second, removed(names, second))
    lost = _removable(names, first)
    return (first, lost), (second, _removable(names, second) | removed(names - lost, second))


def _removable(names: frozenset[str], logic: Logic) -> frozenset[str]:
    found: set[str] = set()
    for name in names:
        with suppress(InputError):
            found |= removed([name], logic)
    return frozenset(found)


def _labels(sides: tuple[_Side, _Side]) -> tuple[str, str]:
    first, second = (logic_label(*each) for each in sides)
    return (f"{first} (first)", f"{second} (second)") if first == second else (first, second)


def _by_gap(entries: Iterable[ComparedSet]) -> list[ComparedSet]:
    return sorted(entries, key=lambda each: -abs(each.gap or 0))
