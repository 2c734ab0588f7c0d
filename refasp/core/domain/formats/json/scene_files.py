"""JSON that holds scenes in a layout other than ours: a list of them, or one to a key or a line."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from refasp.core.domain.formats.json import json_scenes, scene_graphs
from refasp.core.domain.formats.json.scene_graphs import SceneGraph, is_graph
from refasp.core.domain.formats.json_document import Path
from refasp.core.domain.options import Options, find_scene_id
from refasp.core.domain.scene import ONLY_SCENE, Domain
from refasp.support.errors import InputError, Place, warn
from refasp.support.names import shown
from refasp.support.progress import note

# Each scene of a file, by its name, with the path to it.
FoundScenes: TypeAlias = dict[str, tuple[Path, Any]]

_ID_KEYS = ("image_index", "image_id", "identifier", "id", "name")


def found_in(document: object) -> FoundScenes | None:
    """The scenes of a document, or None if it is in our own format or in none."""
    if isinstance(document, list) and document and all(isinstance(x, Mapping) for x in document):
        if "objects" in document[0]:
            return listed(document, ())
        return {"0": ((), {"objects": document})}
    if not isinstance(document, Mapping) or not document:
        return None
    if "objects" in document:
        return {"0": ((), document)} if is_graph(document) else None
    scenes = document.get("scenes")
    if isinstance(scenes, list):
        return listed(scenes, ("scenes",))
    if isinstance(scenes, Mapping) and any(map(is_graph, scenes.values())):
        return {str(name): (("scenes", name), scene) for name, scene in scenes.items()}
    if scenes is None and all(isinstance(x, Mapping) and "objects" in x for x in document.values()):
        return {str(name): ((name,), scene) for name, scene in document.items()}
    return None


def listed(scenes: list[Any], root: Path) -> FoundScenes:
    return {str(index): ((*root, index), scene) for index, scene in enumerate(scenes)}


def read(
    found: FoundScenes, locate: Callable[[Path], Place], options: Options, wanted: str | None
) -> Domain:
    """A file of one scene is that scene."""
    file = Place(locate(()).file)
    if not found:
        raise InputError("the file has no scenes", "add one", file)
    if wanted is not None or len(found) == 1:
        found = {ONLY_SCENE: found[_picked(wanted, found, file)]}
    for path, scene in found.values():
        _check_has_objects(scene, path, locate)
    if empty := [name for name, (_, scene) in found.items() if name and not scene["objects"]]:
        warn(f"scenes with no objects were left out: {len(empty):,}, such as {empty[0]}", file)
        found = {name: each for name, each in found.items() if each[1]["objects"]}
    graphs = {
        name: SceneGraph(scene, path, options, locate)
        for name, (path, scene) in found.items()
        if is_graph(scene)
    }
    scenes = {name: scene for name, (_, scene) in found.items()}
    scenes |= scene_graphs.documents(graphs, options, file)

    def place(path: Path) -> Place:
        if ONLY_SCENE not in found and len(path) < 2:
            return file
        name, inner = (ONLY_SCENE, path) if ONLY_SCENE in found else (str(path[1]), path[2:])
        return graphs[name].place(inner) if name in graphs else locate((*found[name][0], *inner))

    return json_scenes.read(scenes.get(ONLY_SCENE, {"scenes": scenes}), place, options)


def _check_has_objects(scene: object, path: Path, locate: Callable[[Path], Place]) -> None:
    if not isinstance(scene, Mapping) or not isinstance(scene.get("objects"), list | Mapping):
        keys = ", ".join(map(shown, scene)) if isinstance(scene, Mapping) else ""
        cause = 'a scene needs a list of "objects"' + (f", and this has {keys}" if keys else "")
        raise InputError(cause, 'write {"objects": [{"color": "red"}]}', locate(path))


def _picked(wanted: str | None, found: FoundScenes, file: Place) -> str:
    """A scene is picked by its key or position, or else by an id that it carries."""
    if wanted is None:
        return next(iter(found))
    ids = {
        str(scene[key]): name
        for key in reversed(_ID_KEYS)
        for name, (_, scene) in reversed(found.items())
        if isinstance(scene, Mapping) and key in scene
    }
    name = find_scene_id(wanted, list(found), "file", file, ids)
    if name in found and ids.get(name, name) != name:
        note(f"{file}: scene {name} was counted from 0; the one with that id is {ids[name]}")
    return name if name in found else ids[name]
