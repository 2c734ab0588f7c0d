"""refasp enumerate"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, flush, plural, tell, write
from refasp.counting.counter import Counter
from refasp.domain.scene import Domain
from refasp.enumeration.engines import Enumerator
from refasp.enumeration.forest.packed import Packed
from refasp.enumeration.output import Lines, Prose, Style
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form
from refasp.logic.number import inflect
from refasp.logic.vocabulary import removed
from refasp.reasoning.equivalence import equivalence_classes
from refasp.reasoning.naming import obstacle
from refasp.reasoning.pruning import is_irredundant
from refasp.support.errors import InputError

EXAMPLE = "enumerate cubes -M 5 --format ascii"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser)
    options.add_without(parser)
    options.add_engine(parser)
    parser.add_argument("--limit", metavar="K", type=whole_number(0), help="stop after K forms")
    parser.add_argument(
        "--shard", metavar="I/N", type=_shard, help="print only the I-th of N equal slices"
    )
    options.add_format(parser)
    options.add_inflect(parser)
    filters = parser.add_argument_group("filters")
    filters.add_argument(
        "--irredundant", action="store_true", help="only forms with no part to spare"
    )
    filters.add_argument(
        "--with", dest="rules", metavar="RULES.lp", help="only forms that pass your constraints"
    )
    filters.add_argument(
        "--up-to-equivalence",
        action="store_true",
        help="a shortest form of each class that has one value in every domain, and its size",
    )
    options.add_single_valued(filters)


def _shard(word: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,30})/([0-9]{1,30})", word)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError(f"{word!r} is not I/N with I from 1 to N")
    return int(match[1]), int(match[2])


def run(arguments: Namespace) -> Status:
    bound = options.bound(arguments)
    is_filtered = arguments.irredundant or arguments.rules or arguments.up_to_equivalence
    enumerator = _enumerator(arguments)
    if arguments.shard and (is_filtered or enumerator.engine == "models"):
        raise InputError("--shard needs the forest engine, and takes no filter", "leave it out")
    if arguments.single_valued and not arguments.up_to_equivalence:
        raise InputError("--single-valued is for --up-to-equivalence", "leave it out")
    if enumerator.is_hopeless and (hindrance := obstacle(enumerator.domain, enumerator.without)):
        tell(str(hindrance))
        return Status.NO
    if is_filtered:
        return _print_filtered(enumerator, bound, arguments)
    if arguments.shard:
        return _print_shard(enumerator, bound, arguments)
    return _print_all(enumerator, bound, arguments)


def _enumerator(arguments: Namespace) -> Enumerator:
    check_one_stdin(arguments, [arguments.domain])
    domain, rules = domain_options.domain(arguments), None
    if arguments.rules:
        from refasp.enumeration.models.rules import Rules

        rules = Rules(arguments.rules, domain_options.budget(arguments))
    without = removed(options.without(arguments))
    return Enumerator(domain, without, arguments.engine, rules, lean=arguments.irredundant)


def _print_all(enumerator: Enumerator, bound: int, arguments: Namespace) -> Status:
    if arguments.engine is None and enumerator.engine == "models":
        classes = plural(len(enumerator.classes), "class")
        tell(f"{classes} are too many for a forest, so using models")
    counts = Counter(enumerator.domain, bound, enumerator.without).cheap_counts()
    if counts and sum(counts):
        tell(f"{plural(sum(counts), 'form')} up to complexity {bound}")
    listed, is_whole = _print(_levels(enumerator, bound, arguments), arguments.limit)
    if not is_whole:
        return _cut_short(listed)
    if counts and listed != sum(counts):
        raise AssertionError(f"listed {listed:,} forms but counted {sum(counts):,}")
    if not listed:
        tell(f"no form up to complexity {bound} refers")
    elif not counts:
        tell(f"{plural(listed, 'form')} up to complexity {bound}")
    return answer(listed > 0)


def _print_shard(enumerator: Enumerator, bound: int, arguments: Namespace) -> Status:
    packed = cache(enumerator.packed)
    counts = Counter(enumerator.domain, bound, enumerator.without).cheap_counts() or [
        packed(complexity).tally.total for complexity in range(1, bound + 1)
    ]
    total, (index, shards) = sum(counts), arguments.shard
    start, end = total * (index - 1) // shards, total * index // shards
    tell(f"{end - start:,} of {plural(total, 'form')} up to complexity {bound}, after {start:,}")
    style = _style(arguments.format, enumerator.domain)
    wanted = end - start if arguments.limit is None else min(end - start, arguments.limit)
    _print(_slice(start, start + wanted, counts, packed, style, arguments.inflect), wanted)
    return _cut_short(wanted) if wanted < end - start else answer(total > 0)


def _print_filtered(enumerator: Enumerator, bound: int, arguments: Namespace) -> Status:
    forms: Iterator[Form] = chain.from_iterable(map(enumerator.forms, range(1, bound + 1)))
    if arguments.irredundant:
        evaluator = Evaluator(enumerator.domain)
        forms = (form for form in forms if is_irredundant(form, evaluator))
    sizes = None
    if arguments.up_to_equivalence:
        sizes = equivalence_classes(forms, arguments.single_valued)
        forms = iter(sizes)
    display, listed = Display(arguments.format, enumerator.domain, arguments.inflect), 0
    for form in islice(forms, min(arguments.limit, 2**62) if arguments.limit is not None else None):
        if sizes:
            display.print(form, plural(sizes[form], "form"), class_size=sizes[form])
        else:
            display.print(form)
        listed += 1
        flush()
    if next(forms, None):
        return _cut_short(listed)
    tell(
        f"{plural(listed, 'class' if sizes else 'form')} up to complexity {bound}, after filtering"
    )
    return answer(listed > 0)


def _cut_short(listed: int) -> Status:
    tell(f"stopped at --limit {listed}: the list is incomplete")
    return Status.YES


def _style(notation: str, domain: Domain) -> Style:
    if notation == options.ENGLISH:
        return Prose(Display(notation, domain).show)
    return Style(notation, domain)


def _levels(enumerator: Enumerator, bound: int, arguments: Namespace) -> Iterator[Lines]:
    style = _style(arguments.format, enumerator.domain)
    evaluator = Evaluator(enumerator.domain)
    for complexity in range(1, bound + 1):
        if enumerator.engine == "forest":
            yield from style.forest_lines(enumerator.packed(complexity), arguments.inflect)
        else:
            for form in enumerator.forms(complexity):
                node = inflect(form, evaluator) if arguments.inflect else form
                yield style.line(node, complexity)
        flush()


def _slice(
    start: int,
    end: int,
    counts: list[int],
    packed: Callable[[int], Packed],
    style: Style,
    inflected: bool,
) -> Iterator[Lines]:
    """The lines from `start` on, of only those complexities that have some before `end`."""
    before = 0
    for complexity, count in enumerate(counts, 1):
        if max(start, before) < min(end, before + count):
            if packed(complexity).tally.total != count:
                raise AssertionError(
                    f"the forest and the counter differ at complexity {complexity}"
                )
            yield from style.forest_lines(packed(complexity), inflected, max(start - before, 0))
        before += count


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
