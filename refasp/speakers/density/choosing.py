"""Which model `generate` uses for a domain."""

from dataclasses import replace
from functools import cache

from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import Logic
from refasp.speakers.density import models
from refasp.speakers.density.genx.model import Genx
from refasp.speakers.density.ranking import Model
from refasp.speakers.density.settings import GENERAL, LOGLINEAR, PAPERS_MODEL, PROPOSERS
from refasp.support.errors import InputError
from refasp.support.model_files import ModelFile
from refasp.support.names import shown
from refasp.support.progress import note
from refasp.support.wording import option

_MOST_NAMED = 3


class ModelChooser:
    """Holds the `given` model and its name, or else chooses a shipped one and says which."""

    def __init__(
        self,
        given: tuple[str, ModelFile] | None,
        logic: Logic,
        is_exact: bool,
        proposer: str | None,
    ) -> None:
        if proposer not in (None, *PROPOSERS):
            raise InputError(
                f"there is no proposer {proposer!r}", f"choose {' or '.join(PROPOSERS)}"
            )
        self._note = cache(note)
        self._general = cache(lambda: models.load(GENERAL, logic))
        self._is_given = given is not None
        # Only the paper's model has a proposer, so naming one chooses it.
        self._is_fixed = self._is_given or proposer is not None
        self._reason = ""
        if given:
            self._name, self._model = given[0], models.decode(given[1], given[0], logic)
        elif proposer or not (lost := models.obstacle(PAPERS_MODEL, logic)):
            self._name, self._model = PAPERS_MODEL, models.load(PAPERS_MODEL, logic)
        else:
            self._name, self._model = _for_another_logic(logic, is_exact)
            self._reason = f", as {lost}, which {PAPERS_MODEL} uses"
        if isinstance(self._model, Genx):
            self._model = replace(self._model, proposer=proposer or PROPOSERS[0])
        elif proposer:
            raise InputError(f"{option('proposer')} is for genx models", "leave it out")

    def model_for(self, domain: Domain) -> tuple[str, Model]:
        unseen = _listed(models.unseen_words(self._model, domain))
        if unseen and not self._is_fixed:
            self._note(f"the model is {GENERAL}, as {self._name} has not seen {unseen}")
            return GENERAL, self._general()
        if not self._is_given:
            self._note(f"the model is {self._name}{self._reason}")
        if unseen:
            advice = f"{option('model', GENERAL)} is made for such domains"
            self._note(f"the model has not seen {unseen}; {advice}")
        return self._name, self._model


def _for_another_logic(logic: Logic, is_exact: bool) -> tuple[str, Model]:
    if is_exact:
        from refasp.speakers.density.loglinear.model import LogLinear

        return f"an untrained {LOGLINEAR}", LogLinear.untrained(logic)
    if lost := models.obstacle(GENERAL, logic):
        raise InputError(f"{lost}, which every shipped model uses", models.for_any_logic())
    return GENERAL, models.load(GENERAL, logic)


def _listed(words: list[str]) -> str:
    more = f" and {len(words) - _MOST_NAMED:,} more" if words[_MOST_NAMED:] else ""
    return ", ".join(map(shown, words[:_MOST_NAMED])) + more
