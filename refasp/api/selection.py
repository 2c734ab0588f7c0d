"""Choosing one description, by an attribute selection algorithm."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Unpack

from refasp.api.domains import Domain, DomainLike, FilePath, as_domain, reading_options
from refasp.api.logics import LogicLike, as_logic, as_problem
from refasp.api.models import ModelLike, NamedModel, as_model
from refasp.core.domain.datasets.trials import Situation
from refasp.core.domain.loading import Loader
from refasp.speakers.scope import check_root
from refasp.speakers.selection import algorithms, graph_export, timed
from refasp.speakers.selection.algorithms import ALGORITHMS as ALGORITHMS
from refasp.speakers.selection.costs import SCHEMES
from refasp.speakers.selection.description import GraphEdge as GraphEdge
from refasp.speakers.selection.description import Selection as Selection
from refasp.speakers.selection.options import SelectorOptions, check_names, settings_of
from refasp.speakers.selection.selector import LANGUAGES as LANGUAGES
from refasp.speakers.selection.user_logic import in_problem
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, suggestion
from refasp.support.limits import SEARCH_SECONDS
from refasp.support.names import normal, shown
from refasp.support.wording import option

COST_SCHEMES = tuple(SCHEMES)


def select(
    domain: DomainLike,
    algorithm: str | None = None,
    *,
    model: ModelLike | None = None,
    order: str | Sequence[str] | None = None,
    costs: FilePath | Mapping[str, float] | None = None,
    longest_first: int | None = None,
    logic: LogicLike = None,
    language: str | None = None,
    speaker: str | None = None,
    speaker_blind: bool = False,
    scene_graph: FilePath | None = None,
    description_graph: FilePath | None = None,
    search_limit: float = SEARCH_SECONDS,
) -> Selection:
    """Choose one description that holds of the target and rules out its distractors.

    Unlabelled objects need not be ruled out. Several algorithms take exponential time at worst.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`
        The path of a TUNA trial also gives the speaker and the condition.
    algorithm : str, optional
        A name that `refasp select --help` lists. It can be left out if there is a model.
    model : TrainedModel, str or path, optional
        What `train` returned, its file, or the name of a shipped model.
    order : str or sequence of str, optional
        The attributes to try first. One string has commas between them.
    costs, longest_first : optional
        For `graph`: a scheme, a JSON file or a mapping of costs; and the most edges of the largest
        cheapest subgraph, if that is wanted.
    logic : Logic, name or path, optional
        The logic to write the description in. For `description-logic`, "alc" and "el" choose
        between its two algorithms instead.
    language : {"english", "portuguese"}, optional
        For `word`.
    speaker, speaker_blind : optional
        For `learned`: the speaker to imitate, or to imitate none.
    scene_graph, description_graph : str or path, optional
        A .dot or .graphml file to write that graph to, for `graph`, `word` and `learned`.
    search_limit : float
        Seconds until the search stops. Its best description so far then has `timed_out` set.

    Returns
    -------
    Selection
        If the algorithm cannot single out the target, `distractors` has what its best also fits.

    Raises
    ------
    InputError
        If the algorithm does not read an option, if the target is a set and it takes one object,
        if it is not of objects in one scene, or if the logic cannot say the description.
    LimitError
        If the search stopped before it had any description.

    Examples
    --------
    >>> selection = select("furniture", "incremental", order=["type", "colour"])
    >>> selection.properties, selection.is_distinguishing
    ((('type', 'chair'), ('colour', 'black')), True)
    >>> select("kitchen", "graph", costs={"type": 0}).cost
    1.0
    """
    options = SelectorOptions(
        order=order,
        costs=costs,
        longest_first=longest_first,
        language=language,
        speaker_blind=speaker_blind,
    )
    job = SelectionJob(
        algorithm, model, logic, speaker, scene_graph, description_graph, search_limit, **options
    )
    return job.one(domain)


class DomainOutcome(NamedTuple):
    """What came of one named domain. With an error, `domain` is None."""

    name: str
    domain: Domain | None
    result: Selection | RefaspError


class SelectionJob:
    """The arguments of `select`, checked and ready for any number of domains."""

    def __init__(
        self,
        algorithm: str | None,
        model: ModelLike | None,
        logic: LogicLike,
        speaker: str | None,
        scene_graph: FilePath | None,
        description_graph: FilePath | None,
        search_limit: float,
        **options: Unpack[SelectorOptions],
    ) -> None:
        trained = None if model is None else as_model(model, list(ALGORITHMS))
        self._algorithm = _algorithm(algorithm, trained)
        self._settings = settings_of(options, logic, [self._algorithm])
        self.logic = as_logic(None if self._settings.logic else logic)
        check_root(self.logic)
        if trained:
            self._selector = algorithms.trained(trained.file, trained.name, self._settings)
        else:
            self._selector = algorithms.untrained(self._algorithm, self._settings)
        self._seconds = search_limit
        self._speaker = None if speaker is None else normal(str(speaker))
        self._scene_graph = _path(scene_graph)
        self._description_graph = _path(description_graph)
        self._check_speaker()

    def one(self, domain: DomainLike) -> Selection:
        self._check_graph_files(domains=1)
        if isinstance(domain, str | os.PathLike):
            situation = Loader().situation(os.fspath(domain))
        else:
            situation = Situation(as_domain(domain))
        check_names(self._settings, [situation.domain])
        return self._select(situation)

    def each(self, sources: Iterable[str], **reading: Any) -> tuple[int, Iterator[DomainOutcome]]:
        """How many domains the sources stand for, and lazily their outcomes.

        A source that cannot be read spoils no other. `reading` has keywords of `load_domain`.
        """
        loader = Loader(reading_options(**reading))
        names, unreadable = [], []
        for source in sources:
            try:
                names += loader.names(source)
            except RefaspError as error:
                unreadable.append(DomainOutcome(source, None, error))
        self._check_graph_files(len(names))
        return len(names), chain(unreadable, self._outcomes(loader, names))

    def _outcomes(self, loader: Loader, names: list[str]) -> Iterator[DomainOutcome]:
        situations = [_loaded(loader, name) for name in names]
        if domains := [each.domain for each in situations if isinstance(each, Situation)]:
            check_names(self._settings, domains)
        for name, situation in zip(names, situations, strict=True):
            try:
                if isinstance(situation, RefaspError):
                    raise situation
                yield DomainOutcome(name, situation.domain, self._select(situation))
            except RefaspError as error:
                error.place = error.place or Place(files.display_name(name))
                yield DomainOutcome(name, None, error)

    def _select(self, situation: Situation) -> Selection:
        algorithms.check_target(self._algorithm, situation.domain)
        problem = as_problem(situation.domain, self.logic)
        if self._speaker is not None:
            situation = situation._replace(speaker=self._speaker)
        selection = in_problem(timed.select(self._selector, situation, self._seconds), problem)
        self._write_graphs(selection, situation.domain)
        return selection

    def _check_speaker(self) -> None:
        if self._speaker is None:
            return
        if self._algorithm != "learned":
            raise InputError(f"{option('speaker')} is for learned", "leave it out")
        if self._speaker not in self._selector.speakers():
            remedy = f"name one that it was trained on, or leave out {option('speaker')}"
            raise InputError(f"the model imitates no speaker {shown(self._speaker)}", remedy)

    def _check_graph_files(self, domains: int) -> None:
        for path in (self._scene_graph, self._description_graph):
            if path is None:
                continue
            if domains > 1:
                raise InputError("a graph file is for one domain", "select for one at a time")
            if not self._selector.searches_graphs:
                raise InputError("this algorithm builds no graph", "use graph, word or learned")
            graph_export.check_path(path)

    def _write_graphs(self, selection: Selection, domain: Domain) -> None:
        if self._scene_graph:
            graph_export.write(self._scene_graph, domain)
        if self._description_graph:
            graph_export.write(self._description_graph, domain, selection.edges)


def _loaded(loader: Loader, name: str) -> Situation | RefaspError:
    try:
        return loader.situation(name)
    except RefaspError as error:
        return error


def _algorithm(name: str | None, model: NamedModel | None) -> str:
    choices = f"choose from {', '.join(ALGORITHMS)}"
    if name is not None and name not in ALGORITHMS:
        raise InputError(f"there is no algorithm {name!r}", suggestion(name, ALGORITHMS, choices))
    if model is None:
        if name is None:
            raise InputError(f"select needs {option('algorithm')} or {option('model')}", choices)
        return name
    own = algorithms.checked(model.file, model.name).algorithm
    if name not in (None, own):
        cause = f"this model is for {own}, not {name}"
        raise InputError(cause, f"leave out {option('algorithm')}", Place(model.name))
    return own


def _path(path: FilePath | None) -> str | None:
    return None if path is None else os.fspath(path)
