"""Why a target cannot be named, in plain words. Each sentence states only what was checked."""

from collections.abc import Iterator

from refasp.core.domain.points import point_text
from refasp.core.domain.scene import Domain
from refasp.core.logic.vocabulary import measures
from refasp.core.notation.words import Words
from refasp.core.problem import Problem
from refasp.questions.classes.visibility import visibility
from refasp.questions.shortest.differences import Power, Step, look_alike, missing_power
from refasp.questions.shortest.naming import Obstacle
from refasp.support.names import shown

_MOST_ENDS = 4
_POWERS = {
    "read": "read the {noun} {word}",
    "follow": "follow the relation {word}",
    "follow backwards": "follow the relation {word} backwards",
    "count": "count the objects that {word} leads to",
    "count backwards": "count the objects that {word} leads from",
    "see loops": "see that {word} relates an object to itself",
}
_ALIKE = "They have the same properties, and stand in the same relations to like objects."


def claim(obstacle: Obstacle) -> str:
    """What the proof shows."""
    if obstacle.outside is None:
        return "Of all the values that this logic's operators can build, none fits the target."
    members = " and ".join(map(point_text, obstacle.members or [obstacle.inside]))
    distractor = point_text(obstacle.outside)
    if obstacle.twins:
        return f"No form tells {members}, which is in the target, from {distractor}, which is not."
    return f"Every form that includes {members} includes {distractor}, which is a distractor."


def reason(problem: Problem, obstacle: Obstacle) -> str:
    """The claim, and what the logic overlooks."""
    return " ".join([claim(obstacle), *_causes(problem, obstacle)])


def _causes(problem: Problem, obstacle: Obstacle) -> Iterator[str]:
    domain, pair = problem.domain, (obstacle.inside, obstacle.outside)
    are_objects = domain.target_arity == 1
    if obstacle.twins and are_objects and (missing := missing_power(problem, pair)):
        power, steps = missing
        yield from map(_step_text, steps)
        ability = _power_text(power, domain)
        yield f"A logic that could {ability} would tell them apart; this one cannot."
    elif obstacle.twins and are_objects and look_alike(domain, pair):
        yield _ALIKE
    else:
        if obstacle.members:
            yield "This logic has no disjunction, so it can say only what they have in common."
        elif obstacle.inside and obstacle.outside and not obstacle.twins:
            yield from _lacking(problem, obstacle.inside, obstacle.outside)
        if obstacle.remark:
            yield f"{obstacle.remark[0].upper()}{obstacle.remark[1:]}."


def _power_text(power: Power, domain: Domain) -> str:
    noun = "measure" if power.word in measures(domain) else "attribute"
    return _POWERS[power.kind].format(noun=noun, word=shown(power.word))


def _step_text(step: Step) -> str:
    near, far = ("from", "to") if step.view.is_forward else ("to", "from")
    first, second = (
        f"{near} {shown(name)} {far} {_some(ends)}"
        for name, ends in zip(step.pair, step.ends, strict=True)
    )
    return f"The relation {shown(step.view.relation)} leads {first}, and {second}."


def _some(names: list[str]) -> str:
    if len(names) > _MOST_ENDS:
        return f"{len(names):,} objects"
    return " and ".join(map(shown, names)) or "nothing"


def _lacking(problem: Problem, inside: str, outside: str) -> Iterator[str]:
    domain, visible = problem.domain, visibility(problem).properties
    for key in domain.properties_of(outside):
        if key in visible and inside not in domain.properties[key]:
            word = Words(domain, problem.logic).spell(*key)
            yield f"Of the two, only {shown(inside)} lacks {word}, but this logic cannot say so."
            return
