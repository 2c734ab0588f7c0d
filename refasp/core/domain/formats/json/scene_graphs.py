"""Scene graphs in JSON, as CLEVR and GQA have them, turned into our own JSON format."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from refasp.core.domain.formats.json_document import Path
from refasp.core.domain.kinds import words_of
from refasp.core.domain.options import Options
from refasp.support.errors import InputError, Place, nearest, suggestion, warn
from refasp.support.names import NUMERAL, shown
from refasp.support.wording import option

# The keys of a scene that mean what they do in our own format.
_SHARED_KEYS = ("relations", "ternaries", "values", "target", "distractors", "lexicon")
_KNOWN_KEYS = {*_SHARED_KEYS, "objects", "relationships", "version", "comment"}
# A number under a key of such words says where an object is, or which, and not what it is like.
_LOCATING = re.compile(
    r"rot(ation)?|orientation|angle|theta|yaw|pitch|roll|coord(inate)?s?|pos(ition)?|loc(ation)?"
    r"|b?box|pixels?|[xyzwh](\d|min|max)?|id|idx|index"
)
_QUALIFYING = re.compile(r"min|max|[23]d|deg(rees)?|rad|cent(er|re)|obj(ect)?|image|bounding")


def is_graph(scene: object) -> bool:
    """Whether its objects are a list, or list their own relations as in GQA."""
    objects = scene.get("objects") if isinstance(scene, Mapping) else None
    if not isinstance(objects, Mapping):
        return isinstance(objects, list)
    return any(isinstance(each, Mapping) and _has_edges(each) for each in objects.values())


def _has_edges(record: Mapping[str, Any]) -> bool:
    edges = record.get("relations")
    return isinstance(edges, list) and all(isinstance(edge, Mapping) for edge in edges)


class SceneGraph:
    """One scene of a file. `root` is the path to it there."""

    def __init__(
        self,
        scene: Mapping[str, Any],
        root: Path,
        options: Options,
        locate: Callable[[Path], Place],
    ) -> None:
        self._scene, self._root, self._options, self._locate = scene, root, options, locate
        objects = scene["objects"]
        self._is_keyed = isinstance(objects, Mapping)
        records = dict(objects.items() if self._is_keyed else enumerate(objects))
        for step, record in records.items():
            if not isinstance(record, Mapping):
                remedy = 'write its attributes, as in {"color": "red"}'
                raise self._error(f"object {step} is not a JSON object", remedy, "objects", step)
        self._steps = self._steps_by_name(records)
        self._records = {name: records[step] for name, step in self._steps.items()}

    def undescriptive_keys(self) -> set[str]:
        return {
            key
            for record in self._records.values()
            for key, value in self._attributes(record).items()
            if not _describes(key, value, self._options)
        }

    def unread_keys(self) -> set[str]:
        unread = set(self._scene) - _KNOWN_KEYS
        for key in sorted(unread):
            if meant := _misspelt(key, frozenset(_KNOWN_KEYS.difference(self._scene))):
                raise self._error(f"unknown key {shown(key)}", f'did you mean "{meant}"?', key)
        return unread

    def document(self, left_out: set[str]) -> dict[str, Any]:
        """The scene in our own format, without these keys of its objects."""
        document = {key: self._scene[key] for key in _SHARED_KEYS if key in self._scene}
        # What --ignore names must be there to be taken out, whatever its shape.
        document["objects"] = {
            name: {
                key: value if _describes(key, value, self._options) else ""
                for key, value in self._attributes(record).items()
                if key not in left_out
            }
            for name, record in self._records.items()
        }
        if any(record.get("target") is not None for record in self._records.values()):
            document["target"] = self._marked_target()
        if relations := self._relationships() | self._edges():
            if "relations" in document:
                cause = 'the scene has "relations", and relations in another form too'
                raise self._error(cause, "give them all in one form", "relations")
            document["relations"] = relations
        if self._is_keyed:
            document.setdefault("lexicon", {"name": {"kind": "noun"}})
        return document

    def place(self, path: Path) -> Place:
        """Where a part of the `document` came from."""
        if len(path) > 1 and path[0] == "objects" and path[1] in self._steps:
            path = ("objects", self._steps[str(path[1])], *path[2:])
        return self._locate((*self._root, *path))

    def _error(self, cause: str, remedy: str, *path: str | int) -> InputError:
        return InputError(cause, remedy, self._locate((*self._root, *path)))

    def _steps_by_name(self, records: Mapping[Any, Mapping[str, Any]]) -> dict[str, str | int]:
        """Each object's name, with its key or index in the file."""
        key = self._options.id_column
        if key is None:
            return {str(step): step for step in records}
        steps: dict[str, str | int] = {}
        for step, record in records.items():
            if not isinstance(record.get(key), str | int):
                remedy = suggestion(key, record, f"give it one, or leave {option('id_column')} out")
                raise self._error(f"object {step} has no {shown(key)}", remedy, "objects", step)
            name = str(record[key])
            if steps.setdefault(name, step) != step:
                cause = f"objects {steps[name]} and {step} have the same {shown(key)}"
                raise self._error(cause, f"choose another {option('id_column')}", "objects", step)
        return steps

    def _attributes(self, record: Mapping[str, Any]) -> dict[str, Any]:
        others = ("target", self._options.id_column, _has_edges(record) and "relations")
        return {key: value for key, value in record.items() if key not in others}

    def _marked_target(self) -> list[str]:
        for name, record in self._records.items():
            mark, step = record.get("target"), self._steps[name]
            if mark is not None and (not isinstance(mark, bool) or "target" in self._scene):
                remedy = 'mark objects with "target": true, or else give the scene a "target"'
                raise self._error(f'object {step} has a "target"', remedy, "objects", step)
        return [name for name, record in self._records.items() if record.get("target")]

    def _edges(self) -> dict[str, list[tuple[str, str]]]:
        """In GQA each object lists its relations, as in {"name": "on", "object": "9"}."""
        by_key = {str(step): name for name, step in self._steps.items()} if self._is_keyed else {}
        relations: dict[str, list[tuple[str, str]]] = {}
        for name, record in self._records.items():
            for edge in record["relations"] if _has_edges(record) else ():
                relation, end = edge.get("name"), str(edge.get("object"))
                if not isinstance(relation, str) or by_key.get(end, end) not in self._records:
                    cause = f"a relation of {shown(name)} lacks a name, or an object of its scene"
                    remedy = 'write {"name": "on", "object": "9"}'
                    raise self._error(cause, remedy, "objects", self._steps[name], "relations")
                relations.setdefault(relation, []).append((name, by_key.get(end, end)))
        return relations

    def _relationships(self) -> dict[str, list[tuple[str, str]]]:
        """In CLEVR `relationships[r][i]` lists the objects that are r of object i."""
        relationships = self._scene.get("relationships") or {}
        remedy = 'write {"left": [[], [0]]} to say that object 0 is left of object 1'
        if not isinstance(relationships, Mapping):
            raise self._error('"relationships" must hold a JSON object', remedy, "relationships")
        names = list(self._records)
        by_index = {f"{index}{end}": x for index, x in enumerate(names) for end in ("", ".0")}
        relations: dict[str, list[tuple[str, str]]] = {}
        for relation, lists in relationships.items():
            path = ("relationships", relation)
            is_table = isinstance(lists, list) and all(isinstance(each, list) for each in lists)
            if not is_table or len(lists) != len(names):
                cause = f"{shown(relation)} needs a list for each of the {len(names)} objects"
                raise self._error(cause, remedy, *path)
            if strays := [x for each in lists for x in each if str(x) not in by_index]:
                stray = "null" if strays[0] is None else shown(str(strays[0]))
                cause = f"{shown(relation)} lists {stray}, which is no index"
                raise self._error(cause, f"indices run from 0 to {len(names) - 1}", *path)
            relations[relation] = [
                (by_index[str(index)], name)
                for name, indices in zip(names, lists, strict=True)
                for index in indices
            ]
        return relations


