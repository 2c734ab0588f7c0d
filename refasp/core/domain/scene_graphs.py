"""Scene graphs in JSON, as CLEVR has them: a list of objects, and relations as lists of indices."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from refasp.core.domain.json_document import Path
from refasp.core.domain.options import Options
from refasp.support.errors import InputError, Place, nearest, suggestion
from refasp.support.names import NUMERAL, shown
from refasp.support.progress import note

# The keys of a scene that mean what they do in our own format.
_SHARED_KEYS = ("relations", "values", "target", "distractors", "lexicon")
# A number under such a key says where an object is, or which it is, and not what it is like.
_NOT_DESCRIPTIVE = re.compile(
    r"rotation|orientation|angle|theta|yaw|pitch|roll|coord|position|location|box|pixel"
    r"|(^|_)([xyzwh]([0-9]|min|max)?|id|idx|index)($|_)",
    re.IGNORECASE,
)


class SceneGraph:
    """One scene of a file, as a `document` in our own JSON format."""

    def __init__(
        self, whole: Any, wanted: str | None, options: Options, locate: Callable[[Path], Place]
    ) -> None:
        self._locate = locate
        self._file = locate(()).file
        self._root, scene = self._pick(whole, wanted)
        if not isinstance(scene, Mapping) or not isinstance(scene.get("objects"), list):
            raise self._error('a scene needs a list of "objects"', "add one")
        objects = scene["objects"]
        for index, each in enumerate(objects):
            if not isinstance(each, Mapping):
                remedy = 'write its attributes, as in {"color": "red"}'
                raise self._error(f"object {index} is not a JSON object", remedy, "objects", index)
        self._names = self._names_of(objects, options.id_column)
        self.document = {key: scene[key] for key in _SHARED_KEYS if key in scene}
        self.document["objects"] = self._described(objects, options)
        self._add_marked_target(objects)
        self._add_relationships(scene)
        self._check_keys(scene)

    def place(self, path: Path) -> Place:
        """Where a part of `document` came from."""
        if len(path) > 1 and path[0] == "objects" and path[1] in self._names:
            path = ("objects", self._names.index(str(path[1])), *path[2:])
        return self._locate((*self._root, *path))

    def _error(self, cause: str, remedy: str, *path: str | int) -> InputError:
        return InputError(cause, remedy, self._locate((*self._root, *path)))

    def _check_keys(self, scene: Mapping[str, Any]) -> None:
        known = {*_SHARED_KEYS, "objects", "relationships"}
        unread = set(scene) - known
        for key in sorted(unread):
            if meant := nearest(key, known.difference(scene), cutoff=0.8):
                raise self._error(f"unknown key {shown(key)}", f'did you mean "{meant}"?', key)
        if unread:
            note(f"{self._file}: these keys of the scene were ignored: {_listed(unread)}")

    def _pick(self, whole: Any, wanted: str | None) -> tuple[Path, Any]:
        scenes = _scenes(whole)
        if not scenes:
            raise InputError("the file has no scenes", "add one", Place(self._file))
        if wanted is None and len(scenes) == 1:
            return scenes[0]
        positions = [str(index) for index in range(len(scenes))]
        images = [str(x.get("image_index")) if isinstance(x, Mapping) else "" for _, x in scenes]
        number = wanted and (wanted.lstrip("0") or "0")
        if number in positions:
            if images[int(number)] not in (number, "None", ""):
                image = f"its image_index is {images[int(number)]}"
                note(f"{self._file}: scene {number} was counted from 0 in the file; {image}")
            return scenes[int(number)]
        if number in images:
            return scenes[images.index(number)]
        cause = f"the file has {len(scenes):,} scenes"
        if wanted is not None:
            cause = f"the file has no scene {shown(wanted)}"
        remedy = f"pick one from {self._file}:0 to {self._file}:{positions[-1]}"
        raise InputError(cause, remedy, Place(self._file))

    def _names_of(self, objects: list[Mapping[str, Any]], key: str | None) -> list[str]:
        if key is None:
            return [str(index) for index in range(len(objects))]
        indices: dict[str, int] = {}
        for index, each in enumerate(objects):
            if not isinstance(each.get(key), str | int):
                remedy = suggestion(key, each, "give it one, or leave --id out")
                raise self._error(f"object {index} has no {shown(key)}", remedy, "objects", index)
            name = str(each[key])
            if indices.setdefault(name, index) != index:
                cause = f"objects {indices[name]} and {index} have the same {shown(key)}"
                raise self._error(cause, "choose another --id", "objects", index)
        return list(indices)

    def _described(self, objects: list[Mapping[str, Any]], options: Options) -> dict[str, Any]:
        left_out = {key for each in objects for key in each if not _describes(key, each[key])}
        left_out -= {options.id_column, "target", *options.ignore}
        if left_out:
            note(f"{self._file}: left out of the vocabulary: {_listed(left_out)}")
        left_out |= {"target", options.id_column or "target"}
        # What --ignore names must be there to be taken out, whatever its shape.
        return {
            name: {
                key: value if _describes(key, value) else ""
                for key, value in each.items()
                if key not in left_out
            }
            for name, each in zip(self._names, objects, strict=True)
        }

    def _add_marked_target(self, objects: list[Mapping[str, Any]]) -> None:
        for index, each in enumerate(objects):
            mark = each.get("target")
            if mark is not None and (not isinstance(mark, bool) or "target" in self.document):
                remedy = 'mark objects with "target": true, or else give the scene a "target"'
                raise self._error(f'object {index} has a "target"', remedy, "objects", index)
        marked = [name for name, x in zip(self._names, objects, strict=True) if x.get("target")]
        if marked:
            self.document["target"] = marked

    def _add_relationships(self, scene: Mapping[str, Any]) -> None:
        """`relationships[r][i]` lists the objects that are r of object i."""
        relationships = scene.get("relationships")
        if not relationships:
            return
        remedy = 'write {"left": [[], [0]]} to say that object 0 is left of object 1'
        if not isinstance(relationships, Mapping) or "relations" in scene:
            cause = '"relationships" must hold a JSON object, and stand in place of "relations"'
            raise self._error(cause, remedy, "relationships")
        names = self._names
        by_index = {f"{index}{end}": x for index, x in enumerate(names) for end in ("", ".0")}
        relations: dict[str, list[tuple[str, str]]] = {}
        for relation, lists in relationships.items():
            path = ("relationships", relation)
            is_table = isinstance(lists, list) and all(isinstance(each, list) for each in lists)
            if not is_table or len(lists) != len(names):
                cause = f"{shown(relation)} needs a list for each of the {len(names)} objects"
                raise self._error(cause, remedy, *path)
            if strays := [x for each in lists for x in each if str(x) not in by_index]:
                cause = f"{shown(relation)} lists {shown(str(strays[0]))}, which is no index"
                raise self._error(cause, f"indices run from 0 to {len(names) - 1}", *path)
            relations[relation] = [
                (by_index[str(index)], name)
                for name, indices in zip(names, lists, strict=True)
                for index in indices
            ]
        self.document["relations"] = relations


def _scenes(whole: Any) -> list[tuple[Path, Any]]:
    """A file is a scene, a list of scenes with or without a header, or just a list of objects."""
    if isinstance(whole, Mapping):
        if "objects" in whole:
            return [((), whole)]
        return [(("scenes", index), scene) for index, scene in enumerate(whole["scenes"])]
    if "objects" in whole[0]:
        return [((index,), scene) for index, scene in enumerate(whole)]
    return [((), {"objects": whole})]


def _describes(key: str, value: object) -> bool:
    """Vectors, records, and numbers such as a rotation are no words for a description."""
    if isinstance(value, list):
        return not any(_is_number(each) or isinstance(each, list | Mapping) for each in value)
    if _is_number(value):
        return not _NOT_DESCRIPTIVE.search(key)
    return not isinstance(value, Mapping)


def _is_number(value: object) -> bool:
    return isinstance(value, str | int | float) and bool(NUMERAL.fullmatch(str(value)))


def _listed(keys: set[str]) -> str:
    return ", ".join(map(shown, sorted(keys)))
