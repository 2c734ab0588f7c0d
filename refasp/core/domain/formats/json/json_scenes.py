"""Reading our own JSON format: one scene, or several under the key "scenes"."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from math import isfinite
from typing import Any, TypeAlias

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.formats.json_document import BareNumber, Path
from refasp.core.domain.options import Options, find_scene_id
from refasp.core.domain.scene import ONLY_SCENE, Domain, Point, full_name
from refasp.support.errors import InputError, Place, nearest, warn
from refasp.support.names import normal, quoted, shown

VERSIONS = ("1", "2")

_Draft: TypeAlias = Draft[Path]
_LISTS = (list, tuple, set, frozenset)
_COMMON_KEYS = {"version", "comment", "relations", "ternaries", "values", "lexicon"}
_SCENE_KEYS = {"objects", "target", "distractors", *_COMMON_KEYS}
_SHAPE = 'write {"objects": {"o1": {"color": "red"}}, "target": ["o1"]}'


def read(
    document: object, locate: Callable[[Path], Place], options: Options, wanted: str | None = None
) -> Domain:
    """The domain of a document, or only its scene `wanted`."""
    draft = Draft(locate)
    if not isinstance(document, Mapping) or ("objects" in document) == ("scenes" in document):
        cause = 'a domain is a JSON object with either the key "objects" or the key "scenes"'
        raise draft.error(cause, _SHAPE, ())
    _check_version(document, draft)
    if "objects" in document:
        if wanted is not None:
            options.check_single_scene(wanted, locate(())._replace(line=None))
        _add_scene(document, ONLY_SCENE, (), draft)
        end = ("target",) if document.get("target") == [] else ()
        return draft.finish(options, end, 'add "target": ["o1"]')
    _add_common_part(document, draft)
    scenes = list(_entries(document["scenes"], ("scenes",), draft))
    if wanted is not None:
        found = find_scene_id(wanted, [name for name, _, _ in scenes], "file", locate(()))
        scenes = [(ONLY_SCENE, scene, path) for name, scene, path in scenes if name == found]
    for name, scene, path in scenes:
        if wanted is None:
            draft.add_scene(name, path)
        _add_scene(scene, name, path, draft)
    return draft.finish(options, (), 'give a scene a "target"')


def _check_version(document: Mapping[str, Any], draft: _Draft) -> None:
    version = document.get("version", VERSIONS[0])
    if str(version).removesuffix(".0") not in VERSIONS:
        cause = f"the file has format version {version}, and this refasp reads up to {VERSIONS[-1]}"
        raise draft.error(cause, "upgrade refasp", ("version",))


def _add_common_part(document: Mapping[str, Any], draft: _Draft) -> None:
    """Beside "scenes" there may stand only what adds to the vocabulary."""
    for key in ("target", "distractors"):
        if key in document:
            raise draft.error(f'"{key}" stands outside the scenes', "give each its own", (key,))
    for relation, tuples, path in _entries(document.get("relations"), ("relations",), draft):
        if tuples:
            cause = f"{shown(relation)} stands outside the scenes, and a relation holds within one"
            raise draft.error(cause, 'give each scene its own "relations"', path)
    _check_keys(document, {"scenes", *_COMMON_KEYS}, (), draft)
    _add_vocabulary(document, ONLY_SCENE, (), draft)


def _add_scene(document: object, scene: str, root: Path, draft: _Draft) -> None:
    if not isinstance(document, Mapping) or "objects" not in document:
        raise draft.error('a scene is a JSON object with the key "objects"', _SHAPE, root)
    _check_keys(document, _SCENE_KEYS, root, draft)
    for name, attributes, path in _entries(document["objects"], (*root, "objects"), draft):
        _add_properties(attributes, [draft.add_object(name, path, scene=scene)], path, draft)
    _add_vocabulary(document, scene, root, draft)
    _add_labels(document, scene, root, draft)


def _check_keys(
    document: Mapping[str, Any], known: Collection[str], root: Path, draft: _Draft
) -> None:
    """A key that looks like one of ours is an error, as the answer would depend on it."""
    for key in (str(key) for key in document if key not in known):
        cause, path = f"unknown key {quoted(key)}", (*root, key)
        if meant := nearest(key, set(known).difference(document), cutoff=0.75):
            raise draft.error(cause, f'did you mean "{meant}"?', path)
        if nearest(key, ["unlabelled"], cutoff=0.75):
            raise draft.error(cause, 'list the "distractors", and the others are unlabelled', path)
        message = f"the key {quoted(key)} is not part of a domain, and was ignored"
        draft.warn_once(message, path, "key")


def _add_vocabulary(document: Mapping[str, Any], scene: str, root: Path, draft: _Draft) -> None:
    _add_properties(document.get("values"), [], (*root, "values"), draft)
    for relation, tuples, path in _entries(document.get("relations"), (*root, "relations"), draft):
        _add_tuples(relation, tuples, scene, path, draft)
    for ternary, path in _members(document.get("ternaries"), (*root, "ternaries")):
        draft.add_relation(_name(ternary, path, draft), [], path, places=3)
    _add_lexicon(document.get("lexicon"), (*root, "lexicon"), draft)


def _add_properties(attributes: object, holders: list[str], root: Path, draft: _Draft) -> None:
    for attribute, values, path in _entries(attributes, root, draft):
        for value, where in _members(values, path):
            is_number = isinstance(value, BareNumber | int | float) and not isinstance(value, bool)
            add = draft.add_number if is_number else draft.add_property
            add(attribute, _name(value, where, draft), holders, where)


def _add_tuples(relation: str, tuples: object, scene: str, path: Path, draft: _Draft) -> None:
    remedy = f'write {quoted(relation)}: [["o1", "o2"]]'
    if tuples is not None and not isinstance(tuples, _LISTS):
        raise draft.error("a relation is a list of pairs or of triples", remedy, path)
    draft.add_relation(relation, [], path)
    for index, members in enumerate(tuples or ()):
        where = (*path, index)
        if not isinstance(members, list | tuple) or len(members) not in (2, 3):
            raise draft.error("a relation holds pairs or triples of objects", remedy, where)
        draft.add_relation(relation, [_point(members, scene, where, draft)], where)


def _add_labels(document: Mapping[str, Any], scene: str, root: Path, draft: _Draft) -> None:
    target, path = document.get("target"), (*root, "target")
    if target is None:
        draft.leave_unlabelled(scene)
    elif isinstance(target, bool) and not draft.has_object(json.dumps(target)):
        draft.label_scene(scene, target, path)
    else:
        for member, where in _members(target, path):
            draft.add_target(_point(member, scene, where, draft), where)
    if (distractors := document.get("distractors")) is not None:
        draft.list_distractors_of(scene)
        for member, where in _members(distractors, (*root, "distractors")):
            draft.add_distractor(_point(member, scene, where, draft), where)


def _add_lexicon(lexicon: object, root: Path, draft: _Draft) -> None:
    """A lexicon has no bearing on Z, so one of another shape is only passed over."""
    try:
        words = [
            (name, key, _name(value, where, draft), where)
            for name, entry, path in _entries(lexicon, root, draft)
            for key, values, inner in _entries(entry, path, draft)
            for value, where in _members(values, inner)
        ]
    except InputError as error:
        remedy = 'write "lexicon": {"mouse": {"plural": "mice"}}'
        warn(f"the lexicon was ignored, since {error.cause}; {remedy}", error.place)
        return
    for word in words:
        draft.add_word(*word)


def _entries(value: object, path: Path, draft: _Draft) -> Iterator[tuple[str, Any, Path]]:
    if value is None:
        return
    if not isinstance(value, Mapping):
        raise draft.error(f"{quoted(str(path[-1]))} must hold a JSON object", _SHAPE, path)
    for key, inner in value.items():
        name = normal(str(key))
        yield name, inner, (*path, name)


def _members(value: object, path: Path) -> list[tuple[object, Path]]:
    """One value or a list of them; null is none."""
    if isinstance(value, _LISTS):
        return [(each, (*path, index)) for index, each in enumerate(value) if each is not None]
    return [] if value is None else [(value, path)]


def _point(value: object, scene: str, path: Path, draft: _Draft) -> Point:
    """An object of the scene, or a tuple of them."""
    if isinstance(value, list | tuple):
        return tuple(full_name(scene, _name(member, path, draft)) for member in value)
    return full_name(scene, _name(value, path, draft))


def _name(value: object, path: Path, draft: _Draft) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str | int) or (isinstance(value, float) and isfinite(value)):
        return str(value)
    if isinstance(value, float):
        raise draft.error(f"{json.dumps(value)} is no number", "write null for no value", path)
    raise draft.error("a name is expected here", 'write a string such as "red"', path)
