"""The GenX corpus of FitzGerald, Artzi and Zettlemoyer (2013)."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from refasp.domain.draft import Draft
from refasp.domain.scene import Domain
from refasp.errors import InputError, Place
from refasp.files import read_text

SCENE_INDEX = Path("state", "SceneIndex.txt")
ATTRIBUTES = Path("state", "Attributes.tsv")
# The corpus's spelling of `object`, which is built in here.
_OBJECT = "misc:misc"


class _Record(NamedTuple):
    fields: list[str]
    place: Place


class Label(NamedTuple):
    """One description: a sentence, its form in SPF notation, and the scene's id."""

    sentence: str
    form: str
    scene: str
    place: Place


class GenX:
    def __init__(self, folder: Path) -> None:
        self._scenes = _records(folder / SCENE_INDEX, "::", "scene::targets::distractors")
        self._objects = _records(folder / ATTRIBUTES, "\t", "object\tvalue:attribute,…")

    @property
    def scenes(self) -> list[str]:
        return list(self._scenes)

    def domain(self, scene: str, target: Sequence[str] | None = None) -> Domain:
        (targets, distractors), place = self._scenes[scene]
        draft: Draft[Place] = Draft(lambda origin: origin)
        for name in f"{targets} {distractors}".split():
            if name not in self._objects:
                raise InputError(
                    f"the object {name} has no attributes", f"add it to {ATTRIBUTES}", place
                )
            draft.add_object(name, place)
            _add_properties(name, self._objects[name], draft)
        for name in targets.split():
            draft.add_target(name, place)
        return draft.finish(target, place, "list its objects after the first ::")


def _add_properties(name: str, record: _Record, draft: Draft[Place]) -> None:
    for pair in map(str.strip, record.fields[0].split(",")):
        if pair in ("", _OBJECT):
            continue
        value, _, attribute = pair.partition(":")
        if not (value and attribute):
            raise InputError(f"{pair!r} is not a property", "write value:attribute", record.place)
        draft.add_property(attribute, value, [name], record.place)


def _lines(path: Path) -> Iterator[tuple[str, Place]]:
    for number, line in enumerate(read_text(str(path)).split("\n"), 1):
        yield line, Place(str(path), number)


def _records(path: Path, separator: str, shape: str) -> dict[str, _Record]:
    records: dict[str, _Record] = {}
    for line, place in _lines(path):
        if not line.strip():
            continue
        key, *fields = map(str.strip, line.split(separator))
        if len(fields) != shape.count(separator):
            raise InputError("the line has the wrong number of fields", f"write {shape!r}", place)
        if key in records:
            cause = f"the id {key} is repeated from line {records[key].place.line}"
            raise InputError(cause, "keep one of the two", place)
        records[key] = _Record(fields, place)
    return records


def read_labels(path: Path) -> Iterator[Label]:
    """The blocks of a label file. A form may be a mark such as `wrong:e`."""
    block: list[tuple[str, Place]] = []
    for line, place in (*_lines(path), ("", Place(str(path)))):
        if line.strip():
            block.append((line.strip(), place))
        elif len(block) == 3:
            (sentence, _), (form, where), (scene, _) = block
            yield Label(sentence, form, scene, where)
            block = []
        elif block:
            remedy = "write a sentence, a form and a scene id, then an empty line"
            raise InputError(f"the block has {len(block)} lines", remedy, block[0][1])
