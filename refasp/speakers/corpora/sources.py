"""Labelled scenes from wherever they are: GenX, TUNA, Stars2 or a file of the user's."""

import os
from collections.abc import Sequence
from pathlib import Path

from refasp.core.domain.datasets.trials import Trial, read_trials
from refasp.core.domain.datasets.tuna import xml_files
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.genx import OBJECT, joined, make
from refasp.core.logic.keeping import lost_operator
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.speakers.corpora import own_labels
from refasp.speakers.corpora.examples import Example, LabelChecker, fingerprint
from refasp.speakers.corpora.genx_labels import GenxLabels
from refasp.speakers.corpora.label_reader import has_genx_layout
from refasp.support.errors import InputError, Place, warn
from refasp.support.wording import option


def read(
    source: str,
    logic: Logic,
    held_out: Sequence[str] = (),
    extra: Sequence[str] = (),
    single: bool = False,
) -> list[Example]:
    """The scenes to train on. Only GenX has splits to hold out, or takes extra label files."""
    if os.path.isdir(source):
        check_corpus_logic(source, logic)
    if has_genx_layout(source) or held_out or extra:
        check_corpus_layout(source)
        examples = GenxLabels(source, logic, "single" if single else "all").training(
            held_out, extra
        )
    else:
        examples = (
            _from_trials(source, logic) if os.path.isdir(source) else own_labels.read(source, logic)
        )
    examples = [each for each in examples if not single or len(each.domain.target) == 1]
    if not examples:
        raise InputError("no label here can be learned from", "add forms that refer", Place(source))
    return examples


def read_corpora(source: str, logic: Logic) -> dict[str, list[Example]]:
    """Each corpus at or below a path, by name. Trials that fail to refer are kept."""
    if not os.path.isdir(source):
        return {Path(source).name: read(source, logic)}
    check_corpus_logic(source, logic)
    corpora = {}
    for folder in corpus_folders(source):
        below = folder.relative_to(source).as_posix()
        name = folder.resolve().name if below == "." else below
        path = str(folder)
        corpora[name] = (
            read(path, logic)
            if has_genx_layout(path)
            else _from_trials(path, logic, only_referring=False)
        )
    if not corpora:
        raise InputError("there is no corpus here", "give GenX, TUNA or Stars2", Place(source))
    return corpora


def corpus_folders(folder: str | Path, depth: int = 2) -> list[Path]:
    """The folder itself, or else those below it, that hold a corpus."""
    if has_genx_layout(str(folder)) or xml_files(Path(folder)):
        return [Path(folder)]
    inner = sorted(Path(folder).glob("[!.]*/")) if depth else []
    return [found for each in inner for found in corpus_folders(each, depth - 1)]


def check_corpus_logic(source: str, logic: Logic) -> None:
    if lost := lost_operator(logic, GENX):
        cause = f"{lost}, which the labels of a corpus use"
        raise InputError(cause, "give a label file of your own", Place(source))


def check_corpus_layout(source: str) -> None:
    if not os.path.exists(source):
        raise InputError("there is no such folder or file", "check the path", Place(source))
    if not has_genx_layout(source):
        cause = "only the GenX corpus has splits and label files"
        options = ", ".join(map(option, ("hold_out", "split", "paper", "labels")))
        raise InputError(cause, f"leave out {options}", Place(source))


def observed(source: str, logic: Logic) -> dict[Form, float]:
    """The share of people who used each form, if this DOMAIN is a labelled scene of GenX."""
    folder, _, scene = source.rpartition(":")
    if (
        os.path.exists(source)
        or not (folder and has_genx_layout(folder))
        or lost_operator(logic, GENX)
    ):
        return {}
    try:
        counts = GenxLabels(folder, logic).of_scene(scene)
    except InputError as error:
        warn(f"what people said is not shown: {error.cause}", error.place)
        return {}
    return {form: count / counts.total() for form, count in counts.most_common()}


def _from_trials(folder: str, logic: Logic, only_referring: bool = True) -> list[Example]:
    examples: dict[str, Example] = {}
    checker = LabelChecker()
    for trial in read_trials(folder):
        place = Place(f"{folder}:{trial.id}")
        fresh = Example(trial.id, Problem(trial.domain, logic), trial.scene)
        example = examples.setdefault(fingerprint(trial.domain), fresh)
        if not trial.mentions:
            checker.refuse("without a description", place)
        elif only_referring:
            example.counts.update(checker.passed(_described(trial), example, place))
        else:
            example.counts[_described(trial)] += 1
    checker.report()
    return [each for each in examples.values() if each.counts]


def _described(trial: Trial, role: int = 0) -> Form:
    """ι over the conjunction of what was said. A relation leads to the landmark's description."""
    conjuncts = [
        make("rel", [_described(trial, role + 1)], (name,))
        if name in trial.domain.relations
        else make("is", (), (name, value))
        for of, name, value in trial.mentions
        if of == role
    ]
    return make("the", [joined("and", conjuncts) if conjuncts else OBJECT])
