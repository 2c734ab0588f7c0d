"""refasp train, for the parser"""

from argparse import Namespace, _ActionsContainer

from refasp.cli.options import parser as parser_options
from refasp.cli.render.terminal import plural, tell
from refasp.support.model_files import ModelFile

ALGORITHMS = ("parser",)


def configure(group: _ActionsContainer) -> None:
    parser_options.add_training(group)


def run(arguments: Namespace) -> ModelFile:
    from refasp.language.parsing import entries, learning
    from refasp.language.parsing.corpus import Corpus
    from refasp.language.parsing.parser import ALGORITHM, Model

    corpus, held_out = Corpus(arguments.corpus), [arguments.hold_out] * bool(arguments.hold_out)
    start, rounds = Model({}, entries.read(arguments.lexicon)), arguments.epochs or learning.ROUNDS
    data = learning.gather(corpus, held_out, arguments.all_labels)
    model = learning.learn(corpus, data, start, rounds)
    sizes = {name: len(part) for name, part in data._asdict().items()}
    tell(
        "learned from " + ", ".join(plural(n, f"{name} sentence") for name, n in sizes.items() if n)
    )
    settings = {"rounds": rounds, "l2": learning.L2, "all_labels": arguments.all_labels}
    described = {"sentences": sizes, "scenes": sorted(data.scenes)}
    return ModelFile(ALGORITHM, described, settings, arguments.seed, {"weights": model.weights})
