"""A declaration's parameters as variables, and the literals that give their ranges."""

from typing import assert_never

from refasp.core.logic.syntax import Parameter
from refasp.readings.asp.compiler.names import Unique


class Parameters:
    """`label` has a variable for each place of a label, and `ranges` binds them all."""

    def __init__(self, parameters: tuple[Parameter, ...], names: Unique) -> None:
        self._names = names
        self.kinds = {each.name: each.kind for each in parameters}
        self.variables: dict[str, list[str]] = {}
        self.ranges: list[str] = []
        for parameter in parameters:
            is_pair = parameter.kind in ("property", "category")
            hints = ["Attribute", "Value"] if is_pair else [parameter.name]
            self.variables[parameter.name] = list(map(names.variable, hints))
            self.ranges += self._range(parameter, ",".join(self.variables[parameter.name]))
        self.label = [variable for each in self.variables.values() for variable in each]

    def _range(self, parameter: Parameter, variables: str) -> list[str]:
        match parameter.kind:
            case "property" | "category" | "measure" | "object":
                return [f"{parameter.kind}({variables})"]
            case "relation":
                extras = {"converse": parameter.with_converse, "equal": parameter.with_equal}
                ways = [way for way, is_wanted in extras.items() if is_wanted]
                if not ways:
                    return [f"link({variables})"]
                return [f"reading({variables},({';'.join(['forward', *ways])}))"]
            case "level":
                return [f"property({self.variables[str(parameter.measure)][0]},{variables})"]
            case "integer" if parameter.high is None:
                size = self._names.variable("Size")
                return [f"domain_size({size})", f"{variables} = {parameter.low}..{size}"]
            case "integer":
                return [f"{variables} = {parameter.low}..{parameter.high}"]
        assert_never(parameter.kind)
