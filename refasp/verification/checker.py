#!/usr/bin/env python3
"""Confirm or reject a refasp certificate: checker.py CERTIFICATE [DOMAIN.json]

This file stands alone. If every edge of the certificate's packed forest is sound, its forms
are distinct and refer; if they are as many as a count from the domain alone, they are all of Z.
A value is a bit mask over the classes, and a table maps values to numbers of forms.
"""

import hashlib
import json
import sys
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cache, partial, reduce
from itertools import accumulate, chain, product
from math import comb, inf, prod
from operator import or_
from pathlib import Path
from typing import Any

FORMAT, VERSION = "refasp-certificate", 1
Table = Counter[int]

OPERATORS = "a and card equal every minus not object or rel the union"
HEADS = {"and": "and", "or": "or", "union": "union", "loose": "union"}
SUBSORTS = {"p": "plain and or", "e": "term union", "landmark": "term some loose"}
SUBSORTS |= {"item(and)": "plain or", "item(or)": "plain and", "item(union)": "term"}
SUBSORTS |= {"item(loose)": "term some"} | {f"items({s})": f"item({s}) bag({s})" for s in HEADS}


def require(truth: object, reason: str) -> None:
    if not truth:
        raise AssertionError(reason)


def facts(domain: Any) -> tuple[set[str], dict[Any, set[str]], dict[str, set[Any]], set[str]]:
    """The objects, properties, relations and target of a JSON domain."""
    held: dict[Any, set[Any]] = {}
    for name, attributes in [*domain["objects"].items(), (None, domain.get("values", {}))]:
        for attribute, values in attributes.items():
            for value in values if isinstance(values, list) else [values]:
                held.setdefault((attribute, value), set()).update({name} - {None})
    pairs = {key: set(map(tuple, each)) for key, each in domain.get("relations", {}).items()}
    return set(domain["objects"]), held, pairs, set(domain["target"])


class Scene:
    def __init__(self, domain: Any, classes: list[list[str]], vocabulary: Any) -> None:
        objects, properties, relations, target = facts(domain)
        without = [op for op in OPERATORS.split() if op in vocabulary["without"]]
        words = {"properties": sorted(map(list, properties)), "relations": sorted(relations)}
        require(vocabulary == words | {"without": without}, "the vocabulary is not the domain's")
        require(all(classes) and sorted(chain(*classes)) == sorted(objects), "a class is wrong")
        bit = {name: 1 << index for index, block in enumerate(classes) for name in block}
        self.classes, self.without, self.all = classes, without, (1 << len(classes)) - 1

        def mask(names: set[str]) -> int:
            value = sum({bit[name] for name in names})
            return value if self.population(value) == len(names) else -1  # it splits a class

        self.goal = mask(target)
        self.leaves = {("is", *key): mask(names) for key, names in properties.items()}
        self.leaves |= {} if "object" in without else {("object",): self.all}
        relations |= {} if "equal" in without else {"equal": {(x, x) for x in objects}}
        self.into = {  # for each relation and class, the objects that are related to it
            key: [mask({x for x, y in pairs if bit[y] == 1 << n}) for n in range(len(classes))]
            for key, pairs in (relations if "rel" not in without else {}).items()
        }
        require(-1 not in chain(self.leaves.values(), *self.into.values()), "a form splits a class")

    def population(self, value: int) -> int:
        return sum(len(block) for index, block in enumerate(self.classes) if value >> index & 1)

    def image(self, relation: str, value: int) -> int:
        return reduce(or_, (x for n, x in enumerate(self.into[relation]) if value >> n & 1), 0)

    def result(self, op: str, label: list[Any], sorts: list[str], values: list[int]) -> Any:
        """The sort, added complexity and value that an edge makes; None if it is unsound."""
        inner = sorts[-1].partition("(")[2][:-1] if sorts else ""
        match op, label, sorts, values:
            case "is" | "object", _, [], _:
                return "plain", 1, self.leaves.get((op, *label))
            case "not", [], ["p"], [x]:
                return "plain", 1, self.all ^ x
            case "rel", [relation], ["landmark"], [x] if relation in self.into:
                return "plain", 1, self.image(relation, x)
            case "the" | "every" | "a", [], ["p"], [x] if x:
                return "some" if op == "a" and self.population(x) > 1 else "term", 1, x
            case "minus", [], ["e", "e"], [x, y]:
                return "term", 1, x & ~y
            case "and", [n], ["items(and)"], [x] if 0 < n == self.population(x):
                return None if "card" in self.without else ("and", 2, x)
            case _, [], [sort], [x] if sort == f"bag({inner})" and HEADS.get(inner) == op:
                return inner, 1, x
            case "pair", [], _, [x, y] if sorts == [f"item({inner})", f"items({inner})"]:
                return f"bag({inner})", 0, x & y if inner == "and" else x | y
        return None


