"""What the options do to a domain once it is read: they replace labels, and leave words out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from refasp.core.domain.drafts.labels import Labels, contradiction
from refasp.core.domain.drafts.references import PointFinder, find_property
from refasp.core.domain.options import Given, Options
from refasp.core.domain.points import POINT_NOUNS, all_points, point_text
from refasp.core.domain.scene import ONLY_SCENE, Domain, Point, sorted_names
from refasp.support.errors import InputError, Place, suggestion
from refasp.support.names import normal, shown
from refasp.support.wording import option

_TRUTH_VALUES = ("true", "false")


def with_options(
    domain: Domain, labels: Labels, aliases: Mapping[str, str], options: Options, file: Place
) -> Domain:
    """The domain with its labels, which are the file's own unless the options give others."""
    finder = PointFinder(domain, aliases, file)
    domain = _without_values(domain, options.missing or ())
    known = {*domain.relations, *domain.ternaries, *(key[0] for key in domain.properties)}
    if options.target_where:
        target, domain = _take_target(options.target_where, domain, file)
        labels = labels.with_target(1, target)
    elif options.target_formula:
        arity, points = options.target_formula(domain)
        labels = labels.with_target(arity, set(points))
    elif options.given_target is not None:
        labels = labels.with_target(*_given_target(options.given_target, domain, finder, file))
    if options.given_distractors is not None:
        labels = _with_distractors(labels, options.given_distractors, domain, finder, file)
    return _without_words(labels.put_on(domain, file), options.ignore, known, file)


def _take_target(
    conditions: Sequence[str], domain: Domain, file: Place
) -> tuple[set[Point], Domain]:
    """What has all of these properties, and the domain without them."""
    names = [_word(condition, domain, "class") for condition in conditions]
    found = [find_property(each, domain.properties, file) for each in names]
    target = set(domain.objects).intersection(*(domain.properties[key] for key, _ in found))
    if not target:
        cause = f"no object has {' and '.join(conditions)}"
        raise InputError(cause, f"choose another {option('target_where')}", file)
    giveaways = {key for _, keys in found for key in keys}
    kept = {key: holders for key, holders in domain.properties.items() if key not in giveaways}
    return target, replace(domain, properties=kept)


def _given_target(
    names: list[Given], domain: Domain, finder: PointFinder, file: Place
) -> tuple[int, set[Point]]:
    word = names[0].name if len(names) == 1 else None
    if word in _TRUTH_VALUES and not domain.scenes and word not in domain.objects:
        return 0, {ONLY_SCENE} if word == "true" else set()
    arity, places = _find_all(names, "target", None, finder, file)
    return 1 if arity is None else arity, set(places)


def _with_distractors(
    labels: Labels, names: list[Given], domain: Domain, finder: PointFinder, file: Place
) -> Labels:
    arity, places = _find_all(names, "distractor", labels.arity, finder, file)
    for point, place in places.items():
        if point in labels.target:
            raise contradiction(point, place)
    return Labels(arity, labels.target, set(places), listing_scenes=set(all_points(domain, 0)))


def _find_all(
    names: list[Given], role: str, arity: int | None, finder: PointFinder, file: Place
) -> tuple[int | None, dict[Point, Place]]:
    """The points' one arity, which must be `arity` if that is known, and where each was named."""
    places = {}
    for given in names:
        if finder.is_comment(given):
            continue
        found, point = finder.find(given, role)
        places[point] = given.place or file
        if arity is not None and found != arity:
            cause = f"the {role} {point_text(point)} is no {POINT_NOUNS[arity]}, as the others are"
            raise InputError(cause, "label points of one kind", places[point])
        arity = found
    return arity, places


def _word(name: str, domain: Domain, *kinds: str) -> str:
    """The domain's word for what an ontology also calls by an IRI, a prefixed name or a label."""
    name, aliases = normal(name), domain.rdf.aliases
    return next((aliases[kind, name] for kind in kinds if (kind, name) in aliases), name)


def _without_values(domain: Domain, values: Sequence[str]) -> Domain:
    missing = set(map(normal, values))
    kept = {key: holders for key, holders in domain.properties.items() if key[1] not in missing}
    return replace(domain, properties=kept)


def _without_words(domain: Domain, names: Sequence[str], known: set[str], file: Place) -> Domain:
    ignored = {_word(name, domain, "attribute", "relation") for name in names}
    if unknown := sorted(ignored - known):
        cause = f"the domain has no attribute or relation {shown(unknown[0])}"
        remedy = suggestion(unknown[0], known, f"it has {', '.join(sorted_names(known))}")
        raise InputError(f"{cause} for {option('ignore')}", remedy, file)
    return replace(
        domain,
        properties={key: held for key, held in domain.properties.items() if key[0] not in ignored},
        relations={key: held for key, held in domain.relations.items() if key not in ignored},
        ternaries={key: held for key, held in domain.ternaries.items() if key not in ignored},
    )
