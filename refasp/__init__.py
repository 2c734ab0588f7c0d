"""Every logical form that refers to a target set, and proof that none is missing.

The names in `__all__` are the public API, and __init__.pyi lists them. Every submodule is internal.
"""

from functools import cache
from typing import Any

__version__ = "0.3.0"


# Every command and every sandboxed child imports this package, so it loads nothing until asked.
@cache
def _exports() -> Any:
    from lazy_loader import attach_stub

    return attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    get, _, names = _exports()
    return names if name == "__all__" else get(name)


def __dir__() -> Any:
    return __getattr__("__all__")
