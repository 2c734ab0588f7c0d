"""The algorithms by name: training them, and loading them trained or untrained."""

import hashlib
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from refasp.core.domain.datasets.trials import Trial
from refasp.core.domain.scene import Domain
from refasp.speakers.scope import check_domain
from refasp.speakers.selection.selector import Selector, Settings
from refasp.support import model_files
from refasp.support.errors import InputError, Place
from refasp.support.model_files import ModelFile
from refasp.support.names import shown
from refasp.support.wording import option


class Algorithm(NamedTuple):
    """`options` are the fields of Settings that it reads."""

    module: str
    selector: str
    options: tuple[str, ...] = ()
    learns: bool = False

    def load(self) -> type[Selector]:
        # Some need networkx, numpy, NLTK or clingo, which are slow to import.
        found: type[Selector] = getattr(
            import_module(f"{__package__}.{self.module}"), self.selector
        )
        return found


ALGORITHMS = {
    "full-brevity": Algorithm("classic", "FullBrevity", ("order",)),
    "greedy": Algorithm("classic", "Greedy", ("order",)),
    "incremental": Algorithm("classic", "Incremental", ("order",), learns=True),
    "graph": Algorithm("graph", "Graph", ("costs", "longest_first"), learns=True),
    "heuristic": Algorithm("classic", "Heuristic", learns=True),
    "global": Algorithm("classifiers", "Global", learns=True),
    "individual": Algorithm("classifiers", "Individual", learns=True),
    "word": Algorithm("word", "WordBased", ("language",), learns=True),
    "learned": Algorithm("learned", "Learned", ("speaker_blind",), learns=True),
    "boolean": Algorithm("boolean", "Boolean", ("order",)),
    "minimal": Algorithm("minimal", "Minimal"),
    "description-logic": Algorithm("description_logic", "DescriptionLogic", ("order", "logic")),
}
FOR_SETS = ("boolean", "minimal", "description-logic")
# These cannot work untrained, so the package has a model of each, under the same name.
SHIPPED = ("heuristic", "global", "individual", "word", "learned")


def check_target(name: str, domain: Domain) -> None:
    check_domain(domain)
    if len(domain.target) > 1 and name not in FOR_SETS:
        cause = f"{name} describes one object, and the target has {len(domain.target)}"
        raise InputError(cause, f"for a set use one of {', '.join(FOR_SETS)}")


def train(name: str, trials: Sequence[Trial], settings: Settings, seed: int = 0) -> ModelFile:
    """The trials are singular, and have descriptions."""
    algorithm = ALGORITHMS[name]
    data = {"trials": len(trials), "fingerprint": fingerprint(trials)}
    own = {key: getattr(settings, key) for key in algorithm.options}
    # A user's table is in order of preference, which a JSON object need not keep.
    if isinstance(settings.costs, dict) and "costs" in own:
        own["costs"] = None
    return ModelFile(name, data, own, seed, algorithm.load().learn(trials, settings))


def fingerprint(trials: Sequence[Trial]) -> str:
    identities = sorted((trial.id, trial.scene) for trial in trials)
    return hashlib.sha256(repr(identities).encode()).hexdigest()[:16]


def read_model(source: str) -> ModelFile:
    return checked(model_files.read(source, list(ALGORITHMS)), source)


def checked(model: ModelFile, source: str) -> ModelFile:
    if model.algorithm not in ALGORITHMS:
        cause = f"this is a model for {shown(model.algorithm)}, which does not select attributes"
        raise InputError(cause, f"give one of {', '.join(ALGORITHMS)}", Place(source))
    return model


def trained(model: ModelFile, source: str, overrides: Settings) -> Selector:
    """The model's selector, with its own settings except where the user has given others."""
    given = overrides.given()
    for key in sorted(
        given.keys() & {"costs", "language"} & {*ALGORITHMS[model.algorithm].options}
    ):
        cause = f"the model's {key} cannot be changed"
        raise InputError(cause, f"give {option(key)} when you train it", Place(source))
    selector = ALGORITHMS[model.algorithm].load()
    with model_files.decoding(source):
        if not model.parameters:
            raise ValueError("no parameters")
        return selector(Settings.decoded(model.settings)._replace(**given), model.parameters)


def untrained(name: str, settings: Settings) -> Selector:
    if name not in SHIPPED:
        return ALGORITHMS[name].load()(settings, {})
    source = f"{name}-portuguese" if settings.language == "portuguese" else name
    return trained(read_model(source), source, settings._replace(language=None))
