"""Telling the dialects of JSON apart: our own, scene graphs, JSON Lines and JSON-LD."""

from collections.abc import Callable, Mapping
from typing import Any

from refasp.core.domain.formats import json_document
from refasp.core.domain.formats.json import json_scenes, scene_files
from refasp.core.domain.formats.json_document import Path
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import Place


def read(text: str, name: str, options: Options = DEFAULTS, scene: str | None = None) -> Domain:
    if json_document.is_lines(text):
        return _read_lines(text, name, options, scene)
    document = json_document.parse(text, name)
    if _is_linked_data(document):
        from refasp.core.domain.formats.rdf import reading

        return reading.read(text.encode(), name, options, scene)
    return _read(document, json_document.locator(text, name), options, scene)


def read_mapping(document: Mapping[str, Any], options: Options = DEFAULTS) -> Domain:
    """Read a document that is already in memory."""
    return _read(document, lambda path: Place("domain" + json_document.subscripts(path)), options)


def _read(
    document: object, locate: Callable[[Path], Place], options: Options, scene: str | None = None
) -> Domain:
    if (found := scene_files.found_in(document)) is not None:
        return scene_files.read(found, locate, options, scene)
    options.check_single_scene(None, locate(()))
    return json_scenes.read(document, locate, options, scene)


def _read_lines(text: str, name: str, options: Options, scene: str | None) -> Domain:
    """JSON Lines, with a scene to a line."""
    numbers, documents = zip(*json_document.parse_lines(text, name), strict=True)

    def locate(path: Path) -> Place:
        return Place(name, numbers[int(path[0])] if path else None)

    scenes = [{"objects": each} if isinstance(each, list) else each for each in documents]
    return scene_files.read(scene_files.listed(scenes, ()), locate, options, scene)


def _is_linked_data(document: object) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    keywords = {"@context", "@graph", "@id"}
    return isinstance(first, dict) and "objects" not in first and not keywords.isdisjoint(first)
