"""What `explain` prints."""

from collections.abc import Sequence
from typing import Any

from refasp.api.domains import Domain
from refasp.api.evaluation import value_json
from refasp.api.explanation import (
    POINT_NOUNS,
    DomainExplanation,
    Explainer,
    FormExplanation,
    FormInLogic,
    ModelVerdict,
    Point,
    points_text,
    sorted_points,
)
from refasp.api.forms import Words, Writer
from refasp.cli.render.terminal import Status, answer, flush, plural, say, say_json, table, tell


def report_form(found: FormExplanation, writer: Writer) -> Status:
    form = found.form
    if writer.is_json:
        say_json(_form_record(found, writer))
    elif found.reasons:
        say(f"{writer.cite(form)} is not in Z:", *(f"  {reason.text}" for reason in found.reasons))
        if not found.stopped:
            say("one edit away, these are:" if found.nearest else "no form of Z is one edit away")
            say(*(f"  {writer.show(each)}" for each in found.nearest))
    else:
        say(f"{writer.cite(found.written)} is in Z, at complexity {form.complexity}")
        if writer.record(found.written)["tree"] != form.tree:
            say(f"it is listed under its canonical form: {writer.show(form)}")
        if found.verdict:
            say(_verdict_line(found.verdict, found, writer))
    if found.stopped:
        tell(f"the forms that are one edit away are unknown: {found.stopped}")
        return Status.UNKNOWN
    return answer(found.listed)


def _form_record(found: FormExplanation, writer: Writer) -> dict[str, Any]:
    form = found.form
    assert isinstance(form, FormInLogic)
    assert form.domain
    record = writer.record(form) | {
        "value": value_json(found.value, form.domain, found.arity),
        "refers": found.refers,
        "listed": found.listed,
        "extra": sorted_points(found.extra),
        "missing": sorted_points(found.missing),
        "reasons": [reason._asdict() for reason in found.reasons],
        "nearest": None if found.stopped else list(map(writer.record, found.nearest)),
    }
    if verdict := found.verdict:
        pruned = verdict.pruned
        record |= {"rank": verdict.rank, "probability": verdict.probability}
        record["level"] = pruned.complexity if pruned else None
        record["pruned"] = writer.record(pruned) if pruned else None
    return record


def _verdict_line(verdict: ModelVerdict, found: FormExplanation, writer: Writer) -> str:
    model, candidates = verdict.model, verdict.candidates or 0
    if verdict.rank:
        place = f"{verdict.rank:,} of {candidates:,}"
        return f"{model} ranks it {place}, with probability {verdict.probability:.3g}"
    if pruned := verdict.pruned:
        part = "it" if pruned == found.form else f"its part {writer.cite(pruned)}"
        return f"{model} pruned {part} at level {pruned.complexity}"
    return f"it is not among the {plural(candidates, 'form')} that {model} proposes"


def report_target(explainer: Explainer) -> Status:
    """The classes come first, as the search may take long."""
    domain, writer = explainer.domain, explainer.writer
    if not writer.is_json:
        say(*_class_lines(explainer.classes, domain, Words(domain, explainer.logic)))
        flush()
    found = explainer.target()
    if writer.is_json:
        say_json(_target_record(found, writer))
    else:
        say(*_target_lines(found, explainer))
    if found.stopped:
        tell(f"the least complexity is unknown: {found.stopped}")
        return Status.UNKNOWN
    return answer(bool(found.within_bound))


def _target_record(found: DomainExplanation, writer: Writer) -> dict[str, Any]:
    obstacle = found.obstacle
    record = {
        "classes": list(map(sorted_points, found.classes)),
        "nameable": found.nameable,
        "pair": obstacle[:2] if obstacle and obstacle.inside is not None else None,
        "shortest": writer.record(found.shortest) if found.shortest else None,
    }
    return (
        record | {"minimal": False, "lower_bound": found.lower_bound} if found.stopped else record
    )


def _target_lines(found: DomainExplanation, explainer: Explainer) -> list[str]:
    if found.obstacle:
        return [str(found.obstacle)]
    lines = ["the target can be named"]
    if form := found.shortest:
        needs = f"{found.lower_bound} to {form.complexity}" if found.stopped else form.complexity
        beyond = f", more than M = {explainer.bound}" if found.within_bound is False else ""
        lines.append(f"it needs complexity {needs}{beyond}: {explainer.writer.show(form)}")
    return lines


def _class_lines(blocks: Sequence[frozenset[Point]], domain: Domain, words: Words) -> list[str]:
    """Pairs are so many that only the classes that meet the target are listed."""
    arity = domain.target_arity
    title = f"{plural(sum(map(len, blocks)), POINT_NOUNS[arity])} in {plural(len(blocks), 'class')}"
    if arity == 0 and not domain.scenes:
        return []
    if arity == 2:
        blocks = [block for block in blocks if block & domain.target]
        title += f", {len(blocks):,} of them with some of the target"
    return [f"{title}:", *table([_class_row(block, domain, words) for block in blocks], "<")]


def _class_row(block: frozenset[Point], domain: Domain, words: Words) -> tuple[str, str, str]:
    """Its members may differ in a property that the logic cannot see, which is left out."""
    own = domain.properties_of(min(block)) if domain.target_arity == 1 else []
    held = [words.spell(*key) for key in own if domain.properties[key] >= block]
    return f"  {points_text(block)}", " ".join(held), _role(block, domain)


def _role(block: frozenset[Point], domain: Domain) -> str:
    inside, labelled = block & domain.target, block - domain.unlabelled
    if not inside:
        return "" if labelled else "unlabelled"
    return "target" if inside == labelled else f"split: {points_text(inside)} in the target"
