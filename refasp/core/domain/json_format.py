"""A domain as a document in our own JSON format, as certificates and label files hold it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from refasp.core.domain.formats.json import dialects
from refasp.core.domain.options import Options
from refasp.core.domain.points import all_points, sorted_points
from refasp.core.domain.scene import ONLY_SCENE, Domain, Point, Property, name_within
from refasp.support.names import quoted


def from_mapping(document: Mapping[str, Any], target: Sequence[str] | None = None) -> Domain:
    return dialects.read_mapping(document, Options(target))


def to_mapping(domain: Domain) -> dict[str, Any]:
    """The domain as a document in which every name is a string."""
    scenes = _scene_mappings(domain)
    document: dict[str, Any] = {"version": domain.format_version}
    if domain.scenes:
        document["scenes"] = scenes
        if empty := [name for name, pairs in domain.relations.items() if not pairs]:
            document["relations"] = {name: [] for name in empty}
    else:
        relations = {name: [] for name in domain.relations} | scenes[ONLY_SCENE]["relations"]
        document |= scenes[ONLY_SCENE] | {"relations": relations}
    if empty := [name for name, triples in domain.ternaries.items() if not triples]:
        document["ternaries"] = empty
    if unused := [property_ for property_, holders in domain.properties.items() if not holders]:
        document["values"] = _by_attribute(unused)
    if domain.lexicon:
        document["lexicon"] = {
            name: _by_attribute((key, value) for key in entry for value in entry[key])
            for name, entry in domain.lexicon.items()
        }
    return document


def _scene_mappings(domain: Domain) -> dict[str, dict[str, Any]]:
    scenes = domain.scenes or {ONLY_SCENE: domain.objects}
    mappings: dict[str, dict[str, Any]] = {
        scene: {
            "objects": {
                name_within(scene, name): _by_attribute(domain.properties_of(name))
                for name in objects
            },
            "relations": {},
        }
        for scene, objects in scenes.items()
    }
    for relation, tuples in (*domain.relations.items(), *domain.ternaries.items()):
        for scene, within in _by_scene(tuples, domain).items():
            mappings[scene]["relations"][relation] = within
    for scene, labels in _labels(domain).items():
        mappings[scene] |= labels
    return mappings


def _labels(domain: Domain) -> dict[str, dict[str, Any]]:
    """The keys "target" and "distractors" of each scene."""
    scenes = all_points(domain, 0)
    if domain.target_arity == 0:
        return {
            scene: {"target": None if scene in domain.unlabelled else scene in domain.target}
            for scene in scenes
        }
    targets = _by_scene(domain.target, domain)
    labels: dict[str, dict[str, Any]] = {scene: {"target": targets[scene]} for scene in scenes}
    if domain.unlabelled:
        others = set(all_points(domain, domain.target_arity)) - domain.target - domain.unlabelled
        distractors = _by_scene(others, domain)
        for scene in _by_scene(domain.unlabelled, domain):
            if targets[scene] or distractors[scene] or not domain.scenes:
                labels[scene]["distractors"] = distractors[scene]
            else:
                labels[scene]["target"] = None
    return labels


def _by_scene(points: Iterable[Point], domain: Domain) -> defaultdict[str, list[Any]]:
    """Objects or tuples of them, in order, and with the names that they have in their scenes."""
    grouped: defaultdict[str, list[Any]] = defaultdict(list)
    for point in sorted_points(points):
        if isinstance(point, str):
            scene = domain.scene_of(point)
            grouped[scene].append(name_within(scene, point))
        else:
            scene = domain.scene_of(point[0])
            grouped[scene].append([name_within(scene, name) for name in point])
    return grouped


def _by_attribute(properties: Iterable[Property]) -> dict[str, str | list[str]]:
    grouped: dict[str, list[str]] = {}
    for attribute, value in properties:
        grouped.setdefault(attribute, []).append(value)
    return {key: values if len(values) > 1 else values[0] for key, values in grouped.items()}


def write(domain: Domain) -> str:
    """The document, with a line for each object and each relation."""
    sections = (
        f"{quoted(key)}: {_indented(value, 3 if key == 'scenes' else 1)}"
        for key, value in to_mapping(domain).items()
    )
    return _block(sections) + "\n"


def _indented(value: object, levels: int) -> str:
    """The value as JSON, with a line for each entry down to so many levels."""
    if not levels or not isinstance(value, dict) or not value:
        return json.dumps(value, ensure_ascii=False)
    return _block(f"{quoted(key)}: {_indented(inner, levels - 1)}" for key, inner in value.items())


def _block(entries: Iterable[str]) -> str:
    return "{\n  " + ",\n".join(entries).replace("\n", "\n  ") + "\n}"
