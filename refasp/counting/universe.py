"""The domain as the counter sees it: a set of objects is a bit mask over classes.

The partition is computed here and nowhere shared, so that a fault in another one cannot
hide from the counter.
"""

from refasp.domain.scene import Domain


class Universe:
    def __init__(self, domain: Domain, use_relations: bool) -> None:
        self.bit_of = _colours(domain, use_relations)
        self.width = max(self.bit_of.values()) + 1
        self.everything = (1 << self.width) - 1
        self.populations = [0] * self.width
        for bit in self.bit_of.values():
            self.populations[bit] += 1
        self.singletons = frozenset(1 << bit for bit, n in enumerate(self.populations) if n == 1)
        # For each relation and class, the classes that are related to it.
        self.predecessors = {relation: [0] * self.width for relation in domain.relations}
        for relation, pairs in domain.relations.items():
            for source, end in pairs:
                self.predecessors[relation][self.bit_of[end]] |= 1 << self.bit_of[source]
        goal = self.mask(domain.target)
        self.goal = goal if self.population(goal) == len(domain.target) else None

    def mask(self, names: frozenset[str]) -> int:
        return sum({1 << self.bit_of[name] for name in names})

    def population(self, value: int) -> int:
        return sum(n for bit, n in enumerate(self.populations) if value >> bit & 1)

    def image(self, relation: str, value: int) -> int:
        """The classes that are related to some member of `value`."""
        predecessors, image = self.predecessors[relation], 0
        while value:
            lowest = value & -value
            image |= predecessors[lowest.bit_length() - 1]
            value ^= lowest
        return image


def _colours(domain: Domain, use_relations: bool) -> dict[str, int]:
    """Recolour each object by what it has and what it sees, until no colour splits."""
    colour = dict.fromkeys(domain.objects, 0)
    while True:
        palette: dict[object, int] = {}
        recoloured = {}
        for name in domain.objects:
            seen = frozenset(
                (r, colour[end]) for r, end in domain.edges_from(name) if use_relations
            )
            look = (frozenset(domain.properties_of(name)), seen)
            recoloured[name] = palette.setdefault(look, len(palette))
        if recoloured == colour:
            return colour
        colour = recoloured
