"""A countermodel of one size, by encodings/countermodel.lp."""

from clingo import Control

from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.search.facts import NumberedScene
from refasp.questions.claims.search.program import BeyondIntegersError, SceneProgram
from refasp.readings.asp.solver import grounded
from refasp.support.errors import LimitError

# What a search of one size may take, unless it was asked for. These run out repeatably.
_MOST_CONFLICTS = 30_000
_MOST_ATOMS = 200_000
_Z3_EFFORT = 3_000_000
# A countermodel is made plainer only for so long.
_CONFLICTS_TO_IMPROVE = 3000


def countermodel(obligation: Obligation, size: int, is_patient: bool) -> NumberedScene | None:
    """None if no scene of this size is one. Unless it is patient, it may raise LimitError."""
    program = SceneProgram(obligation.mentions, size)
    try:
        if obligation.mentions.measures:
            raise BeyondIntegersError
        program.add("required", obligation.sentences)
        program.add("preferred", obligation.preferences)
    except BeyondIntegersError:
        from refasp.questions.claims.search.amounts import scene_with_amounts

        return scene_with_amounts(obligation, size, 0 if is_patient else _Z3_EFFORT)
    if program.atoms > _MOST_ATOMS and not is_patient:
        raise LimitError(f"scenes of {size} objects have too many facts")
    program.break_symmetry()
    control = grounded("countermodel.lp", program.text, 0, ["--models=1"])
    first, is_exhausted = _solved(control, program, None if is_patient else _MOST_CONFLICTS)
    if first is None:
        if is_exhausted:
            return None
        raise LimitError(f"clingo gave up on scenes of {size} objects")
    control.configuration.solve.models = 0  # type: ignore[union-attr]
    return _solved(control, program, _CONFLICTS_TO_IMPROVE)[0] or first


def _solved(
    control: Control, program: SceneProgram, conflicts: int | None
) -> tuple[NumberedScene | None, bool]:
    """The last answer set within so many conflicts, and whether the search came to its end."""
    control.configuration.solve.solve_limit = conflicts or "umax"  # type: ignore[union-attr]
    shown = None
    with control.solve(yield_=True) as handle:
        for model in handle:
            shown = model.symbols(shown=True)
        is_exhausted = bool(handle.get().exhausted)
    return None if shown is None else program.scene(shown), is_exhausted
