"""refasp label"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from functools import partial

from refasp import files
from refasp.cli import options, parser_options
from refasp.cli.terminal import Status, answer, plural, tell, write
from refasp.domain.scene import Domain
from refasp.language.corpus import Corpus
from refasp.language.labelling import parse_all
from refasp.language.parser import Parse
from refasp.logic.evaluator import Evaluator
from refasp.logic.number import inflect
from refasp.names import quoted
from refasp.notation.printers import printer
from refasp.progress import track

EXAMPLE = "label corpora/genx -o labels.txt"

# FitzGerald et al. train only on scenes with this many labels.
_ENOUGH = 15
_MOST_NAMED = 10
_SPF = printer("spf")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a folder in the layout of GenX")
    parser.add_argument(
        "--sentences",
        metavar="FILE",
        help="blocks of a sentence and a scene id (default: the corpus's devtrain.txt)",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser_options.add_model(parser)
    options.add_workers(parser)


def run(arguments: Namespace) -> Status:
    if arguments.output:
        files.check_writable(arguments.output)
    corpus = Corpus(arguments.corpus)
    utterances = corpus.unlabelled(arguments.sentences)
    scenes = corpus.by_scene(utterances)
    jobs = [(domain, [each.sentence for each in group]) for domain, group in scenes]
    results = options.workers(arguments).map(
        partial(parse_all, parser_options.model(arguments)), jobs
    )
    parses = {
        each: parse
        for scene, found in zip(scenes, track(results, "labelling", len(jobs)), strict=True)
        for each, parse in zip(scene.utterances, found, strict=True)
    }
    labelled = [each for each in utterances if parses[each].readings]
    text = "".join(
        f"{each.sentence}\n{_label(parses[each], corpus.domain(each.scene))}\n{each.scene}\n\n"
        for each in labelled
    )
    if arguments.output:
        files.write_text(arguments.output, text)
    else:
        write(text.encode())
    _summarise(list(parses.values()), Counter(each.scene for each in labelled))
    return answer(bool(labelled))


def _label(parse: Parse, domain: Domain) -> str:
    return _SPF.show(inflect(parse.readings[0].form, Evaluator(domain)))


def _summarise(parses: Sequence[Parse], labels: Counter[str]) -> None:
    enough = sum(number >= _ENOUGH for number in labels.values())
    tell(f"labelled {labels.total():,} of {plural(len(parses), 'sentence')}")
    tell(f"scenes with {_ENOUGH} labels or more: {enough:,}")
    failures = Counter("unknown words" if each.unknown else each.failure for each in parses)
    for failure, number in failures.most_common():
        if failure:
            tell(f"left out {number:,}: {failure}")
    unknown = Counter(word for each in parses for word in each.unknown).most_common(_MOST_NAMED)
    if unknown:
        tell(f"commonest unknown words: {', '.join(quoted(word[:40]) for word, _ in unknown)}")
