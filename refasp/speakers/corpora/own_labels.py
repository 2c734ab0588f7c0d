"""Users' labelled domains: a JSON object on each line, with a domain and a form."""

import json
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from refasp.core.domain import json_format, loading
from refasp.core.domain.datasets.genx import is_mark
from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.logic.signature import Signature
from refasp.core.logic.syntax import Logic
from refasp.core.logic.vocabulary import check_words
from refasp.core.notation.reader import Reader
from refasp.core.problem import Problem
from refasp.speakers.corpora.examples import MARKED, Example, LabelChecker, fingerprint
from refasp.speakers.scope import check_domain, check_root
from refasp.support import files
from refasp.support.errors import InputError, Place, RefaspError, suggestion
from refasp.support.names import normal

_KEYS = ("domain", "target", "form", "count", "sentence", "speaker")
_SHAPE = 'write one object on each line, such as {"domain": "a.lp", "form": "the(red)"}'
_MOST = 10**6


class LabelLine(NamedTuple):
    """One line: `times` people said this. `form` is None if it is marked as unusable.

    Labels of one `group` are about the same objects, whatever their target.
    """

    place: Place
    name: str
    domain: Domain
    group: str
    form: Form | None
    times: int
    sentence: str
    speaker: str | None


def read(path: str, logic: Logic) -> list[Example]:
    """The labels that refer, gathered by domain."""
    examples: dict[str, Example] = {}
    checker = LabelChecker()
    for label in labels(path, logic):
        fresh = Example(label.name, Problem(label.domain, logic), label.group)
        example = examples.setdefault(fingerprint(label.domain), fresh)
        if label.form is None:
            checker.refuse(MARKED, label.place, label.times)
        else:
            example.counts.update(checker.passed(label.form, example, label.place, label.times))
    checker.report()
    return [each for each in examples.values() if each.counts]


def labels(path: str, logic: Logic) -> Iterator[LabelLine]:
    """Lines that give a domain in the same words share one Domain."""
    check_root(logic)
    canonical = Signature(logic).canonical
    scenes: dict[str, tuple[Domain, str]] = {}
    for line, place in lines(path):
        source = json.dumps([line["domain"], line.get("target")])
        if source not in scenes:
            domain = domain_of(line, os.path.dirname(path), place)
            check_words(logic, domain)
            untargeted = Domain(domain.objects, domain.properties, domain.relations, frozenset())
            scenes[source] = domain, fingerprint(untargeted)
        domain, group = scenes[source]
        name = line["domain"] if isinstance(line["domain"], str) else f"line {place.line}"
        is_marked = isinstance(line["form"], str) and is_mark(line["form"])
        form = None if is_marked else canonical(Reader(domain, logic).read(line["form"], place))
        speaker = normal(str(line.get("speaker", ""))) or None
        times, sentence = line.get("count", 1), line.get("sentence", "")
        yield LabelLine(place, name, domain, group, form, times, sentence, speaker)


def lines(path: str, needed: str = "form") -> Iterator[tuple[dict[str, Any], Place]]:
    """The checked lines. Each has a domain and the `needed` key, which is form or sentence."""
    for number, text in enumerate(files.read_text(path).split("\n"), 1):
        if not text.strip() or text.lstrip().startswith("#"):
            continue
        place = Place(files.display_name(path), number)
        try:
            line = json.loads(text)
        except (ValueError, RecursionError):
            line = None
        if not isinstance(line, dict):
            raise InputError("the line is not a JSON object", _SHAPE, place)
        # A table exported as JSON has null for an empty cell, and may write 12 as 12.0.
        line = {key: value for key, value in line.items() if value is not None}
        for key in ("count", "speaker"):
            if isinstance(value := line.get(key), float) and value.is_integer():
                line[key] = int(value)
        _check(line, needed, place)
        yield line, place


def _check(line: dict[str, Any], needed: str, place: Place) -> None:
    for key in line:
        if key not in _KEYS:
            remedy = suggestion(key, _KEYS, f"the keys are {', '.join(_KEYS)}")
            raise InputError(f"the key {key!r} is unknown", remedy, place)
    if not isinstance(line.get("domain"), str | dict):
        raise InputError("the line needs a domain: a path, or a JSON domain", _SHAPE, place)
    if not isinstance(line.get("sentence", None if needed == "sentence" else ""), str):
        raise InputError("the line needs a sentence, as text", 'add "sentence": "…"', place)
    if needed == "form" and not isinstance(line.get("form"), str | list):
        raise InputError("the line needs a form: its text, or its tree", _SHAPE, place)
    if type(line.get("speaker", "")) not in (str, int):
        raise InputError("the speaker is not a name or a number", 'write "speaker": "s1"', place)
    target, count = line.get("target", []), line.get("count", 1)
    if not (isinstance(target, list) and all(isinstance(name, str) for name in target)):
        raise InputError("the target is not a list of names", 'write ["o1", "o2"]', place)
    if type(count) is not int or not 1 <= count <= _MOST:
        raise InputError(f"the count is {count!r}", f"write a whole number, 1 to {_MOST:,}", place)


def domain_of(line: dict[str, Any], folder: str, place: Place) -> Domain:
    """The domain that a line gives. A path starts from the folder of the line's file."""
    source, target = line["domain"], line.get("target")
    try:
        if isinstance(source, dict):
            domain = json_format.from_mapping(source, target)
        else:
            beside = os.path.join(folder or os.curdir, source)
            is_example = source in loading.examples() and not os.path.isfile(beside)
            domain = loading.load(source if is_example else beside, target)
        check_domain(domain)
        return domain
    except RefaspError as error:
        where = f"in {error.place}, " if error.place and isinstance(source, str) else ""
        raise type(error)(where + error.cause, error.remedy, place, error.excerpt) from None
