"""The GenX corpus of FitzGerald, Artzi and Zettlemoyer (2013)."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import InputError, Place
from refasp.support.files import read_text

SCENE_INDEX = Path("state", "SceneIndex.txt")
ATTRIBUTES = Path("state", "Attributes.tsv")
SPLITS = ("dev", "heldout")
# Each part's label file, in order of preference. The authors labelled all but `training`.
_LABEL_FILES = {
    "training": ("LABELED_TRAINING.txt",),
    "init": ("init.labeled.NOBAD.txt", "init.labeled.txt"),
    "dev": ("devtest.labeled.NOBAD.txt", "devtest.labeled.txt"),
    "heldout": ("heldout.labeled.NOBAD.txt", "heldout.labeled.txt"),
}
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

    def domain(self, scene: str, options: Options = DEFAULTS) -> Domain:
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
        return draft.finish(options, place, "list its objects after the first ::")


def label_file(folder: Path, part: str, task: str = "all") -> Path:
    """Where the labels of `training`, `init`, `dev` or `heldout` are, or would be.

    The task is `all`, or `single` for the scenes whose target is one object.
    """
    paths = [folder / "labelling" / task / name for name in _LABEL_FILES[part]]
    return next((path for path in paths if path.exists()), paths[0])


def photograph(domain: Domain) -> str:
    """Scenes of one photograph show the same objects, whose ids begin with its number."""
    return domain.objects[0].partition(".")[0]


def _add_properties(name: str, record: _Record, draft: Draft[Place]) -> None:
    for pair in map(str.strip, record.fields[0].split(",")):
        if pair in ("", _OBJECT):
            continue
        value, _, attribute = pair.partition(":")
        if not (value and attribute):
            raise InputError(f"{pair!r} is not a property", "write value:attribute", record.place)
        draft.add_property(attribute, value, [name], record.place)


def _lines(path: Path) -> Iterator[tuple[str, Place]]:
    file = str(path)
    for number, line in enumerate(read_text(file).split("\n"), 1):
        yield line, Place(file, number)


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


def is_mark(label: str) -> bool:
    """Whether a label says that its sentence has no usable form, as `wrong:e` does."""
    return label.endswith(":e") and label.removesuffix(":e").isalnum()


def read_labels(path: Path) -> Iterator[Label]:
    """The blocks of a label file. A form may be a mark such as `wrong:e`."""
    for (sentence, _), (form, where), (scene, _) in _blocks(path, "a sentence, a form"):
        yield Label(sentence, form, scene, where)


def read_sentences(path: Path) -> Iterator[Label]:
    """The blocks of a file with no forms, such as devtrain.txt."""
    for (sentence, where), (scene, _) in _blocks(path, "a sentence"):
        yield Label(sentence, "", scene, where)


def _blocks(path: Path, before_id: str) -> Iterator[list[tuple[str, Place]]]:
    block: list[tuple[str, Place]] = []
    for line, place in (*_lines(path), ("", Place(str(path)))):
        if line.strip():
            block.append((line.strip(), place))
        elif len(block) == before_id.count(",") + 2:
            yield block
            block = []
        elif block:
            remedy = f"write {before_id} and a scene id, then an empty line"
            raise InputError(f"the block has {len(block)} lines", remedy, block[0][1])
