"""Atlases and their comparisons: as lines, JSON and tables."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from refasp.api.atlas import Atlas, AtlasCheck, AtlasEntry
from refasp.api.comparison import ComparedSet, FormComparison, LogicComparison, NodeReading
from refasp.api.domains import Domain
from refasp.api.forms import Form, Writer
from refasp.api.logics import Logic
from refasp.cli.render.tables import TABLE_FORMATS, Row, print_table
from refasp.cli.render.terminal import say, say_json, table
from refasp.support.names import natural_key, printable, shown
from refasp.support.quantities import plural

# `latex` is a table here, so it is not among the notations.
FORMATS = ("text", "ascii", "spf", "asp", "manchester", "english", "json", *TABLE_FORMATS)

_MOST_FAULTS = 10


class _Sets:
    """Writes sets of a domain's objects. Many sets have few names, so those are remembered."""

    def __init__(self) -> None:
        self._key = cache(natural_key)
        self._shown = cache(shown)

    def listed(self, value: frozenset[str]) -> list[str]:
        return sorted(value, key=self._key)

    def braced(self, value: frozenset[str]) -> str:
        return "{" + ", ".join(map(self._shown, self.listed(value))) + "}"


def writer(format_: str, domain: Domain, logic: Logic) -> Writer:
    return Writer("text" if format_ in TABLE_FORMATS else format_, domain, logic=logic)


# ---- One atlas ----


def print_entries(atlas: Atlas, format_: str, forms: Writer) -> None:
    sets = _Sets()
    if format_ == "json":
        for each in atlas:
            say_json({"value": sets.listed(each.value)} | _entry_record(each, forms, atlas.objects))
    elif format_ in TABLE_FORMATS:
        header = ["set", "complexity", "shortest forms", "form"]
        header += ["reason"] if atlas.objects else []
        rows = (_entry_row(each, sets, forms)[: len(header)] for each in atlas)
        print_table(header, rows, format_)
    else:
        for each in atlas:
            say(_entry_line(each, sets, forms))


def _entry_record(entry: AtlasEntry, forms: Writer, has_reason: bool) -> dict[str, object]:
    form = entry.form
    record: dict[str, object] = {
        "complexity": entry.complexity,
        "shortest_forms": form and str(entry.shortest_forms),
        "form": form and forms.show(form),
        "tree": form and form.tree,
    }
    return record | {"nameable": entry.nameable, "reason": entry.reason} if has_reason else record


def _entry_row(entry: AtlasEntry, sets: _Sets, forms: Writer) -> Row:
    form = forms.show(entry.form) if entry.form else None
    return sets.braced(entry.value), entry.complexity, entry.shortest_forms, form, entry.reason


def _entry_line(entry: AtlasEntry, sets: _Sets, forms: Writer) -> str:
    """One that `--forms` reads back."""
    if entry.form is None:
        return f"# {sets.braced(entry.value)}: {entry.reason}"
    figures = f"complexity {entry.complexity}, {plural(entry.shortest_forms or 0, 'form')}"
    return f"{forms.show(entry.form)}\t# {sets.braced(entry.value)}: {figures}"


def print_summary(atlas: Atlas, format_: str) -> None:
    header = ("complexity", "objects" if atlas.objects else "sets")
    if format_ == "json":
        say_json({"sets": atlas.sets, "complete": atlas.complete, "has_more": atlas.has_more})
    elif format_ in TABLE_FORMATS:
        print_table(header, atlas.sets.items(), format_)
    else:
        say(*table([header, *atlas.sets.items(), ("total", sum(atlas.sets.values()))]))


def extent(atlas: Atlas) -> str:
    """How many sets there are, and whether that is all."""
    total = sum(atlas.sets.values())
    found = plural(total, "set")
    if atlas.objects:
        found = f"{total:,} of {plural(len(atlas), 'object')}"
    if atlas.complete:
        return f"{found} can be named, and no greater complexity names more"
    found += f" can be named up to complexity {len(atlas.sets)}"
    beyond = "more lie beyond" if atlas.has_more else "whether more lie beyond is unknown"
    return f"{found}; {beyond}" + (f" ({atlas.stopped})" if atlas.stopped else "")


