"""A domain as one SVG picture, for a notebook."""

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
    cards = Cards(domain, Words(domain, GENX))
    names = sorted(domain.objects, key=lambda name: name not in domain.target)[:_MOST_BOXES]
    kept = {name: cards.card(name) for name in names}
    left_out = len(domain.objects) - len(kept)
    boxes = {name: _box(card, has_arrows=True) for name, card in kept.items()}
    parts = [] if left_out else diagram.components(cards.edges())
    drawn = [each for part in parts if (each := diagram.draw(part, boxes, _WIDTH))]
    joined = {name for each in drawn for name in each.boxes}
    drawn += [
        _alone(x, _box(card, has_arrows=False)) for x, card in kept.items() if x not in joined
    ]
    corners, size = _in_rows(drawn)
    return render(
        "notebook.svg",
        placed=list(zip(corners, drawn, strict=True)),
        size=size,
        domain=domain,
        left_out=left_out,
    )


def _box(card: Card, has_arrows: bool) -> Box:
    """It lists the relations that no arrow shows."""
    texts = [shown(card.name), ", ".join([*card.telling, *card.rest])]
    for link in card.links:
        ends = [x for x in link.others if x == card.name or not has_arrows]
        if link.way != "in" and ends:
            more = f" and {len(ends) - _MOST_ENDS:,} more" if len(ends) > _MOST_ENDS else ""
            texts.append(
                f"{shown(link.relation)} → {', '.join(map(shown, ends[:_MOST_ENDS]))}{more}"
            )
    texts.append({"target": "★ target", "unlabelled": "unlabelled"}.get(card.role, ""))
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
