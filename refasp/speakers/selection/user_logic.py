"""A selector's description as a form of the user's logic."""

from refasp.core.logic.forms import in_logic
from refasp.core.problem import Problem
from refasp.language.parsing.cautions import inexpressible
from refasp.language.semantics.equivalents import variants_for
from refasp.language.semantics.expression import Expression
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.readings.evaluator.membership import Membership
from refasp.speakers.selection.description import Selection
from refasp.support.errors import InputError


def in_problem(selection: Selection, problem: Problem) -> Selection:
    """It has no form if it singles out the target, and yet the logic's form for it is not in Z."""
    if selection.form is None:
        return selection
    z, shapes = Membership(problem), Shapes(problem.domain, problem.logic)
    scene = SceneValues(z.evaluator)
    expression = Expression(shapes, scene, variants_for(scene))
    if (tree := expression.written(selection.form)) is None:
        cause = inexpressible(selection.form, expression.obstacle(selection.form), scene)
        raise InputError(f"the description has no form: {cause}")
    form = in_logic(shapes.signature.canonical(tree), problem.logic, problem.domain)
    return selection._replace(form=None if selection.is_distinguishing and form not in z else form)
