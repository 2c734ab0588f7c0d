"""Verdicts on random claims in random logics, against the evaluator on all the small scenes."""

from itertools import product
from math import prod
from random import Random

import pytest

from random_claims import random_claims
from refasp.core.domain.scene import Domain
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.obligations import obligation_of
from refasp.questions.claims.provers.portfolio import Provers
from refasp.questions.claims.statements import Conjecture
from refasp.questions.claims.verdict import decided
from refasp.readings.evaluator.evaluator import Evaluator

# Where there are more scenes of a size than this, so many are drawn at random.
MOST_SCENES = 300


def scenes(mentions, size, rng):
    """A measure has a few amounts here, and an attribute two values besides those mentioned."""
    spare = (f"x{number}" for number in range(size - len(mentions.objects)))
    objects = (*sorted(mentions.objects), *spare)
    keys = sorted(mentions.properties - mentions.synonyms.keys())
    keys = [key for key in keys if key[0] not in mentions.measures]
    keys += product(sorted(mentions.attributes - mentions.measures), "uw")
    choices = [[None, ("properties", key, x)] for key in keys for x in objects]
    for name, x in product(sorted(mentions.measures), objects):
        choices.append([None, *(("properties", (name, n), x) for n in ("-1", "1", "2", "2.5"))])
    for kind, arity in (("relations", 2), ("ternaries", 3)):
        tuples = product(sorted(getattr(mentions, kind)), product(objects, repeat=arity))
        choices += ([None, (kind, *each)] for each in tuples)
    drawn = ([rng.choice(each) for each in choices] for _ in range(MOST_SCENES))
    for facts in product(*choices) if prod(map(len, choices)) <= MOST_SCENES else drawn:
        fields = {"properties": dict.fromkeys(keys, frozenset()), "relations": {}, "ternaries": {}}
        for kind, word, member in filter(None, facts):
            fields[kind][word] = fields[kind].get(word, frozenset()) | {member}
        yield Domain(objects, target=frozenset(), **fields)


def fails(claim, scene):
    evaluator = Evaluator(scene, claim.left.logic)
    for a, b in claim.directions:
        is_within = evaluator.value(a.form) <= evaluator.value(b.form)
        fine_a, fine_b = not evaluator.faults(a.form), not evaluator.faults(b.form)
        holds = {
            "values": is_within,
            "strawson": is_within or not (fine_a and fine_b),
            "strict": not fine_a or (fine_b and is_within),
        }
        if not holds[claim.mode]:
            return True
    return False


def checked_verdict(claim):
    verdict, mentions = decided(Conjecture(claim)), Mentions([claim])
    least = len(verdict.countermodel.objects) if verdict.holds is False else 4
    for size in range(max(len(mentions.objects), 1), min(least, 4)):
        assert not any(fails(claim, scene) for scene in scenes(mentions, size, Random(0)))
    if verdict.holds is False:
        assert fails(claim, verdict.countermodel)
        # The search came first, so the provers have not yet had the chance to be wrong.
        provers = Provers(obligation_of(Conjecture(claim)))
        assert not provers.venn.excludes(least)
        assert provers.proof() is None
    return verdict


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(18))
def test_a_yes_has_no_small_countermodel_and_a_no_has_a_smallest(seed):
    verdicts = [checked_verdict(claim) for claim in random_claims(seed)]
    # Most must be settled, or the test would pass in silence. The benchmark has the exact share.
    assert 3 * sum(verdict.holds is None for verdict in verdicts) <= len(verdicts)
