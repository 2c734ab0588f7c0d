"""Frozen dataclasses that cost nothing to declare.

`dataclass` compiles six methods for each class, which for a syntax tree of twenty classes would
add a tenth to the time of a small command. A named tuple is quick, but equals any other tuple.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True)
class Record:
    """Its subclasses are dataclasses that share these methods."""

    __match_args__: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        dataclass(init=False, repr=False, eq=False)(cls)

    def __init__(self, *values: Any, **named: Any) -> None:
        names = self.__match_args__
        # A field's default is an attribute of the class.
        values += tuple(
            named.pop(name) if name in named else getattr(self, name)
            for name in names[len(values) :]
        )
        if named:
            raise TypeError(f"{type(self).__name__} takes just {', '.join(names)}")
        vars(self).update(zip(names, values, strict=True))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"
