"""Loading a domain, and writing it in another format."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

from refasp.core.domain import json_format, loading
from refasp.core.domain.formats.json import dialects
from refasp.core.domain.options import Options
from refasp.core.domain.scene import Domain as Domain
from refasp.core.domain.scene import Pair, Point
from refasp.support import files, jobs
from refasp.support.errors import InputError, Place
from refasp.support.limits import DEFAULT_BUDGET, SEARCH_SECONDS, Budget
from refasp.support.wording import option

FilePath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = FilePath | Mapping[str, Any]
# Every function takes a domain, or anything that `load_domain` makes one of.
DomainLike: TypeAlias = Domain | Source
DomainFormat: TypeAlias = Literal["lp", "json", "csv", "ttl"]


def load_domain(
    source: DomainLike,
    *,
    target: Iterable[str | Pair] | bool | None = None,
    target_file: FilePath | None = None,
    target_where: str | Iterable[str] = (),
    target_formula: str | None = None,
    distractors: Iterable[str | Pair] | None = None,
    distractors_file: FilePath | None = None,
    require_target: bool = True,
    id_column: str | None = None,
    ignore: str | Iterable[str] = (),
    missing: str | Iterable[str] | None = None,
    keep: str | Iterable[str] = (),
    split: str | None = None,
    fold_case: bool | None = None,
    charset: str | None = None,
    infer: bool = True,
    imports: bool = True,
    labels: bool = False,
    time_limit: float = DEFAULT_BUDGET.seconds,
    memory_limit: int = DEFAULT_BUDGET.megabytes,
) -> Domain:
    """Read a domain: objects, their properties and relations, and a target among them.

    Parameters
    ----------
    source : str, path, mapping or Domain
        A file, `"-"` for ASP on standard input, a scene `"FILE:ID"` or `"CORPUS:ID"`, the name of
        an example, or a dictionary in the JSON format. A file is ASP, JSON, scene graphs, a
        table, a formal context, an ontology, a problem for DL-Learner or Popper, a valuation of
        nltk or a TUNA trial. Give a Domain to change its target.
    target : iterable, or bool, optional
        The points to be named, in place of the domain's own target: objects, pairs of objects, or
        scenes. Among several scenes an object is `"s1/a"`. A bool is the one scene's truth value.
    target_file : str or path, optional
        A file of such points, with one on each line.
    target_where : str or iterable of str, optional
        A property, as `"class:p"`, or several. The target is whatever has them all, and their
        attributes leave the vocabulary.
    target_formula : str, optional
        A formula as logic files have them. The target is the points of which it is true: scenes
        if it is closed, objects if `x` is free, and pairs if `x` and `y` are.
    distractors : iterable, optional
        The points that a description must leave out. All others outside the target are then
        unlabelled: a description may include them or not.
    distractors_file : str or path, optional
        A file of such points, with one on each line.
    require_target : bool, default True
        If false, a domain may have no target. It can be evaluated on, or converted.
    id_column : str, optional
        The column of a table, or the key of a scene graph's objects, that has their names.
    ignore : str or iterable of str, optional
        Columns, attributes or relations to leave out.
    missing : str or iterable of str, optional
        Values that stand for no value, in place of the `NA`, `?` and the like that do so in a
        table by default. With `""`, those are values too.
    keep : str or iterable of str, optional
        Keys of a scene graph to keep, though their numbers seem to say where an object is.
    split : str, optional
        The mark between several values in a cell of a table, or `""` if each cell is one value.
        By default a table is refused if a cell looks like a list and its heading lacks `[]`.
    fold_case : bool, optional
        Whether values in a table's column that differ only in letter case or spacing, as `Red`
        and `red` do, are one value. By default such a table is refused.
    charset : str, optional
        The encoding of the file, and of the files of names, if it is neither Unicode nor
        Windows-1252: `"cp1251"`, say.
    infer : bool, default True
        Whether an ontology's axioms add the facts that follow from them.
    imports : bool, default True
        If false, an ontology is read without an import that cannot be found.
    labels : bool, default False
        Whether an ontology's classes, properties and individuals are named by their `rdfs:label`.
    time_limit, memory_limit : number, optional
        The seconds and megabytes for running an ASP file, or for applying an ontology's axioms.

    Returns
    -------
    Domain

    Raises
    ------
    InputError
        If the source is missing, malformed or ambiguous, or an option names what it lacks.
    LimitError
        If it is too large, or clingo is stopped at a limit.

    Examples
    --------
    >>> load_domain("cubes").objects
    ('o1', 'o2', 'o3')
    >>> load_domain("cubes", distractors=["o3"]).unlabelled
    frozenset({'o2'})
    >>> sorted(load_domain("cubes", target_where="color:red").target)
    ['o1', 'o2']
    >>> load_domain(load_domain("cubes"), target=["o3"]).target
    frozenset({'o3'})
    """
    options = reading_options(
        target=target,
        target_file=target_file,
        target_where=target_where,
        target_formula=target_formula,
        distractors=distractors,
        distractors_file=distractors_file,
        require_target=require_target,
        id_column=id_column,
        ignore=ignore,
        missing=missing,
        keep=keep,
        split=split,
        fold_case=fold_case,
        charset=charset,
        infer=infer,
        imports=imports,
        labels=labels,
        time_limit=time_limit,
        memory_limit=memory_limit,
    )
    if isinstance(source, Domain):
        relabelled = dialects.read_mapping(json_format.to_mapping(source), options)
        return replace(relabelled, rdf=source.rdf, sources=source.sources)
    if isinstance(source, Mapping):
        return dialects.read_mapping(source, options)
    with files.recording() as sources:
        domain = loading.Loader(options).load(os.fspath(source))
    return replace(domain, sources=frozenset(sources))


def reading_options(
    *,
    time_limit: float = DEFAULT_BUDGET.seconds,
    memory_limit: int = DEFAULT_BUDGET.megabytes,
    **keywords: Any,
) -> Options:
    """The keywords of `load_domain`, as a `Loader` takes them."""
    for key in ("target_where", "ignore", "missing", "keep"):
        if (names := keywords.get(key)) is not None:
            keywords[key] = (names,) if isinstance(names, str) else tuple(map(str, names))
    for key in ("target", "distractors"):
        if (points := keywords.get(key)) is not None:
            listed = [points] if isinstance(points, str | bool) else points
            keywords[key] = tuple(map(_given_point, listed))
    for key in ("target_file", "distractors_file"):
        if (path := keywords.get(key)) is not None:
            keywords[key] = os.fspath(path)
    if (formula := keywords.get("target_formula")) is not None:
        keywords["target_formula"] = partial(_points_where, formula)
    given = {key: value for key, value in keywords.items() if value is not None}
    return Options(budget=Budget(time_limit, memory_limit), **given)


def _points_where(formula: str, domain: Domain) -> tuple[int, Collection[Point]]:
    from refasp.core.logic.shapes import everything_in
    from refasp.core.logic.source.formulas import read_formula
    from refasp.core.logic.vocabulary import lacking_words
    from refasp.readings.evaluator.meanings import points_of

    place = Place("<target formula>")
    comprehension = read_formula(formula, place)
    if lacking := lacking_words(everything_in(comprehension), domain):
        remedy = "a misspelt word would give another target, so correct it"
        raise InputError(f"the domain lacks {', '.join(lacking)}", remedy, place)
    points = jobs.call(partial(points_of, comprehension, domain), SEARCH_SECONDS, in_process=True)
    if comprehension.variables and not points:
        raise InputError("the formula is true of nothing", "a target cannot be empty", place)
    return len(comprehension.variables), points


def _given_point(point: object) -> str | Pair:
    if isinstance(point, bool):
        return str(point).lower()
    if isinstance(point, tuple | list) and len(point) == 2:
        return str(point[0]), str(point[1])
    return str(point)


def load_domains(source: str, **options: Any) -> Iterator[tuple[str, Domain]]:
    """Like `load_domain`, with each domain's name. A corpus folder gives all of its scenes."""
    loader = loading.Loader(reading_options(**options))
    return ((name, loader.load(name)) for name in loader.names(source))


