"""refasp train, for the attribute selectors"""

from argparse import Namespace, _ActionsContainer

from refasp.cli.options import selection as selection_options
from refasp.cli.render.terminal import plural, say, tell
from refasp.selection import algorithms
from refasp.support.errors import InputError
from refasp.support.model_files import ModelFile

ALGORITHMS = tuple(algorithms.ALGORITHMS)


def configure(group: _ActionsContainer) -> None:
    selection_options.configure(group, can_train=True)


def run(arguments: Namespace) -> ModelFile:
    name = arguments.algorithm
    if not algorithms.ALGORITHMS[name].learns:
        raise InputError(f"{name} has nothing to learn", f"use `refasp select --algorithm {name}`")
    for option, value in (("--hold-out", arguments.hold_out), ("--epochs", arguments.epochs)):
        if value is not None:
            raise InputError(f"{option} is not for {name}", "leave it out")
    settings = selection_options.settings(arguments, [name])
    trials = selection_options.usable_trials(arguments.corpus)
    selection_options.check_names(settings, (trial.domain for trial in trials))
    model = algorithms.train(name, trials, settings, arguments.seed)
    say(*algorithms.ALGORITHMS[name].load()(settings, model.parameters).summary())
    tell(f"trained {name} on {plural(len(trials), 'trial')}")
    return model
