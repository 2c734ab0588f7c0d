"""Domains as ASP programs."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import TypeAlias, TypeVar

from refasp.core.domain.asp_facts import Fact, fact_lines
from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.options import DEFAULTS, Options, find_scene_id
from refasp.core.domain.scene import ONLY_SCENE, Domain, full_name, name_within, sorted_names
from refasp.support.errors import Place, RefaspError
from refasp.support.names import NUMERAL, asp_name, normal, shown
from refasp.support.sandbox import source
from refasp.support.sandbox.budget import is_few_facts, within_budget

T = TypeVar("T")
# The origin of a statement is its atom, or None for the end of the file.
_Draft: TypeAlias = Draft[str | None]


def read(path: str, options: Options = DEFAULTS, wanted: str | None = None) -> Domain:
    """The domain of a program, or only its scene `wanted`."""
    from refasp.core.domain.formats.asp import asp_solving

    program = source.load(path, charset=options.charset)
    is_small = all(is_few_facts(each.text) for each in program.sources)

    def solved(job: Callable[[], T]) -> T:
        return within_budget(job, options.budget, program.name, in_process=is_small)

    def locate(atom: str | None) -> Place:
        if atom is None:
            return program.end
        try:
            return solved(partial(asp_solving.locate, program, atom))
        except RefaspError:
            return Place(program.name)  # the error being reported matters more than its line

    draft: _Draft = Draft(locate)
    facts = solved(partial(asp_solving.facts, program))
    scene_of = _scene_of(facts, draft)
    options.check_single_scene(None if scene_of else wanted, Place(program.name))
    if wanted is not None:
        scenes = sorted_names(set(scene_of.values()))
        scene = find_scene_id(wanted, scenes, "file", Place(program.name))
        facts, scene_of = list(_within(scene, facts, scene_of)), {}
    _add_facts(facts, scene_of, draft)
    return draft.finish(options, None, "add a fact such as target(o1)")


def _scene_of(facts: list[Fact], draft: _Draft) -> dict[str, str]:
    scene_of: dict[str, str] = {}
    for fact in facts:
        if fact.predicate == "in_scene":
            name, scene = map(normal, fact.names)
            if scene_of.setdefault(name, scene) != scene:
                both = f"{shown(scene_of[name])} and {shown(scene)}"
                remedy = (
                    f"give each scene objects of its own, as {asp_name(full_name(scene, name))}"
                )
                raise draft.error(f"{shown(name)} is in the scenes {both}", remedy, fact.atom)
    return scene_of


def _within(scene: str, facts: list[Fact], scene_of: Mapping[str, str]) -> Iterator[Fact]:
    """The facts of one scene, as they would stand in a file of its own."""
    for fact in facts:
        homes = {scene_of.get(normal(name), scene) for name in fact.objects}
        if fact.predicate == "scene_target":
            if fact.names[:-1] == (scene,):
                yield fact._replace(names=fact.names[1:])
        elif fact.predicate != "in_scene" and (not homes or scene in homes):
            yield fact.renamed(partial(name_within, scene))


def _add_facts(facts: list[Fact], scene_of: Mapping[str, str], draft: _Draft) -> None:
    # o1 and "o1" are one name.
    declared = {normal(fact.names[0]): fact for fact in facts if fact.predicate == "object"}
    for fact in facts:
        if fact.predicate == "in_scene":
            draft.add_scene(fact.names[1], fact.atom)
            if normal(fact.names[0]) not in declared:
                draft.mention(fact.names[0], fact.atom)
    names = {}
    for name, fact in declared.items():
        scene = scene_of.get(name, ONLY_SCENE)
        names[name] = draft.add_object(name_within(scene, name), fact.atom, scene=scene)
    scenes = set(scene_of.values()) or {ONLY_SCENE}
    only_scenes = set(scene_of.values()) - names.keys()
    for fact in facts:
        if strays := [name for name in fact.objects if name in only_scenes]:
            cause = f"{shown(strays[0])} is a scene, and not an object"
            remedy = f"to label it, write scene_target({asp_name(strays[0])},true)"
            raise draft.error(cause, remedy, fact.atom)
        _add(fact.renamed(lambda name: names.get(normal(name), name)), draft)
    _label_scenes([fact for fact in facts if fact.predicate == "scene_target"], scenes, draft)


def _add(fact: Fact, draft: _Draft) -> None:
    match fact.predicate, fact.names:
        case "attr", (name, attribute, value):
            draft.add_property(attribute, value, [name], fact.atom)
        case "value", (attribute, value):
            draft.add_property(attribute, value, [], fact.atom)
        case "rel", (relation, *members):
            draft.add_relation(relation, [tuple(members)], fact.atom)
        case "relation", (relation, *places) if places in ([], ["3"]):
            draft.add_relation(relation, [], fact.atom, places=3 if places else None)
        case "target", (first, *second):
            draft.add_target((first, *second) if second else first, fact.atom)
        case "unlabelled", (first, *second):
            draft.add_unlabelled((first, *second) if second else first, fact.atom)
        case "lexicon", (name, key, value):
            draft.add_word(name, key, value, fact.atom)
        case "relation", _:
            remedy = "write relation(Relation), or relation(Relation,3) for one of three places"
            raise draft.error(f"{fact.atom} declares no relation", remedy, fact.atom)


def _label_scenes(facts: list[Fact], scenes: set[str], draft: _Draft) -> None:
    labels: dict[str, str] = {}
    for fact in facts:
        scene, label = (ONLY_SCENE, *map(normal, fact.names))[-2:]
        if scene not in scenes or label not in ("true", "false"):
            shape = "true" if ONLY_SCENE in scenes else f"{asp_name(min(scenes))},true"
            remedy = f"write scene_target({shape}), or the same with false"
            raise draft.error(f"{fact.atom} labels no scene of this domain", remedy, fact.atom)
        if labels.setdefault(scene, label) != label:
            raise draft.error("the scene is both true and false", "keep one label", fact.atom)
        draft.label_scene(scene, label == "true", fact.atom)
    for scene in scenes - labels.keys() if labels else ():
        draft.leave_unlabelled(scene)


def write(domain: Domain) -> str:
    lines = [f"% refasp domain, format version {domain.format_version}"]
    lines += fact_lines(domain, asp_name)
    lines += [f"lexicon({','.join(map(asp_name, word))})." for word in domain.words()]
    if readings := list(_string_readings(domain)):
        lines += ["% For plain clingo, which cannot read a string.", *readings]
    return "\n".join([*lines, ""])


def _string_readings(domain: Domain) -> Iterator[str]:
    """Facts for the program of `refasp logic --to lp`. They are no part of the domain."""
    for value in sorted_names({value for _, value in domain.properties}):
        if asp_name(value) == value or not value.startswith(tuple("+,-./0123456789")):
            continue
        if NUMERAL.fullmatch(value):
            yield f"numeral_value({asp_name(value)},{_digits_and_places(value)})."
        else:
            yield f"not_numeral({asp_name(value)})."
    for scene, objects in domain.scenes.items():
        pairs = ((name, name_within(scene, name)) for name in objects)
        yield " ".join(f"local_name({','.join(map(asp_name, pair))})." for pair in pairs)


def _digits_and_places(numeral: str) -> str:
    """`95,1` for 9.50. Digits that do not fit clingo's integers are a string."""
    whole, _, fraction = format(Decimal(numeral), "f").partition(".")
    fraction = fraction.rstrip("0")
    digits = Decimal(whole + fraction)
    fits = digits.copy_abs() <= source.MAX_INTEGER
    return f"{int(digits) if fits else asp_name(format(digits, 'f'))},{len(fraction)}"
