"""Every scene over a vocabulary, up to isomorphism."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random

from refasp.api.domains import Domain
from refasp.api.logics import LogicLike, as_logic
from refasp.api.statements import Assumptions, StatementReader
from refasp.core.logic import syntax
from refasp.questions.claims.all_scenes import MAX_SCENE_SIZE, SceneLister, TooManyScenesError
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.search.samples import side_by_side
from refasp.questions.claims.statements import Statement
from refasp.support import jobs
from refasp.support.errors import InputError
from refasp.support.limits import SEARCH_SECONDS
from refasp.support.names import is_text, normal, shown
from refasp.support.progress import note
from refasp.support.quantities import check_whole, plural
from refasp.support.wording import option


def list_scenes(
    up_to: int,
    *,
    properties: str | Iterable[str] = (),
    relations: str | Iterable[str] = (),
    given: Assumptions | None = None,
    logic: LogicLike = None,
    sample: int | None = None,
    seed: int = 0,
    search_limit: float = SEARCH_SECONDS,
) -> Domain:
    """One domain with a scene for each isomorphism type, smallest first.

    The list is checked to be complete: its orbits must add up to the number of labelled scenes.

    Parameters
    ----------
    up_to : int
        The most objects that a scene has.
    properties, relations : words, or a string of them with commas between
        A property may also be written as attribute:value.
    given : path or iterable, optional
        Only scenes where these are true, as for `entails`. Their forms are those of `logic`.
    logic : Logic, name or path, optional
    sample : int, optional
        Draw so many of the scenes, with `seed`. The draw is uniform if all can be listed.
    seed : int
    search_limit : float
        In seconds.

    Returns
    -------
    Domain
        Its scenes are s1, s2, …, and it has no target.

    Raises
    ------
    InputError
        If no scene meets the assumptions, or they have a word that is not listed.
    LimitError
        With a size that works, if there are too many.

    Examples
    --------
    >>> len(list_scenes(2, properties="a,b").scenes)
    14
    >>> len(list_scenes(3, relations="r", given=["forall x, y: r(x,y) -> ~r(y,x)"]).scenes)
    10
    """
    for name, number, least in (("up_to", up_to, 1), ("sample", sample, 1), ("seed", seed, 0)):
        check_whole(name, number, least)
    assumptions = list(StatementReader(as_logic(logic)).assumptions(given))
    mentions = _vocabulary(_words(properties), _words(relations), assumptions)
    job = partial(_scenes, mentions, assumptions, up_to, sample, seed)
    return jobs.call(job, search_limit)


def _words(given: str | Iterable[str]) -> list[str]:
    written = given.split(",") if isinstance(given, str) else given
    words = [normal(word.strip()) for word in written if word.strip()]
    for word in words:
        if not is_text(word):
            raise InputError(f"{shown(word)} is not valid Unicode", "correct it")
    return words


def _property(word: str) -> tuple[str, str]:
    attribute, _, value = word.partition(":")
    return (attribute, value) if attribute and value else (word, word)


def _vocabulary(properties: list[str], relations: list[str], given: list[Statement]) -> Mentions:
    if syntax.EQUAL in relations:
        raise InputError("`equal` is identity, which every scene has", "leave it out")
    atoms: list[Statement] = [syntax.HasProperty(*_property(word), "x") for word in properties]
    atoms += (syntax.Related(syntax.Word(word), "x", "y") for word in relations)
    listed, used = Mentions(atoms), Mentions([*atoms, *given])
    others = [word.label[-1] for word in used.words() if word not in listed.words()]
    for word in [*others, *sorted(used.objects)]:
        remedy = f"they may use only what is in {option('properties')} and {option('relations')}"
        raise InputError(f"the assumptions use {shown(word)} in a way that the scenes lack", remedy)
    return listed


def _scenes(
    mentions: Mentions, given: Sequence[Statement], up_to: int, sample: int | None, seed: int
) -> Domain:
    lister, random = SceneLister(mentions, given), Random(seed)
    try:
        scenes = lister.every(up_to)
    except TooManyScenesError:
        if sample is None or up_to > MAX_SCENE_SIZE:
            raise
        note("there are too many scenes to list, so the draw is clingo's and is not uniform")
        scenes = lister.some(up_to, sample, random)
    else:
        sizes = Counter(len(scene.objects) for scene in scenes)
        counts = ", ".join(f"{sizes[size]:,}" for size in range(1, up_to + 1))
        note(f"{plural(len(scenes), 'scene')}, by size {counts}; their orbits add up")
    if not scenes:
        cause = f"no scene of up to {plural(up_to, 'object')} meets the assumptions"
        raise InputError(cause, f"weaken them, or raise {option('up_to')}")
    if sample is not None and sample < len(scenes):
        scenes = [scenes[index] for index in sorted(random.sample(range(len(scenes)), sample))]
    return side_by_side(scenes)
