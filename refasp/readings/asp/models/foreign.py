"""The forms that a user's own encoding finds."""

from collections.abc import Iterator, Sequence
from functools import partial

from clingo import Function, Symbol, SymbolType
from clingo.ast import ASTType

from refasp.core.problem import Problem
from refasp.readings.asp.solver import encoding_text, written_facts
from refasp.support.errors import InputError, Place
from refasp.support.limits import Budget
from refasp.support.resources import ENCODINGS
from refasp.support.sandbox import source
from refasp.support.sandbox.budget import within_budget
from refasp.support.sandbox.grounding import ground, head_atoms, parse


def terms(problem: Problem, path: str, bound: int, budget: Budget) -> Iterator[list[str]]:
    """For each m from 1 to the bound, the forms of all its answer sets, as clingo terms."""
    program = source.load(path, library=[ENCODINGS])
    facts = written_facts(problem)
    for complexity in range(1, bound + 1):
        yield within_budget(partial(_solved, program, facts, complexity), budget, program.name)


def _solved(program: source.Program, facts: str, complexity: int) -> list[str]:
    """This runs in the child process."""
    options = ["0", "--opt-mode=ignore", "-c", f"m={complexity}"]
    shown = "#defined form/1. #defined node/3. #show form/1. #show node/3."
    statements = parse(program)
    ours = "\n".join([facts, encoding_text("types.lp"), shown])
    control, _ = ground(program, statements, options, ours)
    heads = [
        str(term)
        for rule in statements
        if rule.ast_type == ASTType.Rule
        for term, _ in head_atoms(rule)
    ]
    uses_form = any(head.startswith("form(") for head in heads)
    if not uses_form and not any(head.startswith("node(") for head in heads):
        cause = "the encoding derives neither form/1 nor node/3"
        raise InputError(
            cause, "derive form(Term) for each form in the asp notation", Place(program.name)
        )
    found: list[str] = []
    with control.solve(yield_=True) as handle:
        for model in handle:
            atoms = model.symbols(shown=True)
            # An encoding that uses form/1 is free to mean something else by node/3.
            whole = [atom.arguments[0] for atom in atoms if atom.name == "form"]
            found += map(str, whole if uses_form else assembled(atoms, program.name))
    return found


def assembled(atoms: Sequence[Symbol], file: str) -> list[Symbol]:
    """The term of the atoms node(Slot,Constant,Size), which the user's rules may have got wrong."""
    stack: list[tuple[Symbol, int]] = []
    slots = sorted((atom.arguments for atom in atoms), reverse=True)
    for expected, (slot, constant, size) in zip(range(len(slots), 0, -1), slots, strict=True):
        children, total = [], 1
        while stack and size.type == SymbolType.Number and total < size.number:
            child, child_size = stack.pop()
            children.append(child)
            total += child_size
        is_whole = expected > 1 or not stack
        if (str(slot), str(size), constant.type, is_whole) != (
            str(expected),
            str(total),
            SymbolType.Function,
            True,
        ):
            cause = f"an answer set is not a tree: {' '.join(map(str, sorted(atoms)))}"
            raise InputError(
                cause, "give each slot one node(Slot,Constant,Size), in preorder", Place(file)
            )
        stack.append((Function(constant.name, [*constant.arguments, *children]), total))
    return [term for term, _ in stack]
