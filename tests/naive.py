"""Generate and filter: the definitions, written out with no cleverness.

It shares no code with the package. A form is a nested tuple shaped like its JSON tree, and
a domain is a dictionary in the JSON format. The tests hold the engines and the counter to
it, and the benchmark takes it as its baseline.
"""

DETERMINERS = ("the", "every", "a")


class Scene:
    def __init__(self, document):
        self.objects = frozenset(document["objects"])
        self.target = frozenset(document["target"])
        self.relations = {
            name: list(pairs) for name, pairs in document.get("relations", {}).items()
        }
        self.properties = {}
        for attribute, values in document.get("values", {}).items():
            for value in listed(values):
                self.properties[attribute, value] = set()
        for name, attributes in document["objects"].items():
            for attribute, values in attributes.items():
                for value in listed(values):
                    self.properties.setdefault((attribute, value), set()).add(name)


def listed(values):
    return values if isinstance(values, list) else [values]


def children(form):
    return [part for part in form[1:] if isinstance(part, tuple)]


def joined(op, parts):
    flat = [inner for part in parts for inner in (children(part) if part[0] == op else [part])]
    return (op, *sorted(flat))


def from_tree(tree):
    parts = [from_tree(part) if isinstance(part, list) else part for part in tree[1:]]
    return joined(tree[0], parts) if tree[0] in ("and", "or", "union") else (tree[0], *parts)


def size(form):
    return 1 + sum(map(size, children(form)))


def value(form, scene):
    op, below = form[0], [value(child, scene) for child in children(form)]
    if op in ("object", "card"):
        return scene.objects
    if op == "is":
        return frozenset(scene.properties.get(form[1:], ()))
    if op == "not":
        return scene.objects - below[0]
    if op == "and":
        return frozenset.intersection(*below)
    if op in ("or", "union"):
        return frozenset.union(*below)
    if op == "minus":
        return below[0] - below[1]
    if op == "rel" and form[1] != "equal":
        return frozenset(x for x, y in scene.relations.get(form[1], ()) if y in below[0])
    return below[0]


def felicitous(form, scene, ancestors=()):
    op = form[0]
    if op in DETERMINERS and not value(form, scene):
        return False
    if op == "a" and len(value(form, scene)) != 1:
        others = [above[0] for above in ancestors if above[0] != "union"]
        if others[-1:] != ["rel"]:
            return False
    if op == "card":
        if not ancestors or ancestors[-1][0] != "and":
            return False
        cards = [child for child in children(ancestors[-1]) if child[0] == "card"]
        if len(cards) != 1 or len(value(ancestors[-1], scene)) != form[1]:
            return False
    return all(felicitous(child, scene, (*ancestors, form)) for child in children(form))


def refers(form, scene):
    is_set = form[0] in (*DETERMINERS, "union", "minus")
    return is_set and value(form, scene) == scene.target and felicitous(form, scene)


def all_forms(scene, bound, without=()):
    """Every well-typed canonical form, as the predicates and the sets of each complexity."""
    leaves = [("object",), *(("is", *key) for key in scene.properties)]
    leaves += [("card", n) for n in range(1, len(scene.objects) + 1)]
    relations = [name for name in ("equal", *scene.relations) if name not in without]
    predicates, sets = {0: set()}, {0: set()}
    for n in range(1, bound + 1):
        new_predicates = set(leaves if n == 1 else ())
        # A predicate as large as the bound fits inside no set.
        if n < bound:
            new_predicates |= {("not", form) for form in predicates[n - 1]}
            new_predicates |= {("rel", name, form) for name in relations for form in sets[n - 1]}
            new_predicates |= coordinations("and", predicates, n) | coordinations(
                "or", predicates, n
            )
        new_sets = {(op, form) for op in DETERMINERS for form in predicates[n - 1]}
        new_sets |= coordinations("union", sets, n)
        new_sets |= {("minus", x, y) for k in range(1, n) for x in sets[k] for y in sets[n - 1 - k]}
        predicates[n] = {form for form in new_predicates if form[0] not in without}
        sets[n] = {form for form in new_sets if form[0] not in without}
    return predicates, sets


def coordinations(op, by_size, n):
    """Join two forms under a new node, or add a child to a node that has this operator."""
    made = set()
    for k in range(1, n):
        additions = [form for form in by_size[k] if form[0] != op]
        partners = [form for form in by_size[n - 1 - k] if form[0] != op]
        partners += [form for form in by_size[n - k] if form[0] == op]
        made |= {joined(op, (x, y)) for x in additions for y in partners}
    return made


def referring(document, bound, without=()):
    """Z_j for each j up to the bound."""
    scene = Scene(document)
    _, sets = all_forms(scene, bound, without)
    return {n: {form for form in sets[n] if refers(form, scene)} for n in range(1, bound + 1)}
