"""What a form's value must be, and what that asks of its children.

The goals of children only spare the census work: they rule out no child that could serve.
"""

from functools import cache
from typing import NamedTuple

from .semantics import values
from .setting import Label, Setting
from .shapes import direction
from .syntax import PlainDeclaration

# Probing takes a value for each point of an argument, and is not done past this many bits in all.
MOST_PROBED_BITS = 2**30


class Goal(NamedTuple):
    """The values that include `inside` and avoid `outside`, but for so many `errors` in all."""

    inside: int
    outside: int
    errors: int = 0

    def admits(self, value: int) -> bool:
        missed, extra = self.inside & ~value, self.outside & value
        return missed.bit_count() + extra.bit_count() <= self.errors

    def is_impossible(self) -> bool:
        return (self.inside & self.outside).bit_count() > self.errors

    def part(self, inside: int, outside: int) -> "Goal":
        """A goal with the same allowance of errors. If it rules out nothing, it is ANY."""
        is_idle = inside.bit_count() + outside.bit_count() <= self.errors
        return ANY if is_idle else Goal(inside, outside, self.errors)


ANY = Goal(0, 0)


def target_goal(setting: Setting, errors: int = 0) -> Goal:
    domain = setting.domain
    inside, outside = (setting.value(x, domain.arity) for x in (domain.target, domain.distractors))
    return Goal(inside, outside, errors)


class ChildGoals:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.probes = cache(self.find_probes)

    def of(self, declared: PlainDeclaration, label: Label, goal: Goal) -> tuple[Goal, ...]:
        """What each child must include and avoid, if the node is to meet the goal.

        Suppose that the set only grows, or only shrinks, as each argument grows. Then some choice
        of "everything" or "nothing" for the arguments makes it greatest. If changing one point in
        one argument from there loses part of `inside`, so does every choice with that change. In
        the same way, a change from where the set is least may let in part of `outside`.
        """
        directions = [direction(declared.body, argument) for argument in declared.arguments]
        widest = max(map(self.setting.width, declared.child_arities), default=0)
        is_too_wide = widest * self.setting.width(declared.arity) > MOST_PROBED_BITS
        if goal == ANY or {"grows", "shrinks"} in directions or is_too_wide:
            return (ANY,) * len(directions)
        goals = []
        for i, found in enumerate(directions):
            from_greatest, from_least = self.probes(declared, label, i)
            self.setting.spend(2 * len(from_greatest))
            losing = culprits([goal.inside & ~value for value in from_greatest], goal)
            letting_in = culprits([goal.outside & value for value in from_least], goal)
            if "shrinks" in found:
                goals.append(goal.part(inside=letting_in, outside=losing))
            else:
                goals.append(goal.part(inside=losing, outside=letting_in))
        return tuple(goals)

    def find_probes(self, declared: PlainDeclaration, label: Label, i: int) -> list[list[int]]:
        """The set after each such change to argument i, from the greatest and from the least."""
        setting, scope = self.setting, self.setting.labels(declared)[label]
        greatest, least = [], []
        for argument, arity in zip(declared.arguments, declared.child_arities, strict=True):
            is_shrinking = "shrinks" in direction(declared.body, argument)
            greatest.append(0 if is_shrinking else setting.everything[arity])
            least.append(setting.everything[arity] if is_shrinking else 0)
        probes, bits = [], range(setting.width(declared.child_arities[i]))
        for start in (greatest, least):
            cases = ((*start[:i], start[i] ^ (1 << bit), *start[i + 1 :]) for bit in bits)
            probes.append(values(setting, declared, scope, cases))
        return probes


def culprits(wrong: list[int], goal: Goal) -> int:
    """The points of a child whose change makes an error. `wrong` has the errors of each change.

    Where some errors are allowed, no error is laid to two points. So a child never has more
    errors than its parent.
    """
    points = blamed = 0
    for bit, errors in enumerate(wrong):
        if free := errors & ~blamed:
            points |= 1 << bit
            blamed |= free & -free if goal.errors else 0
    return points
