"""refasp enumerate"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from refasp.cli import options
from refasp.cli.terminal import Status, answer, flush, plural, tell, write
from refasp.counting.counter import Counter
from refasp.enumeration.engines import Enumerator
from refasp.enumeration.output import Lines, Style
from refasp.logic.evaluator import Evaluator
from refasp.logic.number import inflect

EXAMPLE = "enumerate cubes -M 5 --format ascii"


def configure(parser: ArgumentParser) -> None:
    options.add_domain(parser)
    options.add_bound(parser)
    options.add_without(parser)
    options.add_engine(parser)
    parser.add_argument(
        "--limit", metavar="K", type=options.whole_number(0), help="stop after K forms"
    )
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    bound, without = options.bound(arguments), options.without(arguments)
    enumerator = Enumerator(options.domain(arguments), without, arguments.engine)
    if enumerator.is_hopeless:
        tell("the target cannot be named: no form tells one of its objects from one outside it")
        return Status.NO
    if arguments.engine is None and enumerator.engine == "models":
        tell(
            f"{plural(len(enumerator.classes), 'class')} are too many for a forest, so using models"
        )
    counts = Counter(enumerator.domain, bound, without).cheap_counts()
    if counts and sum(counts):
        tell(f"{plural(sum(counts), 'form')} up to complexity {bound}")
    listed, is_whole = _print(_lines(enumerator, bound, arguments), arguments.limit)
    if not is_whole:
        tell(f"stopped at --limit {listed}: the list is incomplete")
        return Status.YES
    if counts and listed != sum(counts):
        tell(
            f"error: listed {listed:,} forms but counted {sum(counts):,}; this is a fault in refasp"
        )
        return Status.UNKNOWN
    if not listed:
        tell(f"no form up to complexity {bound} refers")
    elif not counts:
        tell(f"{plural(listed, 'form')} up to complexity {bound}")
    return answer(listed > 0)


def _lines(enumerator: Enumerator, bound: int, arguments: Namespace) -> Iterator[Lines]:
    style = Style(arguments.format, enumerator.domain)
    evaluator = Evaluator(enumerator.domain)
    for complexity in range(1, bound + 1):
        if enumerator.engine == "forest":
            yield from style.forest_lines(enumerator.packed(complexity), arguments.inflect)
        else:
            for form in enumerator.forms(complexity):
                yield style.line(
                    inflect(form, evaluator) if arguments.inflect else form, complexity
                )
        flush()


def _print(chunks: Iterator[Lines], limit: int | None) -> tuple[int, bool]:
    """How many lines were printed, and whether they were all."""
    listed = 0
    for chunk in chunks:
        if limit is not None and listed + chunk.number > limit:
            write(chunk.first(limit - listed).data)
            return limit, False
        write(chunk.data)
        listed += chunk.number
    return listed, True
