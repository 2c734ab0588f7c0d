"""Claims about one given domain, which the evaluator settles."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from refasp.core.domain.points import all_points, point_text
from refasp.core.domain.scene import Domain, sorted_names, sorted_pairs
from refasp.questions.claims.breaches import SceneJudge, aimed
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.provers.portfolio import Proof
from refasp.questions.claims.statements import Inclusion, Statement
from refasp.questions.claims.verdict import Verdict
from refasp.support.errors import InputError


def where_true(domain: Domain, given: Sequence[Statement]) -> Domain:
    """The domain's scenes that meet the assumptions. It is an InputError if there are none."""
    if not given:
        return domain
    judges = map(SceneJudge, _each_scene(domain))
    breaches = [[judge.breach(each) for each in given] for judge in judges]
    kept = [x for x, found in zip(all_points(domain, 0), breaches, strict=True) if not any(found)]
    if kept:
        return _part(domain, kept)
    number, breach = next((n, each) for n, each in enumerate(breaches[0], 1) if each)
    witness = f" of {point_text(breach.witness)}" if breach.witness else ""
    cause = f"no scene of the domain meets the assumptions: number {number} is false{witness}"
    raise InputError(cause, "drop the assumption, or ask of every scene")


def verdict_in(domain: Domain, claim: Inclusion) -> Verdict:
    """A countermodel is the first scene in which the claim fails."""
    for scene in _each_scene(domain):
        if breach := SceneJudge(scene).breach(claim):
            return Verdict(False, None, aimed(_declaring(scene, claim), breach), breach)
    return Verdict(True, Proof("evaluation"))


def _each_scene(domain: Domain) -> Iterator[Domain]:
    """Halving reads each fact a few times, where picking each scene would read all for each."""
    names = list(domain.scenes)
    if len(names) < 2:
        yield domain
        return
    for half in (names[: len(names) // 2], names[len(names) // 2 :]):
        yield from _each_scene(_part(domain, half))


def _part(domain: Domain, scenes: Sequence[str]) -> Domain:
    """Some of a domain's scenes, with its whole vocabulary and their share of its target."""
    if len(scenes) >= len(domain.scenes):
        return domain
    kept = {name: domain.scenes[name] for name in scenes}
    objects = frozenset().union(*kept.values())
    relations, ternaries = (
        {name: frozenset(x for x in tuples if x[0] in objects) for name, tuples in each.items()}
        for each in (domain.relations, domain.ternaries)
    )
    part = replace(
        domain,
        objects=tuple(name for name in domain.objects if name in objects),
        properties={key: holders & objects for key, holders in domain.properties.items()},
        relations=relations,  # type: ignore[arg-type]
        ternaries=ternaries,  # type: ignore[arg-type]
        scenes=kept,
    )
    points = frozenset(all_points(part, domain.target_arity))
    return replace(part, target=domain.target & points, unlabelled=domain.unlabelled & points)


def _declaring(scene: Domain, claim: Inclusion) -> Domain:
    """The scene, with the properties and relations of the claim that it lacks."""
    # A domain may use a word in two ways, and then has it already.
    with suppress(InputError):
        mentions = Mentions([claim])
        lacking = (key for key in mentions.properties if key[0] != key[1])
        properties = sorted_pairs({*scene.properties, *lacking})
        relations = sorted_names({*scene.relations, *mentions.relations} - {*scene.ternaries})
        return replace(
            scene,
            properties={key: scene.properties.get(key, frozenset()) for key in properties},
            relations={name: scene.relations.get(name, frozenset()) for name in relations},
        )
    return scene
