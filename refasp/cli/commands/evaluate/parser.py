"""refasp evaluate, for the parser"""

from argparse import Namespace, _ActionsContainer
from collections.abc import Iterator
from typing import TYPE_CHECKING

from refasp.cli.options import common as options
from refasp.cli.options import parser as parser_options
from refasp.cli.render.terminal import say, say_json, table
from refasp.domain.datasets.genx import SPLITS
from refasp.experiments.comparison import Comparison, Score
from refasp.experiments.folds import folds
from refasp.support import model_files
from refasp.support.errors import InputError, Place, warn

if TYPE_CHECKING:
    from refasp.language.parsing.corpus import Corpus, Utterance
    from refasp.language.parsing.parser import Model

ALGORITHMS = ("parser",)

_Shares = dict[str, tuple[int, int]]
_Round = tuple["Model", list["Utterance"]]


def configure(group: _ActionsContainer) -> None:
    parser_options.add_training(group)
    group.add_argument(
        "--round-trip",
        action="store_true",
        help="also say and parse every labelled form, and count those that keep their value",
    )


def run(arguments: Namespace) -> list[Comparison]:
    from refasp.language.parsing.corpus import Corpus

    _check(arguments)
    corpus, split = Corpus(arguments.corpus), arguments.split or "dev"
    systems = {"parser": _trained(corpus, split, arguments)} if arguments.algorithm else {}
    for source in arguments.model:
        name = f"{source} (model)" if source in systems else source
        systems[name] = _loaded(source, corpus, split, arguments)
    results = {name: _shares(corpus, list(rounds), arguments) for name, rounds in systems.items()}
    protocol = f"{arguments.folds} folds by scene" if arguments.folds else f"split {split}"
    _print(results, protocol, arguments.format)
    bars = {name: {key: _bar(*each[key]) for key in each} for name, each in results.items()}
    return [Comparison(f"Parsing, {protocol}", "standard error", bars)]


def _check(arguments: Namespace) -> None:
    if arguments.split not in (None, *SPLITS):
        raise InputError(f"there is no split {arguments.split!r}", f"choose {' or '.join(SPLITS)}")
    if arguments.model and arguments.folds:
        raise InputError("a trained model cannot be trained again in each fold", "use --split")
    if arguments.all_labels and not arguments.algorithm:
        raise InputError("--all-labels is for training", "leave it out")


def _test(corpus: "Corpus", part: str) -> list["Utterance"]:
    return corpus.labelled(part) + corpus.rejected(part)


def _trained(corpus: "Corpus", split: str, arguments: Namespace) -> Iterator[_Round]:
    from refasp.language.parsing import entries, learning
    from refasp.language.parsing.parser import Model

    start = Model({}, entries.read(arguments.lexicon))
    if arguments.folds:
        pool = [
            each for part in ("init", "dev") if corpus.has(part) for each in _test(corpus, part)
        ]
        tests = [
            test for _, test in folds(pool, lambda u: u.scene, arguments.folds, arguments.seed)
        ]
    else:
        tests = [_test(corpus, split)]
    data = learning.gather(corpus, all_labels=arguments.all_labels)
    for test in tests:
        yield learning.learn(corpus, data.without({each.scene for each in test}), start), test


def _loaded(source: str, corpus: "Corpus", split: str, arguments: Namespace) -> Iterator[_Round]:
    from refasp.language.parsing.parser import load_model

    test = _test(corpus, split)
    with model_files.decoding(source):
        seen = set(model_files.read(source).data.get("scenes", ()))
    if any(each.scene in seen for each in test):
        warn(f"the model was trained on scenes of {split}, so this is no test", Place(source))
    yield load_model(source, arguments.lexicon), test


def _shares(corpus: "Corpus", rounds: list[_Round], arguments: Namespace) -> _Shares:
    from refasp.experiments import parsing

    workers = options.workers(arguments)
    counts = parsing.total(parsing.measure(corpus, model, test, workers) for model, test in rounds)
    if not arguments.round_trip:
        return counts.shares()
    parts = filter(corpus.has, ("training", "init", *SPLITS))
    labelled = [each for part in parts for each in corpus.labelled(part)]
    return counts.shares() | {
        "round_trip": parsing.round_trips(corpus, rounds[0][0], labelled, workers)
    }


def _print(results: dict[str, _Shares], protocol: str, format_: str) -> None:
    for name, shares in results.items():
        if format_ == "json":
            means = {key: part / whole if whole else None for key, (part, whole) in shares.items()}
            say_json({"model": name, "protocol": protocol, **means, "counts": shares})
        else:
            rows = [(key.replace("_", " "), *_cells(*each)) for key, each in shares.items()]
            say(f"{name}, {protocol}", *(f"  {line}" for line in table(rows, "<")))


def _cells(part: int, whole: int) -> tuple[str, str]:
    return f"{part / whole:6.1%}" if whole else "–", f"{part:,} of {whole:,}"


def _bar(part: int, whole: int) -> Score:
    share = part / (whole or 1)
    return Score(100 * share, 100 * (share * (1 - share) / (whole or 1)) ** 0.5)
