"""What the models of speakers can describe: objects of one scene."""

from refasp.core.domain.points import POINT_NOUNS
from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import Logic
from refasp.support.errors import InputError
from refasp.support.names import shown
from refasp.support.quantities import plural

_SCOPE = "the selectors and the models of what people say are for objects of one scene"
_REMEDY = "use shortest or enumerate, which take any target"


def check_domain(domain: Domain) -> None:
    if domain.target_arity != 1:
        raise InputError(f"{_SCOPE}, and the target is of {_points(domain.target_arity)}", _REMEDY)
    if len(domain.scenes) > 1:
        cause = f"{_SCOPE}, and this domain has {plural(len(domain.scenes), 'scene')}"
        raise InputError(cause, f"pick one, as in FILE:{shown(next(iter(domain.scenes)))}")


def check_root(logic: Logic) -> None:
    if (arity := logic.arities[logic.root]) != 1:
        raise InputError(f"{_SCOPE}, and {logic.name} describes {_points(arity)}", _REMEDY)


def _points(arity: int) -> str:
    return "truth values" if arity == 0 else f"{POINT_NOUNS[arity]}s"
