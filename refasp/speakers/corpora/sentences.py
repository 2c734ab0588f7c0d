"""The sentences of the GenX corpus, with their scenes and any labels."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from refasp.core.domain.datasets import genx
from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.speakers.corpora.label_reader import LabelReader, has_genx_layout
from refasp.support.errors import InputError, Place

_UNLABELLED = Path("labelling", "all", "devtrain.txt")


class CorpusSentence(NamedTuple):
    """`form` is None if the sentence has no label, or one such as `wrong:e`."""

    scene: str
    sentence: str
    form: Form | None
    place: Place


class SceneSentences(NamedTuple):
    domain: Domain
    utterances: list[CorpusSentence]


class SentenceCorpus(LabelReader):
    def __init__(self, folder: str) -> None:
        if not has_genx_layout(folder):
            remedy = f"name a folder with {genx.SCENE_INDEX}"
            raise InputError("this is not a corpus in the layout of GenX", remedy, Place(folder))
        super().__init__(folder)

    def scene_ids(self, part: str) -> set[str]:
        """The scenes of a part, whose labels are not read."""
        labels = genx.read_labels(self.path(part)) if self.has(part) else ()
        return {self.scene_of(each) for each in labels}

    def labelled(self, part: str) -> list[CorpusSentence]:
        """The sentences of `training`, `init`, `dev` or `heldout` that have a form."""
        return [each for each in self._read(genx.read_labels(self.path(part))) if each.form]

    def rejected(self, part: str) -> list[CorpusSentence]:
        """Those that the corpus marks as wrong, incomplete, or beyond its attributes."""
        path = self.path(part)
        whole = path.with_name(path.name.replace(".NOBAD", ""))
        labels = genx.read_labels(whole if whole.exists() else path)
        return [each for each in self._read(labels) if not each.form]

    def unlabelled(self, path: str | None = None) -> list[CorpusSentence]:
        return list(self._read(genx.read_sentences(Path(path or self._folder / _UNLABELLED))))

    def by_scene(self, utterances: Iterable[CorpusSentence]) -> list[SceneSentences]:
        groups: dict[str, list[CorpusSentence]] = {}
        for each in utterances:
            groups.setdefault(each.scene, []).append(each)
        return [SceneSentences(self.domain(scene), group) for scene, group in groups.items()]

    def _read(self, labels: Iterable[genx.Label]) -> Iterator[CorpusSentence]:
        for label in labels:
            scene, has_form = self.scene_of(label), label.form and not genx.is_mark(label.form)
            yield CorpusSentence(
                scene, label.sentence, self.form(label) if has_form else None, label.place
            )
