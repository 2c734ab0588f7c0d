"""What forms mean in every domain: entailment, equivalence and simplification."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypedDict, Unpack

from refasp.api.domains import Domain, DomainLike, convert_domain
from refasp.api.evaluation import scope_notes
from refasp.api.forms import FormLike
from refasp.api.logics import GENX, Logic, LogicLike, as_logic, as_problem
from refasp.core.logic.forms import E, Form, canonical, type_of
from refasp.core.logic.signature import Signature
from refasp.core.notation.reader import Reader
from refasp.support import deadline
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import SEARCH_SECONDS
from refasp.support.names import shown
from refasp.support.notebook import html_table
from refasp.support.progress import note
from refasp.support.quantities import check_whole, plural

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Entailment:
    """`holds` is True, False, or None if that is unknown. It is also this object's truth value.

    If it is False, the target of `countermodel` is in the value of `premise` and not in that of
    `conclusion`. If it is None, `reason` says how far a countermodel was sought.
    """

    holds: bool | None
    countermodel: Domain | None = None
    premise: Form | None = None
    conclusion: Form | None = None
    reason: str | None = None

    def __bool__(self) -> bool:
        if self.holds is None:
            raise LimitError(f"the answer is unknown: {self.reason}", "look at `holds`")
        return self.holds

    def _repr_html_(self) -> str:
        if self.countermodel:
            facts = convert_domain(self.countermodel, "lp").splitlines()
            return html_table(["countermodel"], ([line] for line in facts), "no")
        return html_table((), (), "yes" if self.holds else f"unknown: {self.reason}")


@dataclass(frozen=True)
class Simplification:
    """`minimal` is None for a normal form, and False if the search stopped before a proof."""

    form: Form
    minimal: bool | None = None

    def _repr_latex_(self) -> str | None:
        return self.form._repr_latex_()


class _Options(TypedDict, total=False):
    domain: DomainLike | None
    logic: LogicLike
    single_valued: bool
    given: FilePath | Iterable[tuple[FormLike, FormLike]] | None
    max_objects: int | None
    countermodel: FilePath | None
    search_limit: float


def entails(a: FormLike, b: FormLike, **options: Unpack[_Options]) -> Entailment:
    """Whether the value of `a` lies within that of `b` in every domain. Felicity plays no part.

    Yes is said only by a decision procedure: sympy where the operators' sets are Boolean, and a
    tableau where they are modal. Otherwise clingo seeks a countermodel, smallest first.

    Parameters
    ----------
    a, b : Form, str or tree
        With no domain, each bare word is an atom of its own.
    domain : Domain, optional
        Ask only of this one.
    logic : Logic, or anything that `load_logic` takes
    single_valued : bool
        Only domains where no object has two values of an attribute.
    given : path, or iterable of pairs of forms, optional
        Only domains where these inclusions hold. A file has `A <= B` on each line.
    max_objects : int, optional
        The largest countermodel to seek: 6, or up to 12 if the forms have larger numbers.
    countermodel : path, optional
        Write it here as ASP, if there is one.
    search_limit : float
        In seconds.

    Returns
    -------
    Entailment

    Raises
    ------
    LimitError
        If the time runs out before anything is known.

    Examples
    --------
    >>> entails("on(a(red & cube))", "on(a(red))").holds
    True
    >>> len(entails("some[on](red)", "atleast[2, on](red)", logic="alcq").countermodel.objects)
    1
    >>> entails("atleast[3, on](red)", "atleast[2, on](red)", logic="alcq").reason
    'no countermodel: none up to 6 objects'
    """
    return _compare(a, b, both_ways=False, **options)


def equivalent(a: FormLike, b: FormLike, **options: Unpack[_Options]) -> Entailment:
    """Whether `a` and `b` have one value in every domain. The keywords are those of `entails`.

    >>> equivalent("every(object) - the(red)", "the(~red)").holds
    True
    >>> equivalent("cat", "cat & pet", given=[("cat", "pet")]).holds
    True
    """
    return _compare(a, b, both_ways=True, **options)


def simplify(
    form: FormLike,
    *,
    to: Literal["minimal", "cnf", "dnf"] = "minimal",
    single_valued: bool = False,
    search_limit: float = SEARCH_SECONDS,
) -> Simplification:
    """A form of genx with the same value in every domain: as short as can be, or in normal form.

    Parameters
    ----------
    form : Form, str or tree
    to : {"minimal", "cnf", "dnf"}
        A normal form may be exponentially long.
    single_valued : bool
        For "minimal": only domains where no object has two values of an attribute.
    search_limit : float
        In seconds. At the limit, "minimal" gives the best so far, and says that it is unproved.

    Returns
    -------
    Simplification

    Examples
    --------
    >>> simplify("the((red & cube) | (red & ~cube))").form.tree
    ['the', ['is', 'red', 'red']]
    """
    from refasp.questions.claims.propositional import normal_form
    from refasp.questions.claims.translation import translate

    given = form if isinstance(form, Form) else canonical(Reader(None).read(form))
    if to not in ("minimal", "cnf", "dnf"):
        raise InputError(f"there is no form {to!r}", "choose minimal, cnf or dnf")
    if single_valued and to != "minimal":
        raise InputError("--single-valued is for --to minimal", "leave it out")
    minimal = None
    if to == "minimal":
        predicate, minimal = _minimised(given, single_valued, search_limit)
    else:
        predicate = deadline.call(lambda: normal_form(translate(given), to), search_limit)
    return Simplification(Form("the", [predicate]) if type_of(given) == E else predicate, minimal)


def _minimised(form: Form, single_valued: bool, seconds: float) -> tuple[Form, bool]:
    from refasp.questions.claims.minimal import Minimiser

    minimiser = Minimiser(form, single_valued)
    found = [minimiser.best]
    try:
        found.extend(deadline.stream(minimiser.improvements, seconds))
    except deadline.DeadlineError as error:
        note(f"{error.cause}, so this form is equivalent but not proved minimal; {error.remedy}")
        return found[-1], False
    return found[-1], True


def _compare(
    a: FormLike,
    b: FormLike,
    both_ways: bool,
    domain: DomainLike | None = None,
    logic: LogicLike = None,
    single_valued: bool = False,
    given: FilePath | Iterable[tuple[FormLike, FormLike]] | None = None,
    max_objects: int | None = None,
    countermodel: FilePath | None = None,
    search_limit: float = SEARCH_SECONDS,
) -> Entailment:
    from refasp.questions.claims.countermodels import Inclusion, Question
    from refasp.questions.claims.verdict import Verdict, in_domain, verdicts

    check_whole("max_objects", max_objects, 1)
    loaded = as_logic(logic)
    scene = None if domain is None else as_problem(domain, loaded, require_target=False).domain
    if scene and single_valued:
        _check_single_valued(scene)
    asked, *axioms = (Inclusion(*pair) for pair in _read([(a, b)], given, scene, loaded))
    for remark in scope_notes(*asked, logic=loaded):
        note(f"note: {remark}")
    doubted = [asked, Inclusion(*asked[::-1])] if both_ways else [asked]
    question = Question(doubted, axioms, loaded, single_valued)

    def search() -> Iterable[Verdict]:
        return [in_domain(question, scene)] if scene else verdicts(question, max_objects)

    known = [Verdict(None)]
    try:
        known.extend(deadline.stream(search, search_limit))
    except deadline.DeadlineError as error:
        if len(known) == 1:
            raise
        note(f"{error.cause}; {error.remedy}")
    holds, model, broken, searched = known[-1]
    _write(model, countermodel)
    if holds is None:
        sample = ", on a sample of each measure's values" if question.mentions().measures else ""
        return Entailment(
            None, reason=f"no countermodel: none up to {plural(searched, 'object')}{sample}"
        )
    return Entailment(holds, model, *(broken or ()))


def _read(
    pairs: list[tuple[FormLike, FormLike]],
    given: FilePath | Iterable[tuple[FormLike, FormLike]] | None,
    domain: Domain | None,
    logic: Logic,
) -> list[list[Form]]:
    from refasp.questions.claims.axioms import read_axioms

    reader, signature = Reader(domain, logic), Signature(logic)
    is_file = isinstance(given, str | os.PathLike)
    listed = [*pairs, *(() if is_file or given is None else given)]  # type: ignore[misc]
    trees = [[x if isinstance(x, Form) else reader.read(x) for x in pair] for pair in listed]
    if isinstance(given, str | os.PathLike):
        trees += map(list, read_axioms(os.fspath(given), reader))
    forms = [[signature.canonical(tree) for tree in pair] for pair in trees]
    if logic == GENX:
        from refasp.questions.claims.entailment import check_types

        check_types(*forms[0])
    return forms


def _check_single_valued(domain: Domain) -> None:
    for name in domain.objects:
        attributes = [attribute for attribute, _ in domain.properties_of(name)]
        if len(set(attributes)) < len(attributes):
            repeated = max(attributes, key=attributes.count)
            cause = f"{shown(name)} has several values of {shown(repeated)}"
            raise InputError(cause, "leave out --single-valued")


def _write(model: Domain | None, path: FilePath | None) -> None:
    if model and path is not None:
        convert_domain(model, "lp", output=path)
    elif path is not None:
        note(f"there is no countermodel, so {os.fspath(path)} was not written")
