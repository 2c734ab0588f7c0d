"""Domains and logics that the tests of the atlas share."""

from refasp import load_domain, load_logic

XOR = "extends boolean. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative."


def truth_table(variables, synonyms=1):
    """Row `r101` has v0 and v2, each under so many names."""
    rows = (f"{number:0{variables}b}" for number in range(2**variables))
    objects = {
        f"r{row}": {
            f"v{place}_{copy}": "1"
            for place, bit in enumerate(row)
            for copy in range(synonyms)
            if bit == "1"
        }
        for row in rows
    }
    return {"objects": objects}


def scene(document):
    return load_domain(document, require_target=False)


def logic(text):
    return load_logic(text=text)


def figures(entries):
    return {each.value: (each.complexity, each.shortest_forms) for each in entries if each.form}
