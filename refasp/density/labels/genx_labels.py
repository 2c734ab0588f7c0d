"""The labelled scenes of the GenX corpus, by split."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from refasp.corpora import genx
from refasp.corpora.folders import find_scene
from refasp.density.labels.examples import MARKED, Example, Sieve
from refasp.errors import InputError, Place
from refasp.logic.forms import Form, canonical
from refasp.notation.reader import Reader


def is_genx(folder: str) -> bool:
    return (Path(folder) / genx.SCENE_INDEX).is_file()


class Labels:
    """`task` is `all`, or `single` for the scenes whose target is one object."""

    def __init__(self, folder: str, task: str = "all") -> None:
        self._folder = folder
        self._task = task
        self._corpus = genx.GenX(Path(folder))
        self._scene = cache(lambda wanted: find_scene(self._corpus, folder, wanted))
        self._forms: dict[str, Form] = {}

    def training(self, held_out: Sequence[str] = (), extra: Sequence[str] = ()) -> list[Example]:
        """Every labelled scene that is in neither the test split nor one that is held out.

        The `extra` files add labels for the sentences that have none.
        """
        blocks = self._blocks(self._path("training"))
        by_authors = self._optional("init") | self._optional("dev")
        blocks |= by_authors
        additions = self._additions(blocks, extra)
        banned = set(self._optional("heldout")).union(
            *(self._blocks(self._path(part)) for part in held_out)
        )
        sieve, examples = Sieve(), []
        for scene in sorted((blocks.keys() | additions.keys()) - banned):
            example = self._example(scene, blocks.get(scene, []), sieve, scene not in by_authors)
            example.extra.update(self._referring(additions.get(scene, []), example, sieve))
            examples.append(example)
        sieve.report()
        return [each for each in examples if each.counts or each.extra]

    def split(self, part: str) -> list[Example]:
        sieve, blocks = Sieve(), self._blocks(self._path(part))
        examples = [self._example(scene, blocks[scene], sieve) for scene in sorted(blocks)]
        sieve.report()
        return [each for each in examples if each.counts]

    def of_scene(self, wanted: str) -> Counter[Form]:
        scene = self._scene(wanted)
        for part in ("heldout", "dev", "init", "training"):
            if labels := self._optional(part).get(scene):
                sieve = Sieve()
                example = self._example(scene, labels, sieve)
                sieve.report()
                return example.counts
        return Counter()

    def _path(self, part: str) -> Path:
        path = genx.label_file(Path(self._folder), part, self._task)
        if not path.exists():
            cause = f"this copy of the corpus has no {part} labels"
            raise InputError(cause, "use a full copy", Place(str(path)))
        return path

    def _optional(self, part: str) -> dict[str, list[genx.Label]]:
        path = genx.label_file(Path(self._folder), part, self._task)
        return self._blocks(path) if path.exists() else {}

    def _blocks(self, path: Path) -> dict[str, list[genx.Label]]:
        blocks: dict[str, list[genx.Label]] = {}
        for label in genx.read_labels(path):
            try:
                blocks.setdefault(self._scene(label.scene), []).append(label)
            except InputError as error:
                raise InputError(error.cause, error.remedy, label.place) from None
        return blocks

    def _additions(
        self, blocks: dict[str, list[genx.Label]], paths: Sequence[str]
    ) -> dict[str, list[genx.Label]]:
        additions: dict[str, list[genx.Label]] = {}
        for path in paths:
            if not (offered := self._blocks(Path(path))):
                raise InputError("the file has no labels", "make it again", Place(path))
            for scene, labels in offered.items():
                added = additions.setdefault(scene, [])
                labelled = Counter(_words(each) for each in (*blocks.get(scene, ()), *added))
                for label in labels:
                    labelled[_words(label)] -= 1
                    if labelled[_words(label)] < 0:
                        added.append(label)
        return additions

    def _example(
        self, scene: str, labels: list[genx.Label], sieve: Sieve, is_parsed: bool = False
    ) -> Example:
        domain = self._corpus.domain(scene)
        example = Example(
            scene, domain, genx.photograph(domain), is_parsed=is_parsed, is_numbered=True
        )
        example.counts.update(self._referring(labels, example, sieve))
        return example

    def _referring(
        self, labels: list[genx.Label], example: Example, sieve: Sieve
    ) -> Iterable[Form]:
        for label in labels:
            if genx.is_mark(label.form):
                sieve.refuse(MARKED, label.place)
            elif sieve.passes(form := self._form(label, example), example, label.place):
                yield form

    def _form(self, label: genx.Label, example: Example) -> Form:
        if not label.form.startswith("("):
            return canonical(Reader(example.domain).read(label.form, label.place))
        # SPF spells out each attribute, so its forms are the same in every scene.
        if label.form not in self._forms:
            self._forms[label.form] = canonical(Reader(None).read(label.form, label.place))
        return self._forms[label.form]


def _words(label: genx.Label) -> str:
    return "".join(re.findall(r"\w", label.sentence.casefold()))
