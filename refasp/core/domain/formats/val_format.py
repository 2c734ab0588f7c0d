"""nltk's valuations: a symbol on each line, with an individual, a set or a relation."""

import re

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.iris import CLASS_ATTRIBUTE
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import Place
from refasp.support.names import shown
from refasp.support.progress import note
from refasp.support.wording import option

_SHAPE = "write john => b1, or boy => {b1, b2}, or see => {(b1, g1), (b2, g1)}"
_WORD = re.compile(r"[^\s{}(),]+")


def read(text: str, name: str, options: Options = DEFAULTS) -> Domain:
    draft: Draft[int] = Draft(lambda line: Place(name, line))
    lines: dict[str, int] = {}
    constants = []
    for line, statement in enumerate(map(str.strip, text.split("\n")), 1):
        if not statement or statement.startswith("#"):
            continue
        symbol, value = _statement(statement, line, draft)
        if lines.setdefault(symbol, line) != line:
            cause = f"{shown(symbol)} is repeated from line {lines[symbol]}"
            raise draft.error(cause, "merge the two, or rename one", line)
        if isinstance(value, str):
            draft.add_object(value, line, may_repeat=True)
            draft.add_alias(symbol, value)
            constants.append(shown(symbol))
        else:
            _add_predicate(symbol, value, line, draft, options)
    domain = draft.finish(options, 1, f"a valuation has none, so use {option('target_where')}")
    if constants:
        listed = ", ".join(constants[:5] + ["…" for _ in constants[5:6]])
        note(f"{name}: the constants ({listed}) can name a target, and are not in the vocabulary")
    return domain


def _statement(text: str, line: int, draft: Draft[int]) -> tuple[str, str | list[tuple[str, ...]]]:
    """nltk drops what it cannot place, so its reading must account for every word."""
    from nltk.sem import Valuation

    malformed = draft.error("nltk cannot read all of this line", _SHAPE, line)
    try:
        ((symbol, value),) = Valuation.fromstring(text).items()
    except (ValueError, IndexError):
        raise malformed from None
    written = text.partition("=>")[2].strip()
    if isinstance(value, str):
        if value != written or not _WORD.fullmatch(value):
            raise malformed
        return symbol, value
    # To nltk, {} holds one individual, whose name is empty.
    tuples = sorted({tuple(filter(None, map(str.strip, each))) for each in value} - {()})
    words = {word for each in tuples for name in each for word in name.split()}
    has_loose_words = "(" in written and _WORD.search(re.sub(r"\([^()]*\)", "", written))
    if not written.endswith("}") or words != set(_WORD.findall(written)) or has_loose_words:
        raise malformed
    return symbol, tuples


def _add_predicate(
    symbol: str, tuples: list[tuple[str, ...]], line: int, draft: Draft[int], options: Options
) -> None:
    arities = set(map(len, tuples))
    if len(arities) > 1:
        raise draft.error(f"the tuples of {shown(symbol)} differ in length", _SHAPE, line)
    for name in sorted({name for each in tuples for name in each}):
        if " " in name:
            cause = f"the individual {shown(name)} has a space in its name"
            raise draft.error(cause, "put a comma between two individuals", line)
        draft.add_object(name, line, may_repeat=True)
    if arities <= {1}:
        draft.add_property(CLASS_ATTRIBUTE, symbol, [name for (name,) in tuples], line)
    elif arities <= {2, 3}:
        draft.add_relation(symbol, tuples, line)
    elif symbol in options.ignore:
        draft.add_relation(symbol, [], line)  # it must be there to be left out
    else:
        remedy = f"leave it out with {option('ignore', symbol)}"
        raise draft.error(f"{shown(symbol)} has more than three places", remedy, line)
