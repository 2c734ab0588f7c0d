"""Exact learners and listeners: their speed, and how well a learner predicts people's answers."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

import concept_corpus
from concept_corpus import ConceptList, depends_on_the_set
from harness import Figure, refasp, scratch_file
from refasp import learn

# Each logic, with its bound and its noise. Those of `concepts` were chosen on the lists L1.
_LEARNERS = (("boolean", 4, 0.1), ("boolean", 4, 0.34), ("concepts", 3, 0.34))


def figures(corpora: Path) -> Iterator[Figure]:
    heard = refasp("listen", f"{corpora / 'genx'}:135", "the(red)", "-M", 20, repeats=3)
    yield Figure("`listen -M 20`, scene 135", heard.seconds, "s", at_most=5)
    lists = [each for each in concept_corpus.lists(corpora / "concepts") if each.name == "L2"]
    # The list with the most kinds of object has the most values.
    path = scratch_file("concept.json", json.dumps(max(lists, key=_kinds).domain))
    run = refasp("learn", path, "--logic", "boolean", "-M", 5, "--predict", "--online", repeats=3)
    yield Figure("`learn --predict --online -M 5` in boolean, one list", run.seconds, "s", 5)
    yield Figure("… peak memory", run.megabytes, "MB", at_most=1000)
    for is_dependent, what in ((False, "the object alone"), (True, "the set")):
        chosen = [each for each in lists if depends_on_the_set(each) == is_dependent]
        for logic, bound, noise in _LEARNERS:
            name = f"R² on {len(chosen)} lists L2 that depend on {what}: {logic}, noise {noise}"
            yield Figure(name, _explained_variance(chosen, logic, bound, noise), "")


def _kinds(concept_list: ConceptList) -> int:
    scenes = concept_list.domain["scenes"].values()
    return len({tuple(each.values()) for scene in scenes for each in scene["objects"].values()})


def _explained_variance(
    lists: Sequence[ConceptList], logic: str, bound: int, noise: float
) -> float:
    """The squared correlation, over all objects, of the prediction and the share who said yes."""
    pairs = [
        (float(prediction.probability), each.yes[prediction.point])
        for each in lists
        for prediction in learn(
            each.domain, bound, logic=logic, noise=noise, online=True
        ).predictions
    ]
    return float(np.corrcoef(np.transpose(pairs))[0, 1] ** 2)
