"""The figures that Pereira, de Novais, Mariotti and Paraboni (2012) report for TUNA furniture."""

from typing import NamedTuple

from refasp.speakers.experiments.selection_statistics import Quality


class PaperRow(NamedTuple):
    """A system's line in Tables 4 and 5."""

    title: str
    dice: float
    dice_sd: float
    masi: float
    masi_sd: float
    subsets: str


SYSTEMS = {
    "word": PaperRow("Word-based", 0.64, 0.2, 0.26, 0.2, "A"),
    "graph": PaperRow("Frequency-based", 0.53, 0.3, 0.32, 0.3, "AB"),
    "global": PaperRow("Global Classifier", 0.69, 0.3, 0.44, 0.3, "BC"),
    "individual": PaperRow("Individual Classifier", 0.78, 0.2, 0.52, 0.4, "C"),
    "heuristic": PaperRow("Heuristic-based", 0.78, 0.2, 0.55, 0.4, "C"),
}
ANOVAS = {
    "dice": "F(4, 1323) = 63.45, MSE = 0.068, p < 0.01",
    "masi": "F(4, 1323) = 29.3, MSE = 0.136, p < 0.01",
}
FIGURES = {"global": "Figure 1", "individual": "Figures 2 and 3, and the other attributes"}
# Section 3.1 calls these averages, but a recall so far above the precision is that of one class.
_COMMONEST_ORDER = Quality(0.562, 0.989, 0.715)
# Table 3.
_TREES = {
    "colour": Quality(0.643, 0.514, 0.500),
    "orientation": Quality(0.784, 0.806, 0.790),
    "size": Quality(0.886, 0.895, 0.891),
    "x-dimension": Quality(0.621, 0.516, 0.501),
    "y-dimension": Quality(0.640, 0.558, 0.561),
}


def quality(tree: str) -> Quality | None:
    """What the paper reports for a row that `qualities` gives."""
    return _COMMONEST_ORDER if tree.startswith("order =") else _TREES.get(tree)
