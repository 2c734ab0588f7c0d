"""Printing a model's distribution for one domain."""

from argparse import Namespace
from math import fsum
from typing import Any

from refasp.api.domains import Domain
from refasp.api.generation import Generation, Prediction, ScoreTerm, observed_shares
from refasp.api.logics import Logic
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import plural, say, tell
from refasp.support import files
from refasp.support.names import printable


class RankingPrinter:
    """Where there are several domains, each line `is_named` after its own."""

    def __init__(
        self,
        name: str,
        is_named: bool,
        is_relabelled: bool,
        domain: Domain,
        logic: Logic,
        arguments: Namespace,
    ) -> None:
        self.name = name
        self._is_named = is_named
        self._arguments = arguments
        self._display = Display(arguments.format, domain, arguments.inflect, logic)
        # People described the scene's own target.
        is_as_labelled = not is_relabelled
        self._observed = observed_shares(name, logic) if is_as_labelled else {}

    def tell(self, message: str) -> None:
        tell(f"{files.display_name(self.name)}: {message}" if self._is_named else message)

    def print(self, generation: Generation) -> None:
        if generation.obstacle:
            self.tell(generation.obstacle)
        elif self._arguments.sample is not None:
            for each in generation.sample(self._arguments.sample, seed=self._arguments.seed):
                self._print_one(each, generation)
        else:
            for each in generation:
                self._print_one(each, generation)
            self._summarise(generation)

    def _print_one(self, prediction: Prediction, generation: Generation) -> None:
        keys: dict[str, Any] = {
            "domain": self.name,
            "probability": prediction.probability,
            "fallback": generation.fallback,
            "model": generation.model,
        }
        notes = [_share(prediction.probability)]
        if generation.fallback:
            notes.append("fallback")
        if self._observed:
            forms = (prediction.form, *prediction.alike)
            keys["observed"] = sum(self._observed.get(form, 0) for form in forms)
            notes.append(f"observed {keys['observed']:.3f}")
        if prediction.pruned is not None:
            keys["pruned"] = prediction.pruned
        if prediction.pruned:
            notes.append("pruned")
        if self._is_named:
            notes.append(printable(self.name))
        reasons = generation.reasons(prediction.form) if self._arguments.why else ()
        if self._arguments.why and (reasons or prediction.probability):
            keys["score"] = fsum(each.value * each.weight for each in reasons)
            keys["features"] = [each._asdict() for each in reasons]
            notes.append(f"score {keys['score']:+.3f}")
        self._display.print(prediction.form, "; ".join(notes), **keys)
        if not self._display.is_json:
            say(*map(_line, reasons))

    def _summarise(self, generation: Generation) -> None:
        """As in Figure 4 of the paper, what people said is listed even if it is not at the top."""
        shown, rest = generation.predictions, generation.distribution[len(generation) :]
        if rest:
            mass = fsum(each.probability for each in shown)
            whole = plural(len(generation.distribution), "sentence" if rest[0].sentence else "form")
            self.tell(f"the top {len(shown):,} of {whole}, with {mass:.3f} of the probability")
        if not self._observed:
            return
        top = {form for each in shown for form in (each.form, *each.alike)}
        predicted = {form: each.probability for each in rest for form in (each.form, *each.alike)}
        for form, share in self._observed.items():
            if form not in top:
                chance = _share(predicted[form]) if form in predicted else "not generated"
                self.tell(
                    f"also said: {self._display.show(form)}\t# {chance}; observed {share:.3f}"
                )


def _share(probability: float) -> str:
    return f"{probability:.1e}" if 0 < probability < 0.001 else f"{probability:.3f}"


def _line(reason: ScoreTerm) -> str:
    times = "" if reason.value == 1 else f" ({reason.value:.4g} × {reason.weight:+.3f})"
    return f"# {reason.value * reason.weight:+8.3f}  {reason.feature}{times}"
