"""Z, or a part of it, as it is listed."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import cached_property
from itertools import chain, tee
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from refasp.api.writer import ENGLISH, Writer
from refasp.core.logic.forms import Form, in_logic
from refasp.support.notebook import html_table
from refasp.support.progress import note
from refasp.support.quantities import plural
from refasp.support.wording import option

if TYPE_CHECKING:
    from refasp.questions.listing.engines import Enumerator
    from refasp.questions.listing.output import Lines
    from refasp.questions.listing.slices import Level

# One form, or many lines of them.
_Piece: TypeAlias = "Form | Lines"


class Filters(NamedTuple):
    irredundant: bool
    has_rules: bool
    up_to_equivalence: bool
    single_valued: bool


class Listing(Iterator[Form]):
    """A lazy iterator over forms that refer, from `enumerate_forms`.

    `engine` is the one in use. Once the iterator has ended, `is_cut_short` says whether the limit
    left forms out, and `is_empty` whether there were none to list. Under `up_to_equivalence`,
    `class_sizes` has the number of forms that each one stands for.
    """

    def __init__(
        self,
        enumerator: "Enumerator",
        bound: int,
        limit: int | None,
        shard: tuple[int, int] | None,
        filters: Filters,
    ) -> None:
        self._enumerator = enumerator
        self._problem = enumerator.problem
        self._bound = bound
        self._limit = limit
        self._shard = shard
        self._filters = filters
        self.engine = enumerator.engine
        self.is_filtered = any(filters)
        self.is_cut_short = False
        self.is_empty = True
        self.class_sizes: dict[Form, int] = {}

    def __next__(self) -> Form:
        return next(self._forms)

    def lines(self, notation: str = "text", *, inflect: bool = False) -> Iterator[bytes]:
        """The same forms as printed lines of UTF-8, many at a time. This is far faster.

        An empty piece says that there will be a pause.
        """
        from refasp.questions.listing.output import Lines, Style

        domain, logic = self._problem.domain, self._problem.logic
        writer = Writer(notation, domain, inflect, logic)
        style = None if notation == ENGLISH else Style(notation, domain, logic)

        def line(form: Form) -> Lines:
            if style:
                return style.line(writer.inflected(form), form.complexity)
            return Lines(1, f"{writer.show(form)}\n".encode())

        def printed(level: "Level") -> Iterable[Lines]:
            if style and style.is_linear and level.packed:
                yield from style.forest_lines(level.packed, inflect, level.skip)
            else:
                yield from map(line, self._unpacked(level))
            yield Lines(0, b"")

        return (
            line(piece).data if isinstance(piece, Form) else piece.data
            for piece in self._pieces(printed)
        )

    def _repr_html_(self) -> str:
        self._forms, shown = tee(self._forms)
        show = Writer("text", self._problem.domain, logic=self._problem.logic).show
        return html_table(("complexity", "form"), ((form.complexity, show(form)) for form in shown))

    @cached_property
    def _forms(self) -> Iterator[Form]:
        logic, domain = self._problem.logic, self._problem.domain
        pieces = self._pieces(self._unpacked)
        return (in_logic(piece, logic, domain) for piece in pieces if isinstance(piece, Form))

    def _unpacked(self, level: "Level") -> Iterator[Form]:
        if level.packed:
            return level.packed.forms(level.skip)
        return self._enumerator.forms(level.complexity)

    def _pieces(self, unpack: Callable[["Level"], Iterable[_Piece]]) -> Iterator[_Piece]:
        if self._is_unnameable():
            return
        if self.is_filtered:
            yield from self._filtered()
        elif self._shard:
            yield from self._sharded(self._shard, unpack)
        else:
            yield from self._whole(unpack)
        if self.is_cut_short:
            note(f"stopped at {option('limit', self._limit)}: the list is incomplete")

    def _is_unnameable(self) -> bool:
        """The engines would find nothing too, but `models` could take hours to prove it."""
        domain = self._problem.domain
        classes = self._enumerator.partitions[domain.target_arity]
        tolerated = domain.target | domain.unlabelled
        if all(block <= tolerated for block in classes if block & domain.target):
            return False
        from refasp.questions.shortest.naming import obstacle

        note(str(obstacle(self._problem)))
        return True

    def _whole(self, unpack: Callable[["Level"], Iterable[_Piece]]) -> Iterator[_Piece]:
        from refasp.questions.listing.slices import whole

        if reason := self._enumerator.why_wide:
            note(f"using the wide engine, as {reason}")
        counts = self._cheap_counts()
        if counts and sum(counts):
            note(f"{plural(sum(counts), 'form')} up to complexity {self._bound}")
        levels = whole(self._enumerator, self._bound, bool(counts) and self._limit is None)
        listed = yield from self._limited(chain.from_iterable(map(unpack, levels)), self._limit)
        if self.is_cut_short:
            return
        if counts and listed != sum(counts):
            raise AssertionError(f"listed {listed:,} forms but counted {sum(counts):,}")
        if not listed:
            note(f"no form up to complexity {self._bound} refers")
        elif not counts:
            note(f"{plural(listed, 'form')} up to complexity {self._bound}")

    def _sharded(
        self, shard: tuple[int, int], unpack: Callable[["Level"], Iterable[_Piece]]
    ) -> Iterator[_Piece]:
        from refasp.questions.listing.slices import Shard

        part = Shard(self._enumerator, self._bound, shard, self._cheap_counts())
        size, of = part.end - part.start, plural(part.total, "form")
        note(f"{size:,} of {of} up to complexity {self._bound}, after {part.start:,}")
        wanted = size if self._limit is None else min(size, self._limit)
        yield from self._limited(chain.from_iterable(map(unpack, part.levels())), wanted)
        self.is_cut_short, self.is_empty = wanted < size, not part.total

    def _filtered(self) -> Iterator[_Piece]:
        from refasp.questions.listing.pruning import irredundant_forms

        forms: Iterable[Form]
        if self._filters.irredundant:
            forms = irredundant_forms(self._enumerator, self._bound)
        else:
            forms = chain.from_iterable(map(self._enumerator.forms, range(1, self._bound + 1)))
        if self._filters.up_to_equivalence:
            from refasp.questions.claims.equivalence import equivalence_classes

            forms = self.class_sizes = equivalence_classes(
                forms, self._filters.single_valued, self._problem.logic
            )
        listed = yield from self._limited(forms, self._limit)
        if not self.is_cut_short:
            things = plural(listed, "class" if self.class_sizes else "form")
            note(f"{things} up to complexity {self._bound}, after filtering")

    def _limited(self, pieces: Iterable[_Piece], limit: int | None) -> Generator[_Piece, None, int]:
        """The pieces up to a number of forms, and then how many forms those were."""
        listed = 0
        for piece in pieces:
            number = 1 if isinstance(piece, Form) else piece.number
            if number:
                self.is_empty = False
            if limit is not None and listed + number > limit:
                if not isinstance(piece, Form):
                    yield piece.first(limit - listed)
                self.is_cut_short = True
                return limit
            yield piece
            listed += number
        return listed

    def _cheap_counts(self) -> list[int] | None:
        from refasp.readings.counter.counter import Counter

        return Counter(self._problem, self._bound).cheap_counts()
