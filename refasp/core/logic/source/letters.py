"""The capital letters of a declaration, which name its parameters and arguments, by kind."""

# What the sorts of each arity hold, and the kind of an argument of such a sort.
HOLDINGS = {0: "truth values", 1: "sets of objects", 2: "sets of pairs"}
ARGUMENT_KINDS = {0: "truth", 1: "objects", 2: "pairs"}

# The kinds that can be atoms, each with its number of terms.
ARITIES = {
    "truth": 0, "objects": 1, "property": 1, "category": 1, "pairs": 2, "relation": 2, "ternary": 3,
}  # fmt: skip
NUMBERS = ("integer", "positive integer", "level")

# What to tell someone who has put a letter where its kind cannot stand.
USES = {
    "truth": "a truth value, as in {0} or ~{0}",
    **dict.fromkeys(["objects", "property", "category"], "a set, as in {0}(x) or #{0}"),
    **dict.fromkeys(["pairs", "relation"], "a relation, as in {0}(x,y)"),
    "ternary": "a relation of three places, as in {0}(x,y,z)",
    "attribute": "an attribute, as in {0}(x) = {0}(y)",
    "measure": "a measure, as in {0}(x) > 2",
    **dict.fromkeys(NUMBERS, "a number"),
    "object": "an object, as in x = {0}",
}