def documents(graphs: Mapping[str, SceneGraph], options: Options, file: Place) -> dict[str, Any]:
    """Each graph in our own format. A key is left out of all or of none, and that is said."""
    left_out = set().union(*(graph.undescriptive_keys() for graph in graphs.values()))
    left_out -= set(options.ignore)
    if left_out:
        remedy = f"{option('keep')} keeps a key that holds numbers"
        warn(f"left out of the vocabulary: {_listed(left_out)}; {remedy}", file)
    if unread := set().union(*(graph.unread_keys() for graph in graphs.values())):
        warn(f"these keys of the scene were ignored: {_listed(unread)}", file)
    return {name: graph.document(left_out) for name, graph in graphs.items()}


@cache
def _misspelt(key: str, known: frozenset[str]) -> str | None:
    return nearest(key, known, cutoff=0.8)


def _describes(key: str, value: object, options: Options) -> bool:
    """Vectors, records, and numbers such as a rotation are no words for a description."""
    members = value if isinstance(value, list) else [value]
    if any(isinstance(each, list | Mapping) for each in members):
        return False
    if key in options.keep or not any(NUMERAL.fullmatch(str(each)) for each in members):
        return True
    return not isinstance(value, list) and not _locates(key)


@cache
def _locates(key: str) -> bool:
    words = [word for word in words_of(key) if not _QUALIFYING.fullmatch(word)]
    return bool(words) and (words[-1] == "id" or all(map(_LOCATING.fullmatch, words)))


def _listed(keys: set[str]) -> str:
    return ", ".join(map(shown, sorted(keys)))
