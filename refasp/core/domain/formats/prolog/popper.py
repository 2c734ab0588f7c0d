"""Popper's bk.pl as a scene, with the examples of the exs.pl beside it as its labels."""

import os
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.formats.prolog.clauses import ClauseParser, NotDatalogError, statements
from refasp.core.domain.formats.prolog.datalog import Extension, least_model
from refasp.core.domain.iris import CLASS_ATTRIBUTE
from refasp.core.domain.options import Options
from refasp.core.domain.scene import ONLY_SCENE, Domain
from refasp.support import files
from refasp.support.errors import InputError, Place
from refasp.support.names import NUMERAL, shown
from refasp.support.wording import option

BACKGROUND = "bk.pl"
EXAMPLES = "exs.pl"
_BIAS = "bias.pl"


class _Example(NamedTuple):
    is_positive: bool
    predicate: str
    names: tuple[str, ...]
    place: Place


def read(path: str, options: Options) -> Domain:
    """`path` is any file of the problem, or background knowledge under another name."""
    folder, name = os.path.split(path)
    background = os.path.join(folder, BACKGROUND) if name in (EXAMPLES, _BIAS) else path
    model = least_model(files.read_text(background, options.charset), background, options)
    examples = list(_examples(os.path.join(folder, EXAMPLES), options))
    draft: Draft[Place] = Draft(lambda place: place)
    kept = {key: extension for key, extension in model.items() if key[0] not in options.ignore}
    subjects = {names[0] for extension in kept.values() for names in extension.tuples if names}
    subjects.update(name for example in examples for name in example.names)
    for (predicate, arity), extension in kept.items():
        _add_predicate(predicate, arity, extension, subjects, draft)
    _add_examples(examples, draft)
    unknown = [word for word in options.ignore if all(word != key[0] for key in model)]
    how_to_target = f"put examples such as pos(f(a)) in an {EXAMPLES} beside it"
    return draft.finish(replace(options, ignore=unknown), Place(background), how_to_target)


def _add_predicate(
    predicate: str, arity: int, extension: Extension, subjects: set[str], draft: Draft[Place]
) -> None:
    """A predicate of two places is an attribute if it gives numbers of which nothing is said."""
    tuples, place = sorted(extension.tuples), extension.place
    if arity > 3:
        remedy = f"leave it out with {option('ignore', predicate)}"
        raise draft.error(f"{shown(predicate)} has more than three places", remedy, place)
    ends = {names[-1] for names in tuples if arity == 2}
    if ends and ends.isdisjoint(subjects) and all(map(NUMERAL.fullmatch, ends)):
        for name, numeral in tuples:
            holder = draft.add_object(name, place, may_repeat=True)
            draft.add_number(predicate, numeral, [holder], place)
        return
    for name in (name for names in tuples for name in names):
        draft.add_object(name, place, may_repeat=True)
    if arity == 0:
        draft.warn_once(f"{shown(predicate)} has no arguments, and was left out", place, "arity")
    elif arity == 1:
        draft.add_property(CLASS_ATTRIBUTE, predicate, [name for (name,) in tuples], place)
    else:
        draft.add_relation(predicate, tuples, place, places=arity)


def _examples(path: str, options: Options) -> Iterator[_Example]:
    text = files.read_text(path, options.charset) if os.path.exists(path) else ""
    for tokens, place in statements(text, path):
        if tokens[0] == ":-":
            continue
        try:
            if tokens[0] not in ("pos", "neg") or tokens[1:2] + tokens[-1:] != ["(", ")"]:
                raise NotDatalogError("it is neither pos nor neg")
            atom, body = ClauseParser(tokens[2:-1]).clause()
            if body or atom.variables or len(atom.terms) not in (1, 2):
                raise NotDatalogError("it is not of one object or two")
        except NotDatalogError as reason:
            remedy = "write pos(f(a)) or neg(f(a,b)), with constants"
            raise InputError(f"the example cannot be read: {reason}", remedy, place) from None
        names = tuple(term.text for term in atom.terms)
        yield _Example(tokens[0] == "pos", atom.predicate, names, place)


def _add_examples(examples: list[_Example], draft: Draft[Place]) -> None:
    """What is in no example is unlabelled."""
    if examples:
        draft.list_distractors_of(ONLY_SCENE)
    for example in sorted(examples, key=lambda each: not each.is_positive):
        if example.predicate != examples[0].predicate:
            cause = f"there are examples of both {examples[0].predicate} and {example.predicate}"
            raise draft.error(cause, "keep those of one predicate", example.place)
        for name in example.names:
            draft.add_object(name, example.place, may_repeat=True)
        add = draft.add_target if example.is_positive else draft.add_distractor
        add(example.names if len(example.names) == 2 else example.names[0], example.place)