def check_edges(scene: Scene, keys: list[tuple[str, int, int]], edges: list[Any]) -> None:
    require(len(set(keys)) == len(keys), "a node is repeated")
    for number, (sort, size, value) in enumerate(keys):
        require(size > 0, f"node {number} has no complexity")
        distinct = {(op, *label, *children) for op, label, children in edges[number]}
        require(len(distinct) == len(edges[number]), f"node {number} repeats an edge")
        for op, label, children in edges[number]:
            require(min(children, default=0) >= 0, f"node {number} has a child that is no node")
            sorts, sizes, values = ([keys[child][k] for child in children] for k in range(3))
            made = scene.result(op, label, sorts, values) if op not in scene.without else None
            if op == "subsort" and not label and len(sorts) == 1:
                made = (sort, 0, values[0]) if sorts[0] in SUBSORTS[sort].split() else None
            require(made == (sort, size - sum(sizes), value), f"node {number}: {op} is unsound")


def count_forest(keys: list[tuple[str, int, int]], edges: list[Any]) -> list[int]:
    """The forms of each node. A bag counts only with its items in the order of their nodes."""

    @cache
    def count(node: int) -> int:
        if keys[node][0].startswith("bag"):
            return bag(node)[1][0]
        return sum(prod(map(count, children)) for _, _, children in edges[node])

    @cache
    def bag(node: int) -> tuple[list[list[int]], list[int]]:
        pairs = sorted(children for _, _, children in edges[node])
        ways = [finish(rest, first, 1) for first, rest in pairs]
        return pairs, [*accumulate(reversed(ways), initial=0)][::-1]

    def finish(node: int, last: int, run: int) -> int:
        """The bags that are `run` items of the node `last`, and then a member of `node`."""
        if keys[node][0].startswith("items"):
            return sum(finish(child, last, run) for _, _, (child,) in edges[node])
        runs = comb(count(last) + run - 1, run)
        if keys[node][0].startswith("item"):
            longer = comb(count(last) + run, run + 1)
            return longer if node == last else runs * count(node) * (node > last)
        pairs, tails = bag(node)
        low, high = bisect_left(pairs, [last]), bisect_right(pairs, [last + 1])
        return runs * tails[high] + sum(finish(rest, last, run + 1) for _, rest in pairs[low:high])

    return list(map(count, range(len(keys))))


def mapped(function: Callable[[int], int], table: Table) -> Table:
    result: Table = Counter()
    for value, count in table.items():
        result[function(value)] += count
    return result


def unions(left: Table, right: Table, width: int) -> Table:
    """The table of all pairs, by the union of their values. Subset sums make that a product."""
    result: Table = Counter()
    if len(left) * len(right) <= width << width:
        for (x, m), (y, n) in product(left.items(), right.items()):
            result[x | y] += m * n
        return result

    def sums(row: list[int], sign: int) -> list[int]:
        for _ in range(width):  # each pass takes the lowest bit, and moves it to the top
            row = row[::2] + [y + sign * x for x, y in zip(row[::2], row[1::2], strict=True)]
        return row

    a, b = (sums([table[value] for value in range(1 << width)], 1) for table in (left, right))
    return +Counter(dict(enumerate(sums([x * y for x, y in zip(a, b, strict=True)], -1))))


