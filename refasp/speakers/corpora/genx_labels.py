"""The labelled scenes of the GenX corpus, by split."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from refasp.core.domain.datasets import genx
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.speakers.corpora.examples import MARKED, Example, LabelChecker
from refasp.speakers.corpora.label_reader import LabelReader
from refasp.support.errors import InputError, Place


class GenxLabels(LabelReader):
    """The labels that refer in a `logic`, which must keep the operators of the corpus."""

    def __init__(self, folder: str, logic: Logic, task: str = "all") -> None:
        super().__init__(folder, task)
        self._logic = logic

    def training(self, held_out: Sequence[str] = (), extra: Sequence[str] = ()) -> list[Example]:
        """Every labelled scene that is in neither the test split nor one that is held out.

        The `extra` files add labels for the sentences that have none.
        """
        blocks = self._blocks(self.path("training"))
        by_authors = self._optional("init") | self._optional("dev")
        blocks |= by_authors
        additions = self._additions(blocks, extra)
        banned = set(self._optional("heldout")).union(
            *(self._blocks(self.path(part)) for part in held_out)
        )
        checker, examples = LabelChecker(), []
        for scene in sorted((blocks.keys() | additions.keys()) - banned):
            example = self._example(scene, blocks.get(scene, []), checker, scene not in by_authors)
            example.extra.update(self._referring(additions.get(scene, []), example, checker))
            examples.append(example)
        checker.report()
        return [each for each in examples if each.counts or each.extra]

    def split(self, part: str) -> list[Example]:
        checker, blocks = LabelChecker(), self._blocks(self.path(part))
        examples = [self._example(scene, blocks[scene], checker) for scene in sorted(blocks)]
        checker.report()
        return [each for each in examples if each.counts]

    def of_scene(self, wanted: str) -> Counter[Form]:
        scene = self.scene(wanted)
        for part in ("heldout", "dev", "init", "training"):
            if labels := self._optional(part).get(scene):
                checker = LabelChecker()
                example = self._example(scene, labels, checker)
                checker.report()
                return example.counts
        return Counter()

    def _optional(self, part: str) -> dict[str, list[genx.Label]]:
        return self._blocks(self.path(part)) if self.has(part) else {}

    def _blocks(self, path: Path) -> dict[str, list[genx.Label]]:
        blocks: dict[str, list[genx.Label]] = {}
        for label in genx.read_labels(path):
            blocks.setdefault(self.scene_of(label), []).append(label)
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
        self, scene: str, labels: list[genx.Label], checker: LabelChecker, is_parsed: bool = False
    ) -> Example:
        domain = self.domain(scene)
        example = Example(
            scene,
            Problem(domain, self._logic),
            genx.photograph(domain),
            is_parsed=is_parsed,
            is_numbered=True,
        )
        example.counts.update(self._referring(labels, example, checker))
        return example

    def _referring(
        self, labels: list[genx.Label], example: Example, checker: LabelChecker
    ) -> Iterable[Form]:
        for label in labels:
            if genx.is_mark(label.form):
                checker.refuse(MARKED, label.place)
            else:
                yield from checker.passed(self.form(label), example, label.place)


def _words(label: genx.Label) -> str:
    return "".join(re.findall(r"\w", label.sentence.casefold()))
