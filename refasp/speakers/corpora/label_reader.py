"""The label files of the GenX corpus: where they are, and each label's scene and form."""

from functools import cache
from pathlib import Path

from refasp.core.domain.datasets import genx
from refasp.core.domain.datasets.folders import find_scene
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.genx import canonical
from refasp.core.notation.reader import Reader
from refasp.support.errors import InputError, Place


def has_genx_layout(folder: str) -> bool:
    return (Path(folder) / genx.SCENE_INDEX).is_file()


class LabelReader:
    """`task` is `all`, or `single` for the scenes whose target is one object."""

    def __init__(self, folder: str, task: str = "all") -> None:
        self._folder = Path(folder)
        self._task = task
        corpus = genx.GenX(self._folder)
        self.scene = cache(lambda wanted: find_scene(corpus, folder, wanted))
        self.domain = cache(corpus.domain)
        self._forms: dict[str, Form] = {}

    def has(self, part: str) -> bool:
        return genx.label_file(self._folder, part, self._task).exists()

    def path(self, part: str) -> Path:
        path = genx.label_file(self._folder, part, self._task)
        if not path.exists():
            cause = f"this copy of the corpus has no {part} labels"
            raise InputError(cause, "use a full copy", Place(str(path)))
        return path

    def scene_of(self, label: genx.Label) -> str:
        try:
            return self.scene(label.scene)
        except InputError as error:
            raise InputError(error.cause, error.remedy, label.place) from None

    def form(self, label: genx.Label) -> Form:
        if not label.form.startswith("("):
            domain = self.domain(self.scene_of(label))
            return canonical(Reader(domain, GENX).read(label.form, label.place))
        # SPF spells out each attribute, so its forms are the same in every scene.
        if label.form not in self._forms:
            self._forms[label.form] = canonical(Reader(None, GENX).read(label.form, label.place))
        return self._forms[label.form]
