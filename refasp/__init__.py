"""Every logical form that refers to a target set, and proof that none is missing.

The names in `__all__` are the public API. Every submodule is internal.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from refasp.api.core import (
        Domain,
        Evaluation,
        Form,
        InputError,
        LimitError,
        RefaspError,
        RefaspWarning,
        Verification,
        count_forms,
        enumerate_forms,
        evaluate_form,
        format_form,
        load_domain,
        parse_form,
        to_networkx,
        to_nltk,
        to_sympy,
        verify_forms,
    )

__version__ = "0.1.0"

__all__ = [
    "Domain",
    "Evaluation",
    "Form",
    "InputError",
    "LimitError",
    "RefaspError",
    "RefaspWarning",
    "Verification",
    "count_forms",
    "enumerate_forms",
    "evaluate_form",
    "format_form",
    "load_domain",
    "parse_form",
    "to_networkx",
    "to_nltk",
    "to_sympy",
    "verify_forms",
]


# Every command and every sandboxed child imports this package, so it loads nothing itself.
def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'refasp' has no attribute {name!r}")
    from refasp.api import core as api

    return getattr(api, name)


def __dir__() -> list[str]:
    return sorted(__all__)
