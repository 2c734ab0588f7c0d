"""Running z3 on a script that may grow."""

from typing import Any

import z3

from refasp.questions.claims.provers.smtlib import SmtScript


class SmtSolver:
    """`effort` is in z3's own units of work, so that it runs out repeatably. 0 is no limit."""

    def __init__(self, script: SmtScript, effort: int) -> None:
        self._script = script
        # What one context has seen would steer z3's later searches in it.
        self._context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set(rlimit=effort)
        self._lines_read = 0
        self._model: Any = None

    def is_satisfiable(self, *suppositions: str) -> bool | None:
        """Whether the script is, with these constants true. None if z3 gives up."""
        self._solver.from_string("\n".join(self._script.lines[self._lines_read :]))
        self._lines_read = len(self._script.lines)
        result = self._solver.check(*(z3.Bool(name, self._context) for name in suppositions))
        if result == z3.sat:
            self._model = self._solver.model()
        return None if result == z3.unknown else bool(result == z3.sat)

    def is_true(self, constant: str) -> bool:
        """Its value in the last model that was found."""
        return bool(z3.is_true(self._value(z3.Bool(constant, self._context))))

    def integer(self, constant: str) -> int:
        return int(self._value(z3.Int(constant, self._context)).as_long())

    def rational(self, constant: str) -> Any:
        return self._value(z3.Real(constant, self._context)).as_fraction()

    def _value(self, expression: Any) -> Any:
        return self._model.eval(expression, model_completion=True)
