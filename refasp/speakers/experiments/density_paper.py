"""Tables 1 and 2 of FitzGerald, Artzi and Zettlemoyer (2013), under the paper's protocol."""

from collections.abc import Iterator

from refasp.core.logic.syntax import Logic
from refasp.speakers.corpora.genx_labels import GenxLabels
from refasp.speakers.corpora.sources import check_corpus_layout
from refasp.speakers.density.settings import GENX_VARIANTS, GenxSettings
from refasp.speakers.experiments.density import (
    ComparedModel,
    Design,
    ModelTable,
    compared_genx,
    compared_voa,
)

# MAE, %dup, %uniq and Top1 on the test split.
_TABLE_1 = {"voa": (39.7, 98.2, 92.5, 72.7), "genx": (25.8, 100.0, 100.0, 72.7)}
_TABLE_2 = {
    "genx": (54.3, 87.4, 72.9, 52.6),
    "genx-noprune": (71.8, 42.2, 16.1, 40.0),
    "genx-nocov": (87.0, 26.0, 11.2, 14.9),
    "genx-nostruc": (60.2, 79.6, 61.9, 44.6),
    "genx-headexponly": (88.8, 21.9, 9.3, 14.0),
}


def tables(
    folder: str, logic: Logic, split: str, given: GenxSettings, shuffles: int
) -> Iterator[ModelTable]:
    """`given` has the bound and the number of epochs."""

    def variant(name: str) -> ComparedModel:
        settings = GENX_VARIANTS[name]._replace(
            bound=given.bound, epochs=given.epochs, refit=name == "genx"
        )
        return compared_genx(name, settings, shuffles)

    check_corpus_layout(folder)
    baselines = [compared_voa("voa", False), compared_voa("voa-tuned", True)]
    yield ModelTable(_single_objects(folder, logic, split), [*baselines, variant("genx")], _TABLE_1)
    yield ModelTable(_object_sets(folder, logic, split), list(map(variant, _TABLE_2)), _TABLE_2)


def _single_objects(folder: str, logic: Logic, split: str) -> Design:
    """The paper's 11 test scenes are those of init, dev and heldout together."""
    labels = GenxLabels(folder, logic, "single")
    parts = list(dict.fromkeys(["init", "dev", split]))
    test = [example for part in parts for example in labels.split(part)]
    name = f"Table 1, single objects, split {' + '.join(parts)}"
    return Design(name, [(labels.training(parts), test)])


def _object_sets(folder: str, logic: Logic, split: str) -> Design:
    labels = GenxLabels(folder, logic)
    test = labels.split(split)
    training = [each for each in labels.training(["dev", split]) if each.is_well_labelled]
    return Design(f"Table 2, all targets, split {split}", [(training, test)])
