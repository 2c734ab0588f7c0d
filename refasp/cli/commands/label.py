"""refasp label"""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence

from refasp.cli.options import common as options
from refasp.cli.options import label_files
from refasp.cli.options import parser as parser_options
from refasp.cli.render.terminal import Status, answer, plural, tell, write
from refasp.language.parsing.labelling import parse_each
from refasp.language.parsing.parser import Parse
from refasp.support import files
from refasp.support.errors import InputError
from refasp.support.names import quoted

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
    model, source = parser_options.model(arguments), _source(arguments)
    parses = parse_each(model, source.sentences, options.workers(arguments))
    text = source.labels(parses)
    if arguments.output:
        files.write_text(arguments.output, text)
    else:
        write(text.encode())
    _summarise(parses)
    return answer(any(each.readings for each in parses))


def _source(arguments: Namespace) -> label_files.Blocks | label_files.Lines:
    if os.path.isdir(arguments.corpus):
        return label_files.Blocks(arguments.corpus, arguments.sentences)
    if arguments.sentences:
        raise InputError("--sentences is for a corpus folder", "name one, or leave it out")
    return label_files.Lines(arguments.corpus)


def _summarise(parses: Sequence[Parse]) -> None:
    failures = Counter("unknown words" if each.unknown else each.failure for each in parses)
    tell(f"labelled {failures.pop('', 0):,} of {plural(len(parses), 'sentence')}")
    for failure, number in failures.most_common():
        tell(f"{number:,} not labelled: {failure}")
    unknown = Counter(word for each in parses for word in each.unknown).most_common(_MOST_NAMED)
    if unknown:
        tell(f"commonest unknown words: {', '.join(quoted(word[:40]) for word, _ in unknown)}")
