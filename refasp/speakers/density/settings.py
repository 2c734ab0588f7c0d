"""What can be set before training. The command line reads this without loading numpy."""

from typing import NamedTuple

# The families of features in section 5.4 of FitzGerald, Artzi and Zettlemoyer (2013).
STRUCTURE = ("head", "bigram", "trigram", "duplicate", "children")
SITUATED = ("coverage", "child-coverage", "relative-coverage")


class GenxSettings(NamedTuple):
    """The defaults are the paper's. If `prunes_globally`, θ stands in for every π."""

    bound: int = 20
    epochs: int = 10
    rate: float = 0.25
    decay: float = 0.02
    families: tuple[str, ...] = STRUCTURE + SITUATED
    prunes_globally: bool = False
    refit: bool = False
    penalty: float = 3.0

    @property
    def widths(self) -> tuple[int, ...]:
        return tuple(100 if level <= 3 else 50 for level in range(1, self.bound + 1))


PROPOSERS = ("clingo", "numpy")
# The rows of the paper's Table 2.
GENX_VARIANTS = {
    "genx": GenxSettings(),
    "genx-noprune": GenxSettings(prunes_globally=True),
    "genx-nocov": GenxSettings(families=STRUCTURE),
    "genx-nostruc": GenxSettings(families=SITUATED),
    "genx-headexponly": GenxSettings(families=("head",)),
}

RERANK = "rerank"


class RerankSettings(NamedTuple):
    """Every weight is multiplied by `sharpness` after fitting."""

    candidates: int = 3000
    penalty: float = 5.0
    sharpness: float = 1.25


# The families of `rerank`'s features, in the groups that `evaluate --ablate` leaves out.
GROUPS = {
    "the paper's features": (*STRUCTURE, *SITUATED, "complexity", "length"),
    "the grammar's cost": ("grammar",),
    "shapes": ("shape", "rule", "phrase", "phrase-number"),
    "sizes": ("target-size", "rest-size", "phrase-size", "balance"),
    "values": ("value-pair", "instead", "overlap", "unsaid-value"),
    "unsaid attributes": ("unsaid", "varied"),
    "redundancy": ("idle", "decides"),
    "parallels": ("parallel", "repeated", "unmatched"),
    "cardinality": ("cardinality",),
}


GENERAL = "general"
PAPERS_MODEL = "genx"
SHIPPED = (PAPERS_MODEL, RERANK, GENERAL)


class GeneralSettings(NamedTuple):
    """A corpus's own weights vary `own_share` times as widely as the shared ones."""

    penalty: float = 1.0
    own_share: float = 1.0


LOGLINEAR = "loglinear"


TRAINED = (*GENX_VARIANTS, RERANK, GENERAL, LOGLINEAR)
EVALUATED = (*TRAINED, "voa", "voa-tuned")


class LogLinearSettings(NamedTuple):
    """With no `bound`, each scene's Z is listed as far as is quick."""

    bound: int | None = None
    penalty: float = 1.0
