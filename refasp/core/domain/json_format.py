"""Domains as JSON."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import isfinite
from typing import Any

from refasp.core.domain import json_document
from refasp.core.domain.draft import Draft
from refasp.core.domain.json_document import Path
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain, sorted_names, sorted_pairs
from refasp.support.errors import InputError, Place, nearest, warn
from refasp.support.files import line_of
from refasp.support.names import normal, quoted

VERSION = 1

# A domain's names lie no deeper than this, and those of a file of scenes two levels more.
_DEEPEST = 4
_MOST_LOCATED = 2**21
_KEYS = ("version", "objects", "relations", "values", "target", "comment")
# Files that are older than these keys may have others like them, which remain no error.
_LATER_KEYS = ("distractors", "lexicon")


def read(text: str, name: str, options: Options = DEFAULTS, scene: str | None = None) -> Domain:
    document = json_document.parse(text, name)
    if _is_scene_graph(document) and not _is_linked_data(document):
        # Finding the lines takes ten times as long as parsing, and such files can be huge.
        is_small = len(text) < _MOST_LOCATED
        starts = json_document.value_starts(text, name, _DEEPEST + 2) if is_small else {}
        return _read_graph(document, scene, options, partial(_place, starts, text, name))
    options.check_single_scene(scene, Place(name))
    if _is_linked_data(document):
        from refasp.core.domain.rdf import reading

        return reading.read(text.encode(), name, options)
    starts = json_document.value_starts(text, name, _DEEPEST)
    return _build(document, Draft(partial(_place, starts, text, name)), Place(name), options)


def _place(starts: Mapping[Path, int], text: str, name: str, path: Path) -> Place:
    """The line of the value, or else of the nearest one around it."""
    while path and path not in starts:
        path = path[:-1]
    return Place(name, line_of(text, starts[path]) if starts else None)


def _read_graph(
    document: object, scene: str | None, options: Options, locate: Callable[[Path], Place]
) -> Domain:
    from refasp.core.domain.scene_graphs import SceneGraph

    graph = SceneGraph(document, scene, options, locate)
    return _build(graph.document, Draft(graph.place), None, options)


def from_mapping(document: Mapping[str, Any], target: Sequence[str] | None = None) -> Domain:
    return read_mapping(document, Options(target))


def read_mapping(document: Mapping[str, Any], options: Options = DEFAULTS) -> Domain:
    """Read a document that is already in memory."""

    def locate(path: Path) -> Place:
        return Place("domain" + "".join(f"[{step!r}]" for step in path))

    if _is_scene_graph(document):
        return _read_graph(document, None, options, locate)
    options.check_single_scene(None, locate(()))
    return _build(document, Draft(locate), None, options)


def _is_scene_graph(document: object) -> bool:
    if isinstance(document, list):
        return bool(document) and all(isinstance(each, Mapping) for each in document)
    if not isinstance(document, Mapping):
        return False
    return isinstance(document.get("objects", document.get("scenes")), list)


def _is_linked_data(document: object) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    keywords = {"@context", "@graph", "@id"}
    return isinstance(first, dict) and "objects" not in first and not keywords.isdisjoint(first)


_SHAPE = 'write {"objects": {"o1": {"color": "red"}}, "target": ["o1"]}'


def _build(document: object, draft: Draft[Path], place: Place | None, options: Options) -> Domain:
    if not isinstance(document, Mapping) or "objects" not in document:
        raise draft.error('a domain is a JSON object with the key "objects"', _SHAPE, ())
    _check_header(document, draft, place)
    for name, attributes, path in _entries(document["objects"], ("objects",), draft):
        draft.add_object(name, path)
        for attribute, values, inner in _entries(attributes, path, draft):
            for value, where in _names(values, inner, draft):
                draft.add_property(attribute, value, [name], where)
    for attribute, values, path in _entries(document.get("values"), ("values",), draft):
        for value, where in _names(values, path, draft):
            draft.add_property(attribute, value, [], where)
    for relation, pairs, path in _entries(document.get("relations"), ("relations",), draft):
        _add_pairs(relation, pairs, path, draft)
    for name, where in _names(document.get("target"), ("target",), draft):
        draft.add_target(name, where)
    if document.get("distractors") is not None:
        draft.set_distractors(_names(document["distractors"], ("distractors",), draft))
    _add_lexicon(document.get("lexicon"), draft)
    return draft.finish(options, ("target",), 'add "target": ["o1"]')


def _check_header(document: Mapping[str, Any], draft: Draft[Path], place: Place | None) -> None:
    version = document.get("version", VERSION)
    if str(version).removesuffix(".0") != str(VERSION):
        cause = f"the file has format version {version}, and this refasp reads version {VERSION}"
        raise draft.error(cause, "upgrade refasp", ("version",))
    for key in map(str, document):
        if key in _KEYS or key in _LATER_KEYS:
            continue
        match = nearest(key, set(_KEYS).difference(document), cutoff=0.75)
        if match:
            raise draft.error(f"unknown key {quoted(key)}", f'did you mean "{match}"?', (key,))
        message = f"the key {quoted(key)} is not part of a domain, and was ignored"
        if meant := nearest(key, _LATER_KEYS, cutoff=0.75):
            message += f'; did you mean "{meant}"?'
        elif nearest(key, ["unlabelled"], cutoff=0.75):
            message += '; list the "distractors", and the others are unlabelled'
        warn(message, place)


def _add_lexicon(lexicon: object, draft: Draft[Path]) -> None:
    """A lexicon has no bearing on Z, so one of another shape is only passed over."""
    try:
        words = [
            (name, key, value, where)
            for name, entry, path in _entries(lexicon, ("lexicon",), draft)
            for key, values, inner in _entries(entry, path, draft)
            for value, where in _names(values, inner, draft)
        ]
    except InputError as error:
        remedy = 'write "lexicon": {"mouse": {"plural": "mice"}}'
        warn(f"the lexicon was ignored, since {error.cause}; {remedy}", error.place)
        return
    for word in words:
        draft.add_word(*word)


def _entries(value: object, path: Path, draft: Draft[Path]) -> Iterator[tuple[str, Any, Path]]:
    if value is None:
        return
    if not isinstance(value, Mapping):
        raise draft.error(f"{quoted(str(path[-1]))} must hold a JSON object", _SHAPE, path)
    for key, inner in value.items():
        yield str(key), inner, (*path, normal(str(key)))


def _names(value: object, path: Path, draft: Draft[Path]) -> Iterator[tuple[str, Path]]:
    """One name or a list of them; null is none."""
    if not isinstance(value, list | tuple | set | frozenset):
        if value is not None:
            yield _name(value, path, draft), path
        return
    for index, inner in enumerate(value):
        if inner is not None:
            yield _name(inner, (*path, index), draft), (*path, index)


def _name(value: object, path: Path, draft: Draft[Path]) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str | int) or (isinstance(value, float) and isfinite(value)):
        return str(value)
    raise draft.error("a name is expected here", 'write a string such as "red"', path)


def _add_pairs(relation: str, pairs: object, path: Path, draft: Draft[Path]) -> None:
    remedy = f'write {quoted(relation)}: [["o1", "o2"]]'
    if not isinstance(pairs, list | tuple | None):
        raise draft.error("a relation is a list of pairs", remedy, path)
    draft.add_relation(relation, [], path)
    for index, pair in enumerate(pairs or ()):
        where = (*path, index)
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise draft.error("a relation holds pairs of two objects", remedy, where)
        source, end = (_name(member, where, draft) for member in pair)
        draft.add_relation(relation, [(source, end)], where)


def to_mapping(domain: Domain) -> dict[str, Any]:
    unused = [property_ for property_, holders in domain.properties.items() if not holders]
    document: dict[str, Any] = {
        "version": VERSION,
        "objects": {name: _by_attribute(domain.properties_of(name)) for name in domain.objects},
        "relations": {
            relation: [list(pair) for pair in sorted_pairs(pairs)]
            for relation, pairs in domain.relations.items()
        },
        "target": sorted_names(domain.target),
    }
    if domain.unlabelled:
        document["distractors"] = sorted_names(
            set(domain.objects) - domain.target - domain.unlabelled
        )
    if unused:
        document["values"] = _by_attribute(unused)
    if domain.lexicon:
        document["lexicon"] = {
            name: _by_attribute([(key, value) for key in entry for value in entry[key]])
            for name, entry in domain.lexicon.items()
        }
    return document


def _by_attribute(properties: list[tuple[str, str]]) -> dict[str, str | list[str]]:
    grouped: dict[str, list[str]] = {}
    for attribute, value in properties:
        grouped.setdefault(attribute, []).append(value)
    return {key: values if len(values) > 1 else values[0] for key, values in grouped.items()}


def write(domain: Domain) -> str:
    """The document, with a line for each object and each relation."""

    def entry(key: str, value: object) -> str:
        return f"{quoted(key)}: {json.dumps(value, ensure_ascii=False)}"

    def section(key: str, value: object) -> str:
        if not isinstance(value, dict) or not value:
            return f"  {entry(key, value)}"
        rows = ",\n".join(f"    {entry(*item)}" for item in value.items())
        return f'  "{key}": {{\n{rows}\n  }}'

    return "{\n" + ",\n".join(section(*item) for item in to_mapping(domain).items()) + "\n}\n"
