"""refasp label"""

from argparse import ArgumentParser, Namespace

from refasp.api.labelling import Labelling, label_sentences
from refasp.cli.options import common as options
from refasp.cli.options import parser as parser_options
from refasp.cli.render.terminal import Status, answer, tell, write
from refasp.support.names import quoted
from refasp.support.quantities import plural

EXAMPLE = "label corpora/genx -o labels.txt"

_MOST_NAMED = 10


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpus",
        metavar="CORPUS",
        help="a folder in the layout of GenX, or a file with a domain and a sentence on each line",
    )
    parser.add_argument(
        "--sentences",
        metavar="FILE",
        help="for a folder: blocks of a sentence and a scene id (default: its devtrain.txt)",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser_options.add_model(parser)
    options.add_workers(parser)


def run(arguments: Namespace) -> Status:
    result = label_sentences(
        arguments.corpus,
        sentences=arguments.sentences,
        output=arguments.output or None,
        lexicons=arguments.lexicon,
        model=arguments.model,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
    )
    if not arguments.output:
        write(result.text.encode())
    _summarise(result)
    return answer(result.labelled > 0)


def _summarise(result: Labelling) -> None:
    tell(f"labelled {result.labelled:,} of {plural(result.sentences, 'sentence')}")
    for failure, number in result.failures:
        tell(f"{number:,} not labelled: {failure}")
    if words := [quoted(word[:40]) for word, _ in result.unknown[:_MOST_NAMED]]:
        tell(f"commonest unknown words: {', '.join(words)}")
