"""The one place that turns a DOMAIN argument into a domain."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from refasp.core.domain.formats import detection
from refasp.core.domain.formats.prolog.popper import BACKGROUND
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support import files
from refasp.support.errors import InputError, Place, suggestion
from refasp.support.limits import DEFAULT_BUDGET, Budget
from refasp.support.resources import EXAMPLES

if TYPE_CHECKING:
    from refasp.core.domain.datasets.folders import Corpus
    from refasp.core.domain.datasets.trials import Situation


def examples() -> dict[str, Path]:
    """The shipped domains, by name."""
    return {path.stem: path for path in sorted(EXAMPLES.iterdir()) if detection.is_known(path)}


class Loader:
    """Loads domains with the same options, and opens each corpus once."""

    def __init__(self, options: Options = DEFAULTS) -> None:
        self._options = options
        self._corpora: dict[str, Corpus] = {}

    def names(self, source: str) -> list[str]:
        """A corpus folder stands for all of its scenes, and any other source for itself."""
        if os.path.isdir(source) and source not in examples() and not _is_popper_folder(source):
            return [f"{source}:{scene}" for scene in self._corpus(source).scenes]
        return [source]

    def load(self, source: str) -> Domain:
        """Read a file, `-`, a scene `FILE:ID` or `CORPUS:ID`, or an example, in that order."""
        if _is_file(source):
            return detection.read(source, self._options)
        if _is_popper_folder(source):
            return detection.read(os.path.join(source, BACKGROUND), self._options)
        # A scene's name may have a colon, and so may a path.
        for end in reversed([index for index, char in enumerate(source) if char == ":"]):
            if os.path.isfile(source[:end]):
                return detection.read(source[:end], self._options, source[end + 1 :])
        if found := self._corpus_scene(source):
            corpus, scene = found
            self._options.check_single_scene(None, Place(source))
            return corpus.domain(scene, self._options)
        example, colon, scene = source.partition(":")
        for name, file in examples().items():
            if example in (name, file.name):
                return detection.read(str(file), self._options, scene if colon else None)
        raise self._not_found(source)

    def situation(self, source: str) -> "Situation":
        """The domain, with the speaker and the condition if it is a TUNA trial."""
        from refasp.core.domain.datasets.trials import Situation, read_situation

        if path := self._tuna_file(source):
            return read_situation(path, self._options)
        return Situation(self.load(source))

    def _corpus(self, folder: str) -> "Corpus":
        from refasp.core.domain.datasets.folders import open_corpus

        if folder not in self._corpora:
            self._corpora[folder] = open_corpus(folder)
        return self._corpora[folder]

    def _corpus_scene(self, source: str) -> "tuple[Corpus, str] | None":
        folder, _, wanted = source.rpartition(":")
        if not os.path.isdir(folder):
            return None
        from refasp.core.domain.datasets.folders import find_scene

        corpus = self._corpus(folder)
        return corpus, find_scene(corpus, folder, wanted)

    def _tuna_file(self, source: str) -> str | None:
        from refasp.core.domain.datasets.tuna import Tuna

        if _is_file(source):
            return source if detection.format_of(source) is detection.FileFormat.XML else None
        match self._corpus_scene(source):
            case (Tuna() as corpus, scene):
                return corpus.path(scene)
        return None

    def _not_found(self, source: str) -> InputError:
        if os.path.isdir(source):
            remedy = f"name one of its scenes, as in {source}:{self._corpus(source).scenes[0]}"
            return InputError("this is a directory with a whole corpus", remedy, Place(source))
        remedy = suggestion(source, examples(), "check the path, or see `refasp examples`")
        return InputError("there is no such file, corpus or example", remedy, Place(source))


def load(
    source: str, target: Sequence[str] | None = None, budget: Budget = DEFAULT_BUDGET
) -> Domain:
    return Loader(Options(target, budget=budget)).load(source)


def load_each(
    source: str, target: Sequence[str] | None = None, budget: Budget = DEFAULT_BUDGET
) -> Iterator[tuple[str, Domain]]:
    """Like `load`, with each domain's name; a corpus folder gives all of its scenes."""
    loader = Loader(Options(target, budget=budget))
    return ((name, loader.load(name)) for name in loader.names(source))


def _is_popper_folder(source: str) -> bool:
    return os.path.isfile(os.path.join(source, BACKGROUND))


def _is_file(source: str) -> bool:
    return source == files.STDIN or (os.path.exists(source) and not os.path.isdir(source))
