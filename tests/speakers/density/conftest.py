"""A small corpus in the layout of GenX, whose speakers follow a rule that a model can learn."""

from random import Random

import pytest

from refasp.core.logic.default import GENX
from refasp.core.notation.printers import printer
from refasp.core.notation.reader import Reader

PARTS = {
    "LABELED_TRAINING.txt": range(1, 13),
    "init.labeled.txt": range(9, 11),
    "devtest.labeled.NOBAD.txt": range(11, 13),
    "heldout.labeled.NOBAD.txt": range(13, 16),
}


def _scene(number):
    """The target's colour is its own. Of 16 speakers, 12 say "the red toy" and 4 "the red cube"."""
    random = Random(number)
    colours = random.sample(["red", "blue", "green", "brown"], 3)
    shapes = [random.choice(["cube", "arch"]) for _ in range(4)]
    shapes[1] = shapes[0]
    objects = {
        f"{number:03}.{place}": f"{colours[min(place, 2)]}:color,{shape}:shape,misc:misc"
        for place, shape in enumerate(shapes)
    }
    nouns = ["object"] * 12 + [f"shape:{shapes[0]}"] * 4
    trees = [Reader(None, GENX).read(f"the(color:{colours[0]} & {noun})") for noun in nouns]
    return objects, "".join(
        f"it\n{printer('spf', None, GENX).show(t)}\n{number:03}\n\n" for t in trees
    )


@pytest.fixture
def corpus(write, tmp_path):
    """A full copy: it has the test split, and its training file holds init and dev."""
    scenes = {number: _scene(number) for number in range(1, 17)}
    index, attributes = "", ""
    for number, (objects, _) in scenes.items():
        target, *others = objects
        index += f"{number:03}::{target}::{' '.join(others)}\n"
        attributes += "".join(f"{name}\t{values}\n" for name, values in objects.items())
    write("genx/state/SceneIndex.txt", index)
    write("genx/state/Attributes.tsv", attributes)
    for task in ("all", "single"):
        for name, numbers in PARTS.items():
            write(f"genx/labelling/{task}/{name}", "".join(scenes[each][1] for each in numbers))
    write("more-labels.txt", "".join(scenes[each][1] for each in (1, 11, 13, 16)))
    return tmp_path / "genx"


@pytest.fixture
def few_candidates(monkeypatch):
    """Training `rerank` is then quick."""
    from refasp.api.learning import density

    full = density._rerank_settings
    monkeypatch.setattr(
        density, "_rerank_settings", lambda given: full(given)._replace(candidates=40)
    )
