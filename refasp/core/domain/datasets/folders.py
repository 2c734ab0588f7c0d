"""Telling which corpus a folder holds, and finding a scene in it."""

from pathlib import Path
from typing import Protocol

from refasp.core.domain.datasets.genx import SCENE_INDEX, GenX
from refasp.core.domain.datasets.stars2 import CONTEXTS, Stars2
from refasp.core.domain.datasets.tuna import Tuna
from refasp.core.domain.options import DEFAULTS, Options, find_scene_id
from refasp.core.domain.scene import Domain
from refasp.support.errors import InputError, Place


class Corpus(Protocol):
    @property
    def scenes(self) -> list[str]: ...

    def domain(self, scene: str, options: Options = DEFAULTS) -> Domain: ...


def open_corpus(folder: str) -> Corpus:
    path = Path(folder)
    corpus: Corpus
    if (path / SCENE_INDEX).is_file():
        corpus = GenX(path)
    elif (path / CONTEXTS).is_file():
        corpus = Stars2(path)
    else:
        corpus = Tuna(path)
    if not corpus.scenes:
        remedy = f"name a domain file, or a folder with {SCENE_INDEX}, {CONTEXTS} or TUNA trials"
        raise InputError("this is a directory, and holds no corpus", remedy, Place(folder))
    return corpus


def find_scene(corpus: Corpus, folder: str, wanted: str) -> str:
    return find_scene_id(wanted, corpus.scenes, "corpus", Place(folder))