def as_domain(domain: DomainLike, *, require_target: bool = True) -> Domain:
    if not isinstance(domain, Domain):
        return load_domain(domain, require_target=require_target)
    files.check_sources(domain.sources)
    if require_target and not domain.has_target:
        raise InputError("the domain has no target", f"load it with {option('target')}")
    return domain


def convert_domain(domain: DomainLike, to: DomainFormat, *, output: FilePath | None = None) -> str:
    """Write a domain in another format, provided that it reads back with the same Z.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        It needs no target.
    to : {"lp", "json", "csv", "ttl"}
        ASP facts, JSON, which holds any domain, a table, or OWL in Turtle.
    output : str or path, optional
        A file to write the text to, in UTF-8.

    Returns
    -------
    str
        The text of the file.

    Raises
    ------
    InputError
        If the format cannot hold the domain. A lexicon has no bearing on Z, so a format that
        has no place for one leaves it out with a `RefaspWarning`.

    Examples
    --------
    >>> print(convert_domain("stack", "csv"), end="")
    id,target,rel:on
    o1,yes,o2
    o2,no,
    """
    from refasp.core.domain.conversion import convert

    with files.writing(output):
        text = convert(as_domain(domain, require_target=False), to)
        if output is not None:
            files.write_text(os.fspath(output), text)
    return text


def example_files() -> dict[str, Path]:
    """The files of the domains that come with refasp, by name."""
    return loading.examples()