def check_lines(check: AtlasCheck) -> Iterator[str]:
    if check.faults:
        yield from check.faults[:_MOST_FAULTS]
        yield f"not verified: {plural(len(check.faults), 'fault')}"
        return
    modulo = f", modulo {check.modulus}" if check.modulus else ""
    agreed = (
        f"the evaluator agrees on {plural(check.forms, 'form')}, "
        f"and the counter up to complexity {check.reach}{modulo}"
    )
    if check.confirmed:
        yield f"verified: {agreed}"
    else:
        yield f"verified only in part: {agreed}, which is as far as it can go"


# ---- Two ----


def print_comparison(
    comparison: LogicComparison, format_: str, forms: Sequence[Writer], top: int
) -> None:
    sets = _Sets()

    def each_form(entry: ComparedSet, write: Callable[[Writer, Form], Any]) -> list[Any]:
        pairs = zip(forms, entry.forms, strict=True)
        return [write(each, form) if form else None for each, form in pairs]

    def texts(entry: ComparedSet) -> list[str | None]:
        return each_form(entry, lambda each, form: each.show(form))

    if format_ == "json":
        for entry in comparison:
            record = {"value": sets.listed(entry.value), "complexities": entry.complexities}
            trees = each_form(entry, lambda _, form: form.tree)
            say_json(record | {"forms": texts(entry), "trees": trees})
    elif format_ in TABLE_FORMATS:
        labels = comparison.labels
        header = ("set", *labels, *(f"form in {label}" for label in labels))
        rows = ((sets.braced(x.value), *x.complexities, *texts(x)) for x in comparison)
        print_table(header, rows, format_)
    else:
        say(*_digest(comparison, sets, texts, top))


def _digest(
    comparison: LogicComparison,
    sets: _Sets,
    texts: Callable[[ComparedSet], list[str | None]],
    top: int,
) -> Iterator[str]:
    first, second = labels = [printable(label) for label in comparison.labels]
    for label, atlas in zip(labels, comparison.atlases, strict=True):
        yield f"{label}: {extent(atlas)}"
    yield f"both name {plural(sum(each.gap == 0 for each in comparison), 'set')} equally briefly"
    so_far = ["" if each.complete else " within the bound" for each in comparison.atlases]
    sections = {
        f"only {first} names{so_far[1]}": comparison.only_first,
        f"only {second} names{so_far[0]}": comparison.only_second,
        f"{first} is shorter for": comparison.shorter_in_first,
        f"{second} is shorter for": comparison.shorter_in_second,
    }
    width = max(map(len, labels))
    for heading, entries in sections.items():
        if entries:
            yield from ("", f"{heading} {plural(len(entries), 'set')}:")
        for entry in entries[:top]:
            yield f"  {sets.braced(entry.value)}"
            for label, complexity, text in zip(
                labels, entry.complexities, texts(entry), strict=True
            ):
                if text:
                    yield f"    {label:<{width}}  {complexity:>2}  {text}"
        if len(entries) > top:
            yield f"  and {len(entries) - top:,} more"


def print_form_comparison(found: FormComparison, format_: str, forms: Writer) -> None:
    sets = _Sets()
    places = {"form": (found.form, found.readings)}
    if found.node and found.node_readings:
        places["node"] = found.node, found.node_readings
    if format_ == "json":
        records = {
            place: forms.record(node)
            | {
                "values": [each and sets.listed(each.value) for each in readings],
                "felicitous": [each and each.felicitous for each in readings],
            }
            for place, (node, readings) in places.items()
        }
        say_json(records["form"] | {"difference": records.get("node")})
    elif format_ in TABLE_FORMATS:
        rows = (
            (forms.show(node), label, each and sets.braced(each.value), each and each.felicitous)
            for node, readings in dict.fromkeys(places.values())
            for label, each in zip(found.labels, readings, strict=True)
        )
        print_table(("form", "logic", "value", "felicitous"), rows, format_)
    else:
        labels = [printable(label) for label in found.labels]
        for place, (node, readings) in places.items():
            say(forms.show(node) if place == "form" else f"they first differ at {forms.cite(node)}")
            pairs = zip(labels, readings, strict=True)
            say(*table([("", label, _verdict(each, sets)) for label, each in pairs], "<"))
        if found.node is None:
            say("they agree at every node")


def _verdict(reading: NodeReading | None, sets: _Sets) -> str:
    if reading is None:
        return "has no such form"
    return f"{sets.braced(reading.value)}, {'' if reading.felicitous else 'not '}felicitous"
