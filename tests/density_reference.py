"""Section 5 of FitzGerald et al. (2013) as plainly as it can be written, on naive's tuples."""

from itertools import combinations

import naive

COORDINATIONS = ("and", "or", "union", "minus")


def head(form):
    return {"is": f"{form[-2:][0]}:", "rel": f"{form[-2:][0]}()"}.get(form[0], form[0])


def coverage(form, scene):
    value, target = set(naive.value(form, scene)), set(scene.target)
    tests = {
        "EMPTY": not value,
        "EQUAL": value == target,
        "ALL": value == set(scene.objects),
        "SUB": value < target,
        "SPR": value > target,
        "DISJOINT": not value & target,
        "OTHER": True,
    }
    return next(name for name, holds in tests.items() if holds)


def relative_coverage(one, other, scene):
    a, b = set(naive.value(one, scene)), set(naive.value(other, scene))
    return "SUB-SPR" if a <= b or b <= a else "OTHER" if a & b else "DISJOINT"


def features(form, scene):
    op, children = head(form), naive.children(form)
    found = {("head", op), ("coverage", op, coverage(form, scene))}
    for child in children:
        found |= features(child, scene) | {("bigram", op, head(child))}
        found |= {("trigram", op, head(child), head(each)) for each in naive.children(child)}
    if op in COORDINATIONS:
        order = list if op == "minus" else sorted
        for group in [*combinations(children, 2), *combinations(children, 3)]:
            found.add(("children", op, *order(map(head, group))))
            found.add(("child-coverage", op, *order(coverage(each, scene) for each in group)))
        for pair in combinations(children, 2):
            found.add(("relative-coverage", op, relative_coverage(*pair, scene)))
    if op == "and" and len(set(children)) < len(children):
        found.add(("duplicate", "and"))
    return found


def candidates(kept, level, scene):
    """What one rule of Figure 2 builds from the kept forms, if it can be part of a form of Z."""
    if level == 1:
        return {("object",), *(("is", *key) for key in scene.properties)}
    sets = [form for form in kept if form[0] in (*naive.DETERMINERS, "union", "minus")]
    predicates = [form for form in kept if form not in sets]
    cards = [("card", number) for number in range(1, len(scene.objects) + 1)]
    uncounted = [each for each in predicates if not set(each[1:]).intersection(cards)]
    made = {(op, each) for op in ("not", *naive.DETERMINERS) for each in predicates}
    made |= {("rel", name, each) for name in {"equal", *scene.relations} for each in sets}
    made |= {("minus", one, other) for one in sets for other in sets}
    made |= {naive.joined("and", [each, card]) for each in uncounted for card in cards}
    for op, forms in (("and", uncounted), ("or", predicates), ("union", sets)):
        items = [each for each in (sets if op == "union" else predicates) if each[0] != op]
        made |= {naive.joined(op, [one, other]) for one in forms for other in items}
    return {
        form
        for form in made
        if naive.size(form) == level
        and naive.felicitous(("rel", "equal", form) if form[0] in ("a", "union") else form, scene)
    }
