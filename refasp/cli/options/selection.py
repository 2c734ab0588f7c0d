"""The options of the attribute selectors."""

from argparse import _ActionsContainer

from refasp.api.selection import COST_SCHEMES, LANGUAGES
from refasp.cli.options.values import text, whole_number


def add_options(group: _ActionsContainer) -> None:
    group.add_argument(
        "--order",
        metavar="A,B",
        type=text,
        help="attributes to try first (then: the learned order, or type and the rest by name)",
    )
    group.add_argument(
        "--costs",
        metavar="SCHEME",
        help=f"graph: {', '.join(COST_SCHEMES)}, or a JSON file (default: frequency if trained)",
    )
    group.add_argument(
        "--longest-first",
        metavar="EDGES",
        type=whole_number(1),
        help="graph: of the cheapest subgraphs with up to this many edges, take the largest",
    )
    group.add_argument(
        "--language", choices=LANGUAGES, help="word: the templates (default: as the corpus)"
    )
    group.add_argument(
        "--speaker-blind", action="store_true", help="learned: ignore each speaker's habits"
    )
