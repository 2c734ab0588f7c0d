"""How well `general` does on a corpus that it was not trained on, beside two rules of thumb."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean

from refasp.core.domain.datasets.trials import Mention, Situation
from refasp.core.domain.kinds import Kind, kinds_of
from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import EQUAL
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.general.cues import PRIOR
from refasp.speakers.density.general.learning import SceneChoices, choices_in, first_form, fitted
from refasp.speakers.density.general.model import General
from refasp.speakers.density.settings import GENERAL, GeneralSettings
from refasp.speakers.experiments.density_scores import TransferScores
from refasp.speakers.experiments.selection_metrics import dice
from refasp.speakers.selection.algorithms import ALGORITHMS
from refasp.speakers.selection.selector import Settings

TYPE_PLUS_BREVITY = "type plus brevity"
NOUN_FIRST = "noun, then brevity"
# The families of cues that `evaluate --ablate` leaves out.
GROUPS = {
    "what is unsaid": ("unsaid",),
    "discriminatory power": ("weakness",),
    "redundancy": ("redundant",),
    "long phrases": ("long",),
    "landmarks": ("in-landmark", "relation"),
}
# The cues that count a description's words, apart from one noun in each phrase.
_WORDS = (
    "said any",
    "second noun",
    "alternative any",
    "negated any",
    "list phrase",
    "list exception",
)


def leave_one_out(
    corpora: Mapping[str, Sequence[Example]], settings: GeneralSettings, ablate: bool = False
) -> Iterator[TransferScores]:
    """Each figure of `general` is from a model that was trained on the other corpora."""
    choices = {name: choices_in(examples, name) for name, examples in corpora.items()}

    def measured(method: str, outputs: Mapping[str, list[list[set[Mention]]]]) -> TransferScores:
        means = ((name, _mean_dice(corpora[name], outputs[name])) for name in corpora)
        return TransferScores(method, "each corpus left out in turn", tuple(means))

    def firsts(
        name: str, settings: GeneralSettings, left_out: Collection[str]
    ) -> list[list[set[Mention]]]:
        model = fitted([choices[other] for other in corpora if other != name], settings, left_out)
        return [[mentions_of(first_form(model, choice))] for choice in choices[name]]

    yield measured(
        TYPE_PLUS_BREVITY,
        {name: [[_type_plus_brevity(e.domain)] for e in corpora[name]] for name in corpora},
    )
    yield measured(NOUN_FIRST, {name: list(map(_noun_first, choices[name])) for name in corpora})
    untrained = General(PRIOR)
    yield measured(
        f"{GENERAL}, untrained",
        {
            name: [[mentions_of(first_form(untrained, c))] for c in choices[name]]
            for name in corpora
        },
    )
    variants: dict[str, tuple[GeneralSettings, Collection[str]]] = {GENERAL: (settings, ())}
    if ablate:
        variants[f"{GENERAL} without own weights"] = settings._replace(own_share=0), ()
        variants |= {f"{GENERAL} without {name}": (settings, GROUPS[name]) for name in GROUPS}
    for method, variant in variants.items():
        yield measured(method, {name: firsts(name, *variant) for name in corpora})


def mentions_of(form: Form | None, role: int = 0, is_denied: bool = False) -> set[Mention]:
    """The properties and relations said, by role. What is negated or excepted has a ¬."""
    if form is None:
        return set()
    sign = "¬" if is_denied else ""
    if form.op == "is":
        return {Mention(role, sign + form.label[0], form.label[1])}
    if form.op == "rel" and form.label != (EQUAL,):
        landmark = mentions_of(form.children[0], role + 1, is_denied)
        return {Mention(role, sign + form.label[0], ""), *landmark}
    mentions = set()
    for place, child in enumerate(form.children):
        flips = form.op == "not" or (form.op == "minus" and place == 1)
        mentions |= mentions_of(child, role, not is_denied if flips else is_denied)
    return mentions


def _mean_dice(examples: Sequence[Example], outputs: Sequence[Sequence[set[Mention]]]) -> float:
    """Over labels. Where a method has tied outputs for a scene, each counts equally."""
    scores, counts = [], []
    for example, tied in zip(examples, outputs, strict=True):
        for form, count in example.counts.items():
            scores.append(fmean(dice(each, mentions_of(form)) for each in tied))
            counts.append(count)
    return fmean(scores, counts)


def _type_plus_brevity(domain: Domain) -> set[Mention]:
    """The fewest properties and relations that distinguish, and the noun of each thing named."""
    for name in ("graph", "minimal") if len(domain.target) == 1 else ("minimal",):
        selection = ALGORITHMS[name].load()(Settings(), {}).select(Situation(domain))
        if selection.is_distinguishing:
            break
    mentions = _shared_noun(domain, domain.target, 0)
    for each in selection.mentions:
        if each.name.removeprefix("¬") in domain.relations:
            mentions |= {each._replace(value="")}
            mentions |= _shared_noun(domain, frozenset([each.value]), each.role + 1)
        else:
            mentions.add(each)
    return mentions


def _shared_noun(domain: Domain, objects: frozenset[str], role: int) -> set[Mention]:
    kinds = kinds_of(domain)
    for kind in (Kind.NOUN, Kind.SHAPE):
        for key, holders in domain.properties.items():
            if kinds[key[0]] is kind and objects <= holders:
                return {Mention(role, *key)}
    return set()


def _noun_first(choice: SceneChoices) -> list[set[Mention]]:
    """Of general's own candidates, those with the fewest words, where a phrase's noun is free."""

    def length(cues: Mapping[str, float]) -> tuple[float, float]:
        unsaid = cues.get("unsaid noun", 0) + cues.get("unsaid shape", 0)
        return sum(cues.get(name, 0) for name in _WORDS), unsaid

    least = min(map(length, choice.cues), default=None)
    pairs = zip(choice.forms, choice.cues, strict=True)
    return [mentions_of(form) for form, cues in pairs if length(cues) == least] or [set()]
