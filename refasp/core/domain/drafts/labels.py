"""Which points are the target, which are distractors, and which are left unlabelled."""

from dataclasses import dataclass, field, replace
from itertools import product

from refasp.core.domain.points import point_text
from refasp.core.domain.scene import ONLY_SCENE, Domain, Point
from refasp.support.errors import InputError, LimitError, Place

MAX_UNLABELLED_PAIRS = 5 * 10**6


@dataclass
class Labels:
    """What a file or an option says. A point of which it says nothing is a distractor, unless its
    scene lists its distractors or is blank, which means that it was given no target."""

    arity: int | None = None
    target: set[Point] = field(default_factory=set)
    distractors: set[Point] = field(default_factory=set)
    unlabelled: set[Point] = field(default_factory=set)
    listing_scenes: set[str] = field(default_factory=set)
    blank_scenes: set[str] = field(default_factory=set)

    def with_target(self, arity: int, target: set[Point]) -> "Labels":
        """What was said of points of another kind no longer applies."""
        if self.arity not in (arity, None):
            return Labels(arity, target)
        distractors = self.distractors - target
        return Labels(arity, target, distractors, self.unlabelled, self.listing_scenes)

    def put_on(self, domain: Domain, file: Place) -> Domain:
        arity = 1 if self.arity is None else self.arity
        open_scenes = self.listing_scenes
        # A file that gives no scene a target has none, and waits for one from an option.
        if self.target or arity == 0:
            open_scenes = open_scenes | self.blank_scenes
        unlabelled = self.unlabelled | _points_of(open_scenes, domain, arity, file)
        return replace(
            domain,
            target=frozenset(self.target),
            unlabelled=frozenset(unlabelled - self.target - self.distractors),
            target_arity=arity,
        )


def _points_of(scenes: set[str], domain: Domain, arity: int, file: Place) -> set[Point]:
    if arity == 0:
        return scenes
    members = [domain.objects if name == ONLY_SCENE else domain.scenes[name] for name in scenes]
    if arity == 1:
        return {name for objects in members for name in objects}
    if sum(len(objects) ** 2 for objects in members) > MAX_UNLABELLED_PAIRS:
        cause = f"more than {MAX_UNLABELLED_PAIRS:,} pairs would be unlabelled"
        raise LimitError(cause, "use a smaller scene", file)
    return {pair for objects in members for pair in product(objects, repeat=2)}


def contradiction(point: Point, place: Place) -> InputError:
    cause = f"{point_text(point)} is both in the target and a distractor"
    return InputError(cause, "take it out of one of the two", place)
