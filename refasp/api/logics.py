"""Loading a logic, and printing one."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from refasp.api.domains import Domain, DomainLike, as_domain
from refasp.core.domain.points import POINT_NOUNS, all_points
from refasp.core.logic.default import GENX as GENX
from refasp.core.logic.shipped import DEFAULT, shipped_logics
from refasp.core.logic.source import reading
from refasp.core.logic.source.letters import HOLDINGS
from refasp.core.logic.source.printing import format_version, logic_text
from refasp.core.logic.source.text import HEADER
from refasp.core.logic.syntax import Logic as Logic
from refasp.core.logic.vocabulary import check_words, removed, restricted
from refasp.core.problem import Problem as Problem
from refasp.support import files
from refasp.support.errors import InputError, Place, suggestion
from refasp.support.wording import option

# Every function takes a logic, anything that `load_logic` makes one of, or None for genx.
LogicLike: TypeAlias = Logic | str | os.PathLike[str] | None


def load_logic(source: str | os.PathLike[str] = DEFAULT, *, text: str | None = None) -> Logic:
    """Read and check a logic.

    Parameters
    ----------
    source : str or path
        The name of a shipped logic, or a file. A file with such a name needs `./` before it.
    text : str, optional
        The statements themselves, in place of a file.

    Returns
    -------
    Logic
        For the `logic=` of any other function.

    Raises
    ------
    InputError
        With the place, the cause and the remedy, if the logic is malformed.
    LimitError
        If it is too long, nests too deep or binds too many variables.

    Examples
    --------
    >>> load_logic("el")
    <Logic el: top, is, and, some>
    >>> load_logic(text="extends el. op self[R: relation] : c = { x | R(x,x) }.")
    <Logic <logic>: top, is, and, some, self>
    """
    if text is None and isinstance(source, str) and source in shipped_logics():
        return reading.shipped(source)
    path = os.fspath(source)
    if text is None and path != files.STDIN and not os.path.exists(path):
        names = list(shipped_logics())
        remedy = suggestion(path, names, f"give a file, or one of {', '.join(names)}")
        raise InputError("there is no such logic", remedy, Place(path))
    logic = reading.read(path) if text is None else reading.from_text(text)
    # A copy of genx that extends nothing is still genx.
    as_genx = replace(logic, has_genx_notation=True)
    return as_genx if as_genx == GENX else logic


def format_logic(logic: LogicLike = None, *, to: str = "logic", without: Iterable[str] = ()) -> str:
    """A logic as a file that extends nothing, or with `to="lp"` as a program for plain clingo.

    Run with a domain file and `-c m=N`, the program has one answer set for each form of Z_N.

    >>> print(format_logic("boolean", without=["or", "isnt"]))
    % refasp logic, format version 1
    sort c.
    root c.
    <BLANKLINE>
    op is[P: property] : c = P.
    op and(c...) : c = intersection cost 0 text " ∧ " latex " \\land ".
    <BLANKLINE>
    """
    loaded = as_logic(logic)
    names = removed(without, loaded)
    if to == "lp":
        from refasp.readings.asp.models.standalone import standalone

        return standalone(loaded, names)
    if to != "logic":
        raise InputError(f"there is no format {to!r}", "choose logic or lp")
    left = restricted(loaded, names)
    return HEADER.format(format_version(left)) + logic_text(left)


def list_logics() -> dict[str, str]:
    """The names of the shipped logics, each with a line that says what it is.

    >>> list(list_logics())[:4]
    ['alc', 'alcd', 'alci', 'alcq']
    """
    # Each file opens with a comment: its name, a colon, and a sentence.
    lines = {
        name: path.read_text("utf-8").partition("\n")[0] for name, path in shipped_logics().items()
    }
    return {name: line.partition(": ")[2] for name, line in lines.items()}


def as_logic(logic: LogicLike) -> Logic:
    if logic is None:
        return GENX
    return logic if isinstance(logic, Logic) else load_logic(logic)


def as_problem(
    domain: DomainLike,
    logic: LogicLike,
    without: str | Iterable[str] = (),
    *,
    require_target: bool = True,
) -> Problem:
    loaded = as_logic(logic)
    names = removed(without, loaded)
    scene = as_domain(domain, require_target=require_target)
    check_words(loaded, scene)
    return Problem(_aimed_at_root(scene, loaded, require_target), loaded, names)


def _aimed_at_root(domain: Domain, logic: Logic, require_target: bool) -> Domain:
    """The domain, with a target of the root's kind. One that is not needed may be of any."""
    arity = logic.arities[logic.root]
    if domain.target_arity == arity:
        return domain
    if not require_target:
        unlabelled = all_points(domain, arity) if arity == 0 else ()
        return replace(
            domain, target=frozenset(), unlabelled=frozenset(unlabelled), target_arity=arity
        )
    cause = (
        f"the target is a set of {POINT_NOUNS[domain.target_arity]}s, "
        f"but the root of {logic.name} holds {HOLDINGS[arity]}"
    )
    free = ("no variable is", "x is", "x and y are")[arity]
    remedy = (
        f"choose another {option('logic')}, or give a target of {POINT_NOUNS[arity]}s, "
        f"such as a {option('target_formula')} in which {free} free"
    )
    raise InputError(cause, remedy)