def count_z(scene: Scene, bound: int) -> list[int]:
    """|Z| at each complexity. An intersection is the complement of a union of complements."""
    width, flip = len(scene.classes), partial(mapped, scene.all.__xor__)

    def having(table: Table, least: int, most: float = inf) -> Table:
        return Counter({x: n for x, n in table.items() if least <= scene.population(x) <= most})

    @cache
    def forms(sort: str, n: int) -> Table:
        parts = ways(sort, n) if n > 0 else []
        return sum((table for op, table in parts if op not in scene.without), Counter())

    def ways(sort: str, n: int) -> list[tuple[str, Table]]:
        if sort in SUBSORTS:
            return [("subsort", forms(each, n)) for each in SUBSORTS[sort].split()]
        if sort.startswith("bag"):
            return [("pair", bags(sort[4:-1], n, flip if sort == "bag(and)" else Counter))]
        if sort in HEADS:
            counted = forms("items(and)", n - 2 if sort == "and" not in scene.without else 0)
            return [(HEADS[sort], forms(f"bag({sort})", n - 1)), ("card", having(counted, 1))]
        below, leaves = forms("p", n - 1), Counter(scene.leaves.values() if n == 1 else ())
        if sort == "plain":
            images = (mapped(partial(scene.image, r), forms("landmark", n - 1)) for r in scene.into)
            return [("is", leaves), ("not", flip(below)), *(("rel", table) for table in images)]
        pairs = (unions(flip(forms("e", k)), forms("e", n - 1 - k), width) for k in range(2, n - 2))
        some, differences = having(below, 1), (("minus", flip(table)) for table in pairs)
        terms = [("the", some), ("every", some), ("a", having(below, 1, 1))]
        return [("a", having(below, 2))] if sort == "some" else [*terms, *differences]

    def bags(sort: str, n: int, turn: Callable[[Table], Table]) -> Table:
        """The Euler transform: mark a node, and take out the copies of its item up to there."""
        total: Table = Counter()
        for k in range(1, n + 1):
            sizes = (d for d in range(1, n) for _ in range(d) if k % d == 0)
            runs = turn(sum((forms(f"item({sort})", d) for d in sizes), Counter()))
            total += unions(runs, turn(forms(f"items({sort})", n - k)), width) if k < n else runs
        return turn(Counter({value: count // n for value, count in total.items()}))

    return [forms("e", n)[scene.goal] for n in range(1, bound + 1)]


def digest(certificate: dict[str, Any]) -> str:
    content = {key: value for key, value in certificate.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def check(text: str | bytes, domain: Any = None) -> str:
    """What the certificate proves. Raises AssertionError with the reason if it does not."""
    try:
        paper = json.loads(text)
        require((paper["format"], paper["version"]) == (FORMAT, VERSION), "its version is unknown")
        require(paper["sha256"] == digest(paper), "it was altered: the checksum is wrong")
        require(not domain or facts(domain) == facts(paper["domain"]), "it is about another domain")
        scene, bound = Scene(paper["domain"], paper["classes"], paper["vocabulary"]), paper["bound"]
        keys = [(sort, size, int(value, 16)) for sort, size, value, _, _ in paper["nodes"]]
        check_edges(scene, keys, edges := [node[4] for node in paper["nodes"]])
        packed = dict(zip(keys, count_forest(keys, edges), strict=True))
        for number, (key, node) in enumerate(zip(keys, paper["nodes"], strict=True)):
            require(node[3] == str(packed[key]), f"node {number} has {packed[key]} forms")
        require(len(paper["counts"]) == bound, "it lacks a count for each complexity")
        for n, counted in enumerate(counts := count_z(scene, bound), 1):
            require(paper["counts"][str(n)] == str(counted), f"complexity {n} has {counted} forms")
            require(packed.get(("e", n, scene.goal), 0) == counted, f"complexity {n} lacks forms")
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise AssertionError(f"it is truncated or malformed ({error})") from None
    less = f" without {', '.join(scene.without)}" if scene.without else ""
    return f"{sum(counts):,} forms, and no others, refer up to complexity {bound}{less}"


if __name__ == "__main__":
    try:
        certificate, *domains = [Path(name).read_bytes() for name in sys.argv[1:] or ["--help"]]
        print("confirmed:", check(certificate, *map(json.loads, domains[:1])))
    except AssertionError as reason:
        sys.exit(f"rejected: {reason}")
    except (OSError, ValueError) as error:
        print(f"error: {error}\n{__doc__.splitlines()[0]}", file=sys.stderr)
        sys.exit(2)
