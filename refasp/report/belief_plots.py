"""How a learner does as it sees more scenes."""

from collections.abc import Mapping, Sequence

from refasp.report.figures import figure


def learning_curves(path: str, curves: Sequence[tuple[str, Mapping[int, float]]]) -> None:
    """Each curve has the name of its logic, and an accuracy for each scene that has labels."""
    with figure(path, (6, 3.5)) as drawn:
        panel = drawn.subplots()
        lines = [
            panel.plot(list(x), list(x.values()), marker="o", markersize=3)[0] for _, x in curves
        ]
        panel.legend(lines, [name for name, _ in curves], frameon=False, loc="lower right")
        panel.set(xlabel="scene", ylabel="mean probability of the right label", ylim=(0, 1.02))
        panel.locator_params(axis="x", integer=True, min_n_ticks=1)
        panel.spines[["top", "right"]].set_visible(False)
