"""The sentences of the GenX corpus, with their scenes and any labels."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from refasp.corpora import genx
from refasp.corpora.folders import find_scene
from refasp.domain.scene import Domain
from refasp.errors import InputError, Place
from refasp.logic.forms import Form, canonical
from refasp.notation.reader import Reader

_UNLABELLED = Path("labelling", "all", "devtrain.txt")


class Utterance(NamedTuple):
    """`form` is None if the sentence has no label, or one such as `wrong:e`."""

    scene: str
    sentence: str
    form: Form | None
    place: Place


class Scene(NamedTuple):
    domain: Domain
    utterances: list[Utterance]


class Corpus:
    def __init__(self, folder: str) -> None:
        if not (Path(folder) / genx.SCENE_INDEX).is_file():
            remedy = f"name a folder with {genx.SCENE_INDEX}"
            raise InputError("this is not a corpus in the layout of GenX", remedy, Place(folder))
        self._folder = folder
        self._genx = genx.GenX(Path(folder))
        self._scene = cache(lambda wanted: find_scene(self._genx, folder, wanted))
        self.domain = cache(self._genx.domain)
        self._forms: dict[str, Form] = {}

    def has(self, part: str) -> bool:
        return genx.label_file(Path(self._folder), part).exists()

    def scene_ids(self, part: str) -> set[str]:
        """The scenes of a part, whose labels are not read."""
        labels = genx.read_labels(self._path(part)) if self.has(part) else ()
        return {self._identified(each) for each in labels}

    def labelled(self, part: str) -> list[Utterance]:
        """The sentences of `training`, `init`, `dev` or `heldout` that have a form."""
        return [each for each in self._read(genx.read_labels(self._path(part))) if each.form]

    def rejected(self, part: str) -> list[Utterance]:
        """Those that the corpus marks as wrong, incomplete, or beyond its attributes."""
        path = self._path(part)
        whole = path.with_name(path.name.replace(".NOBAD", ""))
        labels = genx.read_labels(whole if whole.exists() else path)
        return [each for each in self._read(labels) if not each.form]

    def unlabelled(self, path: str | None = None) -> list[Utterance]:
        return list(self._read(genx.read_sentences(Path(path or self._folder / _UNLABELLED))))

    def by_scene(self, utterances: Iterable[Utterance]) -> list[Scene]:
        groups: dict[str, list[Utterance]] = {}
        for each in utterances:
            groups.setdefault(each.scene, []).append(each)
        return [Scene(self.domain(scene), group) for scene, group in groups.items()]

    def _path(self, part: str) -> Path:
        path = genx.label_file(Path(self._folder), part)
        if not path.exists():
            cause = f"this copy of the corpus has no {part} labels"
            raise InputError(cause, "use a full copy", Place(str(path)))
        return path

    def _read(self, labels: Iterable[genx.Label]) -> Iterator[Utterance]:
        for label in labels:
            scene = self._identified(label)
            yield Utterance(scene, label.sentence, self._form(label, scene), label.place)

    def _identified(self, label: genx.Label) -> str:
        try:
            return self._scene(label.scene)
        except InputError as error:
            raise InputError(error.cause, error.remedy, label.place) from None

    def _form(self, label: genx.Label, scene: str) -> Form | None:
        if not label.form or genx.is_mark(label.form):
            return None
        if not label.form.startswith("("):
            return canonical(Reader(self.domain(scene)).read(label.form, label.place))
        if label.form not in self._forms:
            self._forms[label.form] = canonical(Reader(None).read(label.form, label.place))
        return self._forms[label.form]
