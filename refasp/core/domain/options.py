"""What a user can say about a domain from outside its file."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from refasp.core.domain.scene import Domain, Pair, Point
from refasp.support import files
from refasp.support.errors import InputError, Place
from refasp.support.limits import DEFAULT_BUDGET, Budget
from refasp.support.names import normal
from refasp.support.wording import option

# A formula, as the function that gives its arity and the points of which it is true.
TargetFormula: TypeAlias = Callable[[Domain], tuple[int, Collection[Point]]]


class Given(NamedTuple):
    """A point as the user gave it, and its place if it stood in a file."""

    name: str | Pair
    place: Place | None = None


@dataclass(frozen=True)
class Options:
    """How to read a domain. `load_domain` describes each field."""

    target: Sequence[str | Pair] | None = None
    target_file: str | None = None
    target_where: Sequence[str] = ()
    target_formula: TargetFormula | None = None
    distractors: Sequence[str | Pair] | None = None
    distractors_file: str | None = None
    require_target: bool = True
    id_column: str | None = None
    ignore: Sequence[str] = ()
    missing: Sequence[str] | None = None
    keep: Sequence[str] = ()
    split: str | None = None
    fold_case: bool | None = None
    charset: str | None = None
    infer: bool = True
    imports: bool = True
    labels: bool = False
    budget: Budget = DEFAULT_BUDGET

    def __post_init__(self) -> None:
        is_listed = self.target is not None or self.target_file is not None
        if is_listed + bool(self.target_where) + bool(self.target_formula) > 1:
            ways = ", ".join(map(option, ("target", "target_where", "target_formula")))
            raise InputError("the target is given in two ways", f"give only one of {ways}")
        try:
            "".encode(self.charset or "utf-8")
        except LookupError:
            remedy = "name one such as cp1251, latin2 or shift_jis"
            raise InputError(f"there is no charset {self.charset!r}", remedy) from None

    @property
    def gives_target(self) -> bool:
        return bool(self.target_where or self.target_formula) or self.given_target is not None

    def check_single_scene(self, scene: str | None, place: Place) -> None:
        """For a source that is one scene and names its own objects."""
        if scene is not None:
            raise InputError(
                f"the file is one scene, and has no scene {scene!r}", "name it alone", place
            )
        if self.id_column is not None:
            cause = f"{option('id_column')} is for a table or a list of objects"
            raise InputError(f"{cause}, and this domain names its own", "leave it out", place)

    # A corpus asks for these with each scene, and a pipe can be read only once.
    @cached_property
    def given_target(self) -> list[Given] | None:
        given = _given(self.target, self.target_file, self.charset)
        if self.target_file is not None and not given:
            place = Place(files.display_name(self.target_file))
            raise InputError("the file names no target", "write an object on each line", place)
        return given

    @cached_property
    def given_distractors(self) -> list[Given] | None:
        return _given(self.distractors, self.distractors_file, self.charset)


DEFAULTS = Options()


def find_scene_id(
    wanted: str, scenes: Sequence[str], holder: str, place: Place, ids: Collection[str] = ()
) -> str:
    """The scene of `SOURCE:ID`, or else one of its other `ids`, as it is spelt: 7 finds 007."""
    wanted = normal(wanted)
    for names in (scenes, ids):
        if wanted in names:
            return wanted
        for name in names:
            if wanted and name.lstrip("0") == wanted.lstrip("0"):
                return name
    remedy = f"its scenes run from {scenes[0]} to {scenes[-1]}" if scenes else "it has none"
    raise InputError(f"the {holder} has no scene {wanted!r}", remedy, place)


def _given(
    names: Sequence[str | Pair] | None, path: str | None, charset: str | None
) -> list[Given] | None:
    if names is None and path is None:
        return None
    given = [Given(name) for name in names or ()]
    if path is not None:
        for number, line in enumerate(files.read_lines(path, charset), 1):
            if name := line.strip():
                given.append(Given(name, Place(files.display_name(path), number)))
    return given
