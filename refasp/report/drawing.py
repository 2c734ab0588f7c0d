"""A domain as boxes and arrows, for a notebook or for a countermodel."""

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.notation.words import Words
from refasp.report import diagram
from refasp.report.cards import Card, Cards
from refasp.report.diagram import Box, Diagram
from refasp.report.rendering import render
from refasp.support.names import shown

_MOST_BOXES = 200
_MOST_ENDS = 10
_WIDTH = 860
_GAP = 14
_CELLS = 24


def svg(domain: Domain) -> str:
    drawn = diagrams(domain, _WIDTH, "★ target")
    corners, size = _in_rows(drawn)
    return render(
        "notebook.svg",
        placed=list(zip(corners, drawn, strict=True)),
        size=size,
        domain=domain,
        left_out=max(len(domain.objects) - _MOST_BOXES, 0),
    )


def diagrams(domain: Domain, width: float, star: str) -> list[Diagram]:
    """A box for each object, with its properties. Those of the target end in the `star`."""
    cards = Cards(domain, Words(domain, GENX))
    names = sorted(domain.objects, key=lambda name: name not in domain.target)[:_MOST_BOXES]
    kept = {name: cards.card(name) for name in names}
    boxes = {name: _box(card, star, has_arrows=True) for name, card in kept.items()}
    parts = diagram.components(cards.edges()) if len(kept) == len(domain.objects) else []
    drawn = [each for part in parts if (each := diagram.draw(part, boxes, width))]
    joined = {name for each in drawn for name in each.boxes}
    apart = (card for card in kept.values() if card.name not in joined)
    return drawn + [_alone(card.name, _box(card, star, has_arrows=False)) for card in apart]


def _box(card: Card, star: str, has_arrows: bool) -> Box:
    """It lists the relations that no arrow shows."""
    texts = [shown(card.name), ", ".join([*card.telling, *card.rest])]
    for link in card.links:
        ends = [x for x in link.others if x == card.name or not has_arrows]
        if link.way != "in" and ends:
            more = f" and {len(ends) - _MOST_ENDS:,} more" if len(ends) > _MOST_ENDS else ""
            texts.append(
                f"{shown(link.relation)} → {', '.join(map(shown, ends[:_MOST_ENDS]))}{more}"
            )
    texts += (f"{shown(name)}({', '.join(map(shown, x))})" for name, x in card.triples[:_MOST_ENDS])
    texts.append({"target": star, "unlabelled": "unlabelled"}.get(card.role, ""))
    return diagram.box([line for text in texts if text for line in diagram.wrapped(text, _CELLS)])


def _alone(name: str, box: Box) -> Diagram:
    return Diagram(box.corner(), box.size, {name: box}, [])


def _in_rows(diagrams: list[Diagram]) -> tuple[list[complex], complex]:
    """The top left corner of each, and the size of the whole."""
    corners, x, y, right, bottom = [], _GAP, _GAP, _GAP, _GAP
    for each in diagrams:
        if x > _GAP and x + each.size.real > _WIDTH:
            x, y = _GAP, bottom
        corners.append(complex(x, y))
        x += round(each.size.real) + _GAP
        right, bottom = max(right, x), max(bottom, y + round(each.size.imag) + _GAP)
    return corners, complex(right, bottom)
