"""refasp explain"""

from argparse import ArgumentParser, Namespace
from typing import Any

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import subject
from refasp.cli.options.deadline import deadline, searching
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, answer, plural, say, say_json, table
from refasp.domain.scene import Domain, sorted_names
from refasp.enumeration.models.shortest import Search
from refasp.explanation.reasons import exclusions
from refasp.explanation.repairs import repairs
from refasp.logic.classes import classes
from refasp.logic.forms import Form, Node, as_lists, canonical
from refasp.logic.membership import Membership
from refasp.notation.words import Words
from refasp.reasoning.naming import obstacle
from refasp.support.errors import InputError
from refasp.support.names import braces

EXAMPLE = "explain cubes 'the(red)' -M 5"

_MOST_REPAIRS = 10


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    subject.configure(parser)
    options.add_bound(parser, required=False)
    options.add_without(parser)
    parser.add_argument("--model", help="also say what its search did with the form")
    options.add_search_limit(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    bound = options.any_bound(arguments)
    z = Membership(domain_options.domain(arguments), options.without(arguments))
    display = Display(arguments.format, z.domain)
    if not subject.is_given(arguments):
        if arguments.model:
            raise InputError("--model explains what became of a form", "give a FORM too")
        return _explain_domain(z, bound, display, arguments.search_limit)
    if (written := subject.read(arguments, z.domain)) is None:
        return Status.NO
    with deadline(arguments.search_limit):
        return explain_form(written, z, bound, display, arguments.model)


def explain_form(
    written: Node, z: Membership, bound: int | None, display: Display, model: str | None = None
) -> Status:
    form = canonical(written)
    reasons = exclusions(form, z, bound, display.cite)
    nearest = repairs(form, z, bound)[:_MOST_REPAIRS] if reasons else []
    value, target = z.evaluator.value(form), z.domain.target
    verdict, keys = (
        _fate(model, None if reasons else form, z, bound, display) if model else ("", {})
    )
    if display.is_json:
        facts = {
            "value": sorted_names(value),
            "refers": z.evaluator.refers(form),
            "listed": not reasons,
            "extra": sorted_names(value - target),
            "missing": sorted_names(target - value),
            "reasons": [reason._asdict() for reason in reasons],
            "nearest": list(map(display.record, nearest)),
        }
        say_json(display.record(form) | facts | keys)
    elif reasons:
        say(f"{display.cite(form)} is not in Z:", *(f"  {reason.text}" for reason in reasons))
        say("one edit away, these are:" if nearest else "no form of Z is one edit away")
        say(*(f"  {display.show(each)}" for each in nearest))
    else:
        say(f"{display.cite(written)} is in Z, at complexity {form.complexity}")
        if as_lists(written) != form.tree:
            say(f"it is listed under its canonical form: {display.show(form)}")
        say(*filter(None, [verdict]))
    return answer(not reasons)


def _fate(
    source: str, form: Form | None, z: Membership, bound: int | None, display: Display
) -> tuple[str, dict[str, Any]]:
    """In words and as JSON. A form outside Z is None, as no model would propose it."""
    from refasp.density import models
    from refasp.density.fate import fate
    from refasp.density.ranking import Request

    model = models.load(source)
    if form is None:
        return "", dict.fromkeys(("rank", "probability", "level", "pruned"))
    found = fate(model, z.domain, form, Request(z.without, bound))
    keys: dict[str, Any] = {"rank": found.rank, "probability": found.probability}
    keys |= {"level": found.level, "pruned": display.record(found.pruned) if found.pruned else None}
    if found.rank:
        place = f"{found.rank:,} of {found.candidates:,}"
        return f"{source} ranks it {place}, with probability {found.probability:.3g}", keys
    if found.pruned:
        part = "it" if found.pruned == form else f"its part {display.cite(found.pruned)}"
        return f"{source} pruned {part} at level {found.level}", keys
    return f"it is not among the {plural(found.candidates, 'form')} that {source} proposes", keys


def _explain_domain(z: Membership, bound: int | None, display: Display, seconds: float) -> Status:
    domain, blocks = z.domain, classes(z.domain, z.without)
    if not display.is_json:
        say(f"{plural(len(domain.objects), 'object')} in {plural(len(blocks), 'class')}:")
        say(*table([_class_row(block, domain) for block in blocks], "<"))
    search = Search(domain, z.without)
    with searching(search, seconds):
        hindrance = obstacle(domain, z.without)
        if not (hindrance or display.is_json):
            say("the target can be named")
        shortest = None if hindrance else search.one()
    if display.is_json:
        record: dict[str, Any] = {
            "classes": list(map(sorted_names, blocks)),
            "nameable": not hindrance,
        }
        record["pair"] = hindrance[:2] if hindrance and hindrance.inside is not None else None
        say_json(record | {"shortest": display.record(shortest) if shortest else None})
    elif hindrance:
        say(str(hindrance))
    elif shortest:
        beyond = f", more than M = {bound}" if bound and shortest.complexity > bound else ""
        say(f"it needs complexity {shortest.complexity}{beyond}: {display.show(shortest)}")
    return answer(shortest is not None and shortest.complexity <= (bound or shortest.complexity))


def _class_row(block: frozenset[str], domain: Domain) -> tuple[str, str, str]:
    words, inside = Words(domain), block & domain.target
    role = (
        "target" if inside == block else f"split: {braces(inside)} in the target" if inside else ""
    )
    held = " ".join(words.spell(*key) for key in domain.properties_of(min(block)))
    return f"  {braces(block)}", held, role
