"""Atlases and their comparisons: as lines, JSON and tables."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from refasp.api.atlas import Atlas, AtlasCheck, AtlasEntry
from refasp.api.comparison import ComparedSet, FormComparison, LogicComparison, NodeReading
from refasp.api.domains import Domain
from refasp.api.evaluation import value_json, value_text
from refasp.api.forms import Form, Writer
from refasp.api.logics import Logic
from refasp.api.value_writer import ValueWriter
from refasp.cli.render.beliefs import chance
from refasp.cli.render.tables import TABLE_FORMATS, Cell, Math, Row, print_table
from refasp.cli.render.terminal import json_line, say, say_json, table
from refasp.support.names import printable
from refasp.support.quantities import plural

# `latex` is a table here, whose forms are in that notation.
FORMATS = ("text", "ascii", "spf", "asp", "manchester", "english", "json", *TABLE_FORMATS)

_MOST_FAULTS = 10


def writer(format_: str, domain: Domain, logic: Logic) -> Writer:
    is_text = format_ in TABLE_FORMATS and format_ != "latex"
    return Writer("text" if is_text else format_, domain, logic=logic)


def _cell(form: str | None, format_: str) -> str | None:
    return Math(form) if form and format_ == "latex" else form


# ---- One atlas ----


def print_entries(atlas: Atlas, format_: str, forms: Writer) -> None:
    sets = ValueWriter(atlas.domain, atlas.arity)
    if format_ == "json":
        for each in atlas:
            record = {"value": sets.plain(each.value)} | _entry_record(each, forms, atlas.objects)
            say(_with_prior(record, each) if atlas.prior_bound else json_line(record))
    elif format_ in TABLE_FORMATS:
        header = ["set", "complexity", "shortest forms"]
        header += ["total forms", "prior", "form"] if atlas.prior_bound else ["form"]
        header += ["reason"] if atlas.objects else []
        cells = (_entry_cells(each, sets, forms, format_) for each in atlas)
        print_table(header, ([each[name] for name in header] for each in cells), format_)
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


def _with_prior(record: dict[str, object], entry: AtlasEntry) -> str:
    """A JSON line. JSON has room for a number that is too small for a float."""
    line = json_line(record | {"total_forms": entry.form and str(entry.total_forms)})
    return f'{line[:-1]},"prior":{entry.prior or "null"}}}'


def _entry_cells(
    entry: AtlasEntry, sets: ValueWriter, forms: Writer, format_: str
) -> dict[str, Cell]:
    write_prior = str if format_ == "csv" else chance
    return {
        "set": sets.text(entry.value),
        "complexity": entry.complexity,
        "shortest forms": entry.shortest_forms,
        "total forms": entry.total_forms,
        "prior": write_prior(entry.prior) if entry.prior else None,
        "form": _cell(forms.show(entry.form), format_) if entry.form else None,
        "reason": entry.reason,
    }


def _entry_line(entry: AtlasEntry, sets: ValueWriter, forms: Writer) -> str:
    """One that `--forms` reads back."""
    if entry.form is None:
        return f"# {sets.text(entry.value)}: {entry.reason}"
    figures = f"complexity {entry.complexity}, {plural(entry.shortest_forms or 0, 'form')}"
    if entry.prior:
        figures += f"; {entry.total_forms:,} in all, prior {chance(entry.prior)}"
    return f"{forms.show(entry.form)}\t# {sets.text(entry.value)}: {figures}"


def print_summary(atlas: Atlas, format_: str) -> None:
    header = ("complexity", f"{atlas.noun}s")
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
        found = f"{total:,} of {plural(len(atlas), atlas.noun)}"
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
    if check.unchecked:
        yield f"checked only in part: {agreed}; too large to check: {'; '.join(check.unchecked)}"
    elif check.covers_unnameable:
        yield f"verified: {agreed}; what is said to have no form has none"
    else:
        yield f"verified: {agreed}"


# ---- Two ----


def print_comparison(
    comparison: LogicComparison, format_: str, forms: Sequence[Writer], top: int
) -> None:
    sets = ValueWriter(comparison.atlases[0].domain, comparison.atlases[0].arity)

    def each_form(entry: ComparedSet, write: Callable[[Writer, Form], Any]) -> list[Any]:
        pairs = zip(forms, entry.forms, strict=True)
        return [write(each, form) if form else None for each, form in pairs]

    def texts(entry: ComparedSet) -> list[str | None]:
        return each_form(entry, lambda each, form: _cell(each.show(form), format_))

    if format_ == "json":
        for entry in comparison:
            record = {"value": sets.plain(entry.value), "complexities": entry.complexities}
            trees = each_form(entry, lambda _, form: form.tree)
            say_json(record | {"forms": texts(entry), "trees": trees})
    elif format_ in TABLE_FORMATS:
        labels = comparison.labels
        header = ("set", *labels, *(f"form in {label}" for label in labels))
        rows = ((sets.text(x.value), *x.complexities, *texts(x)) for x in comparison)
        print_table(header, rows, format_)
    else:
        say(*_digest(comparison, sets, texts, top))


def _digest(
    comparison: LogicComparison,
    sets: ValueWriter,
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
            yield f"  {sets.text(entry.value)}"
            for label, complexity, text in zip(
                labels, entry.complexities, texts(entry), strict=True
            ):
                if text:
                    yield f"    {label:<{width}}  {complexity:>2}  {text}"
        if len(entries) > top:
            yield f"  and {len(entries) - top:,} more"


def print_form_comparison(found: FormComparison, format_: str, forms: Writer) -> None:
    domain = found.domain
    places = {"form": (found.form, found.readings)}
    if found.node and found.node_readings:
        places["node"] = found.node, found.node_readings
    if format_ == "json":
        records = {
            place: forms.record(node)
            | {
                "values": [
                    each and value_json(each.value, domain, each.arity) for each in readings
                ],
                "felicitous": [each and each.felicitous for each in readings],
            }
            for place, (node, readings) in places.items()
        }
        say_json(records["form"] | {"difference": records.get("node")})
    elif format_ in TABLE_FORMATS:
        rows = (
            (_cell(forms.show(node), format_), label, *_reading_cells(each, domain))
            for node, readings in dict.fromkeys(places.values())
            for label, each in zip(found.labels, readings, strict=True)
        )
        print_table(("form", "logic", "value", "felicitous"), rows, format_)
    else:
        labels = [printable(label) for label in found.labels]
        for place, (node, readings) in places.items():
            say(forms.show(node) if place == "form" else f"they first differ at {forms.cite(node)}")
            pairs = zip(labels, readings, strict=True)
            say(*table([("", label, _verdict(each, domain)) for label, each in pairs], "<"))
        if found.node is None:
            say("they agree at every node")


def _reading_cells(reading: NodeReading | None, domain: Domain) -> Row:
    if reading is None:
        return None, None
    return value_text(reading.value, domain, reading.arity), reading.felicitous


def _verdict(reading: NodeReading | None, domain: Domain) -> str:
    value, is_felicitous = _reading_cells(reading, domain)
    return f"{value}, {'' if is_felicitous else 'not '}felicitous" if value else "has no such form"
