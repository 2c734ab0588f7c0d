"""Attribute selection."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean

from harness import Figure, refasp, scratch_file
from refasp.core.domain.datasets.folders import open_corpus
from refasp.core.domain.datasets.trials import read_trials
from refasp.speakers.experiments.selection import System, measure, split
from refasp.speakers.selection.algorithms import ALGORITHMS
from refasp.speakers.selection.selector import Settings
from refasp.support.names import natural_key
from refasp.support.parallel import SERIAL


def figures(corpora: Path) -> Iterator[Figure]:
    furniture, stars2 = corpora / "tuna" / "furniture", corpora / "stars2"
    everything = refasp("evaluate", furniture, "--algorithm", *ALGORITHMS, "--folds", 10)
    yield Figure("`evaluate`, 12 selectors on furniture", everything.seconds, "s", at_most=180)
    yield Figure(
        "… `--paper pereira`", refasp("evaluate", furniture, "--paper", "pereira").seconds, "s"
    )

    scenes = [f"{stars2}:{scene}" for scene in open_corpus(str(stars2)).scenes]
    slowest = max(refasp("select", scene, "--algorithm", "graph").seconds for scene in scenes)
    yield Figure("`select --algorithm graph`, slowest Stars2 scene", slowest, "s", at_most=1)
    trials = refasp("select", *sorted(furniture.glob("*.xml")), "--algorithm", "learned")
    yield Figure("`select --algorithm learned`, 420 files", trials.seconds, "s", at_most=5)
    wide = _wide_domain()
    slowest = max(refasp("select", wide, "--algorithm", name).seconds for name in ALGORITHMS)
    yield Figure("`select`, 100 objects and 300 properties, slowest", slowest, "s", at_most=10)
    cut = refasp("select", _long_table(), "--algorithm", "minimal", "--search-limit", 5, status=3)
    yield Figure("`select --algorithm minimal --search-limit 5`", cut.seconds, "s", at_most=6.5)
    word = refasp("evaluate", furniture, "--algorithm", "word", "--format", "json")
    dice = json.loads(word.tail)["dice"]
    yield Figure("Dice of `word` on furniture", 100 * dice, "%", at_least=62)
    yield from _unseen_in_design(furniture)


def _wide_domain() -> Path:
    random = Random(0)
    objects = {
        f"o{number}": {f"a{key}": f"v{key}-{random.randrange(10)}" for key in range(30)}
        for number in range(100)
    }
    return scratch_file("wide.json", json.dumps({"objects": objects, "target": ["o0"]}))


def _long_table() -> Path:
    """Too many rows for clingo to ground minimal.lp within the limit."""
    random = Random(0)
    rows = {f"r{n}": {f"c{k}": random.choice("vwxyz") for k in range(12)} for n in range(1500)}
    target = [name for name, row in rows.items() if "x" in (row["c0"], row["c1"], row["c2"])]
    return scratch_file("long.json", json.dumps({"objects": rows, "target": target}))


def _unseen_in_design(furniture: Path) -> Iterator[Figure]:
    """The features of `learned` were chosen on every other speaker. These are the rest."""
    trials = read_trials(str(furniture))
    speakers = sorted({str(trial.situation.speaker) for trial in trials}, key=natural_key)[1::2]
    parts = [
        (training, [trial for trial in test if trial.situation.speaker in speakers])
        for training, test in split(trials, "trial", 10, 0)
    ]
    systems = [
        System("known", "learned", Settings()),
        System("blind", "learned", Settings(speaker_blind=True)),
        System("individual", "individual", Settings()),
    ]
    for result in measure(systems, parts, SERIAL):
        what = f"Dice on the speakers not used in design: {result.system.name}"
        yield Figure(what, 100 * fmean(result.values("dice")), "%")
