"""The concept-learning data of Piantadosi, Tenenbaum and Goodman (2016), as domains."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple


class ConceptList(NamedTuple):
    """The sets that some people saw of a concept, and the share who said yes of each object."""

    concept: str
    name: str
    domain: dict[str, Any]
    yes: dict[str, float]


def lists(folder: Path) -> list[ConceptList]:
    found: dict[tuple[str, str], ConceptList] = {}
    for line in (folder / "data.txt").read_text("utf-8").splitlines():
        concept, name, scene, position, label, shape, color, size, yes, no = line.split()
        own = found.setdefault((concept, name), ConceptList(concept, name, {"scenes": {}}, {}))
        objects = own.domain["scenes"].setdefault(scene, {"objects": {}, "target": []})
        objects["objects"][position] = {"shape": shape, "color": color, "size": size}
        objects["target"] += [position] * (label == "True")
        own.yes[f"{scene}/{position}"] = int(yes) / (int(yes) + int(no))
    return list(found.values())


def depends_on_the_set(concept_list: ConceptList) -> bool:
    """Whether two objects with the same features have different labels."""
    labels = defaultdict(set)
    for scene in concept_list.domain["scenes"].values():
        for name, features in scene["objects"].items():
            labels[tuple(features.values())].add(name in scene["target"])
    return any(len(each) == 2 for each in labels.values())
