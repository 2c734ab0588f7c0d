"""Printing a model's distribution for one domain."""

from argparse import Namespace
from functools import cache
from math import fsum
from typing import Any

from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import plural, say, tell
from refasp.corpora.sources import observed
from refasp.density.ranking import Model, Ranking, Reason
from refasp.domain.scene import Domain
from refasp.logic.forms import Form
from refasp.support import files
from refasp.support.names import printable


class Listing:
    """Under `--exact`, `found` has the forms that the model's own search finds."""

    def __init__(
        self, name: str, is_named: bool, domain: Domain, model: Model, arguments: Namespace
    ) -> None:
        self.name = name
        self.domain = domain
        self.model = model
        self.is_fallback = False
        self.found: set[Form] | None = None
        self._is_named = is_named
        self._why = arguments.why
        self._display = Display(arguments.format, domain, arguments.inflect)
        # People described the scene's own target.
        self._observed = {} if arguments.target else observed(name)
        self._reasons = cache(self._find_reasons)

    def tell(self, message: str) -> None:
        tell(f"{files.display_name(self.name)}: {message}" if self._is_named else message)

    def print(self, form: Form, probability: float) -> None:
        keys: dict[str, Any] = {"domain": self.name, "probability": probability}
        keys["fallback"] = self.is_fallback
        notes = [_share(probability)] + ["fallback"] * self.is_fallback
        if self._observed:
            keys["observed"] = self._observed.get(form, 0)
            notes.append(f"observed {keys['observed']:.3f}")
        if self.found is not None:
            keys["pruned"] = form not in self.found
            notes += ["pruned"] * keys["pruned"]
        if self._is_named:
            notes.append(printable(self.name))
        reasons = self._reasons(form) if self._why else []
        if self._why:
            keys["score"] = fsum(each.value * each.weight for each in reasons)
            keys["features"] = [each._asdict() for each in reasons]
            notes.append(f"score {keys['score']:+.3f}")
        self._display.print(form, "; ".join(notes), **keys)
        if not self._display.is_json:
            say(*map(_line, reasons))

    def summarise(self, shown: Ranking, ranking: Ranking) -> None:
        """As in Figure 4 of the paper, what people said is listed even if it is not at the top."""
        if len(shown) < len(ranking):
            mass = fsum(probability for _, probability in shown)
            whole = plural(len(ranking), "form")
            self.tell(f"the top {len(shown):,} of {whole}, with {mass:.3f} of the probability")
        predicted, top = dict(ranking), dict(shown)
        for form, share in self._observed.items():
            if form not in top:
                chance = _share(predicted[form]) if form in predicted else "not generated"
                self.tell(
                    f"also said: {self._display.show(form)}\t# {chance}; observed {share:.3f}"
                )

    def _find_reasons(self, form: Form) -> list[Reason]:
        reasons = (each for each in self.model.reasons(self.domain, form) if each.weight)
        return sorted(reasons, key=lambda each: (-abs(each.value * each.weight), each.feature))


def _share(probability: float) -> str:
    return f"{probability:.3f}" if probability >= 0.001 else f"{probability:.1e}"


def _line(reason: Reason) -> str:
    times = "" if reason.value == 1 else f" ({reason.value:.4g} × {reason.weight:+.3f})"
    return f"# {reason.value * reason.weight:+8.3f}  {reason.feature}{times}"
