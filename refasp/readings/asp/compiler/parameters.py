"""A declaration's parameters as variables, and the literals that give their ranges."""

from typing import assert_never

from refasp.core.logic import syntax
from refasp.core.logic.syntax import Parameter
from refasp.readings.asp.compiler.arithmetic import Unknown
from refasp.readings.asp.compiler.bodies import SCENE
from refasp.readings.asp.compiler.names import Unique


class Parameters:
    """`label` has a variable for each place of a label, and `ranges` binds them all.

    An `object` parameter is a name. `objects` has a variable for the object that bears it in the
    scene at hand, and `namings` binds those.
    """

    def __init__(self, parameters: tuple[Parameter, ...], names: Unique) -> None:
        self._names = names
        self._declared = {each.name: each for each in parameters}
        self.variables: dict[str, list[str]] = {}
        self.ranges: list[str] = []
        for parameter in parameters:
            is_pair = parameter.kind in ("property", "category")
            hints = ["Attribute", "Value"] if is_pair else [parameter.name]
            self.variables[parameter.name] = list(map(names.variable, hints))
            self.ranges += self._range(parameter, ",".join(self.variables[parameter.name]))
        self.label = [variable for each in self.variables.values() for variable in each]
        self.objects = {x.name: names.variable("Bearer") for x in parameters if x.kind == "object"}
        self.namings = [
            f"called({self.variables[name][0]},{SCENE},{bearer})"
            for name, bearer in self.objects.items()
        ]

    def is_amount(self, unknown: Unknown | None) -> bool:
        """Whether it is the value of a measure, and so any numeral at all."""
        if isinstance(unknown, syntax.Reference):
            return self._declared[unknown.name].kind == "level"
        return isinstance(unknown, syntax.Measure)

    def largest(self, unknown: Unknown | None, size: int) -> int:
        """The greatest absolute value of an integer, where no scene has more objects than this."""
        match unknown:
            case None:
                return 1
            case syntax.Size():
                return size
            case syntax.Count(counted):
                return int(size ** len(counted.variables))
            case syntax.Reference(name):
                low, high = self._declared[name].low, self._declared[name].high
                return max(abs(low), size if high is None else abs(high))
            case syntax.Measure():
                raise AssertionError("an amount has no bound")
        assert_never(unknown)

    def _range(self, parameter: Parameter, variables: str) -> list[str]:
        match parameter.kind:
            case "property" | "category" | "measure" | "attribute" | "ternary":
                return [f"{parameter.kind}({variables})"]
            case "object":
                return [f"common_name({variables})"]
            case "relation":
                extras = {"converse": parameter.with_converse, "equal": parameter.with_equal}
                ways = [way for way, is_wanted in extras.items() if is_wanted]
                if not ways:
                    return [f"link({variables})"]
                return [f"reading({variables},({';'.join(['forward', *ways])}))"]
            case "level":
                return [f"property({self.variables[str(parameter.measure)][0]},{variables})"]
            case "integer" if parameter.high is None:
                size = self._names.variable("Greatest")
                return [f"greatest_size({size})", f"{variables} = {parameter.low}..{size}"]
            case "integer":
                return [f"{variables} = {parameter.low}..{parameter.high}"]
        assert_never(parameter.kind)
