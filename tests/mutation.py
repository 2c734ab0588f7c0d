"""Small changes to Python, made on its syntax tree, which a test then expects to be caught.

    @pytest.mark.parametrize("mutant", mutants(tarski, "Structure.test", case="Not"), ids=str)
    def test_a_wrong_negation_fails_the_proof(mutant):
        with mutant:
            assert not verify_forms(...).verified

A mutant replaces the code of the function itself, so it reaches whoever has imported that
function. It does not reach a process that is spawned.
"""

import ast
import copy
import inspect
import linecache
from dataclasses import dataclass, field
from functools import cache
from types import CodeType, ModuleType

import pytest

_OPERATORS = {
    ast.And: ast.Or, ast.Or: ast.And, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr, ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add,
    ast.Mod: ast.FloorDiv, ast.FloorDiv: ast.Mult, ast.MatMult: ast.Mult,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
}  # fmt: skip
_FUNCTIONS = {
    "any": "all", "all": "any", "min": "max", "max": "min", "and_": "or_", "or_": "and_",
    "add": "sub", "sub": "add", "mul": "add", "eq": "ne", "ne": "eq",
    "lt": "le", "le": "lt", "gt": "ge", "ge": "gt",
}  # fmt: skip
_ASYMMETRIC = (ast.Sub, ast.Mod, ast.FloorDiv, ast.MatMult)
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def negate(node):
    """Negate a condition or a truth value, or take a negation away."""
    match node:
        case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
            return operand
        case ast.Compare() | ast.Constant(bool()):
            return ast.UnaryOp(ast.Not(), node)
        case ast.If(test) | ast.IfExp(test) if not isinstance(test, ast.Compare | ast.UnaryOp):
            return _changed(node, test=ast.UnaryOp(ast.Not(), test))


def swap(node):
    """Swap two operands, the last two arguments, or the members of a pair."""
    match node:
        case ast.BinOp(left, op, right) if isinstance(op, _ASYMMETRIC):
            return ast.BinOp(right, op, left)
        case ast.Compare(left, [op], [right]) if isinstance(op, _ORDERS):
            return ast.Compare(right, [op], [left])
        case ast.Call(args=[*others, first, second]):
            return _changed(node, args=[*others, second, first])
        case ast.Tuple([first, second]):
            return _changed(node, elts=[second, first])


def operator(node):
    """Put a near neighbour for an operator: `or` for `and`, `<=` for `<`, `all` for `any`."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _OPERATORS:
            return _changed(node, op=_OPERATORS[type(op)]())
        case ast.Compare(ops=[op]) if type(op) in _OPERATORS:
            return _changed(node, ops=[_OPERATORS[type(op)]()])
        case ast.Name("any" | "all" | "min" | "max" as name):
            return _changed(node, id=_FUNCTIONS[name])
        case ast.Attribute(ast.Name("operator"), name) if name in _FUNCTIONS:
            return _changed(node, attr=_FUNCTIONS[name])


def increment(node):
    """Add one to an integer."""
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return ast.Constant(node.value + 1)
    return None


def skip(node):
    """Leave out a statement that is there for its effect."""
    match node:
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Delete() | ast.Raise():
            return ast.Pass()
        case ast.Assign([ast.Subscript() | ast.Attribute()]):
            return ast.Pass()


def mutants(module, name, *changes, case=None):
    """Every way to make one of the changes in a function, `Class.method` or table of a module.

    By default the changes are `negate` and `operator`. Any function will do that gives a node's
    replacement, or None. `case` keeps to those arms of a `match`, branches of an `if` and entries
    of a dictionary whose pattern, test or key has that name or string in it.
    """
    definition = _definition(_tree(module), name)
    parts = [definition.value] if _is_table(definition) else definition.body
    if case is not None:
        parts = [part for node in ast.walk(definition) for part in _branch(node, case)]
    nodes = dict.fromkeys(node for part in parts for node in _walk(part))
    found = [
        Mutant(module, name, node, replacement)
        for node in nodes
        for change in changes or (negate, operator)
        if (replacement := change(node))
    ]
    assert found, f"nothing in {module.__name__}.{name} can be changed in that way"
    return found


def survivors(candidates, passes):
    """The mutants under which `passes()` is still true. To raise an error is to fail."""
    assert passes(), "the check fails even without a mutant"
    return [str(mutant) for mutant in candidates if _survives(mutant, passes)]


def _survives(mutant, passes):
    with mutant:
        try:
            return passes()
        except Exception:
            return False


@dataclass
class Mutant:
    """One change, which holds within a `with` statement."""

    module: ModuleType
    name: str
    node: ast.AST
    replacement: ast.AST
    _patch: pytest.MonkeyPatch = field(default_factory=pytest.MonkeyPatch)

    def __str__(self):
        old, new = (ast.unparse(x).splitlines()[0] for x in (self.node, self.replacement))
        return f"{self.name}: {old} => {new}"

    @property
    def line(self):
        return linecache.getline(self.module.__file__, self.node.lineno)

    def __enter__(self):
        # To deepcopy, an object in its memo has been copied already.
        tree = copy.deepcopy(_tree(self.module), {id(self.node): copy.deepcopy(self.replacement)})
        definition = _definition(ast.fix_missing_locations(tree), self.name)
        if _is_table(definition):
            code = compile(ast.Expression(definition.value), self.module.__file__, "eval")
            self._patch.setattr(self.module, self.name, eval(code, vars(self.module)))
        else:
            code = _code(compile(tree, self.module.__file__, "exec"), self.name)
            self._patch.setattr(_function(self.module, self.name), "__code__", code)
        self._forget()

    def __exit__(self, *_):
        self._patch.undo()
        self._forget()

    def _forget(self):
        for value in vars(self.module).values():
            if callable(value) and hasattr(value, "cache_clear"):
                value.cache_clear()


@cache
def _tree(module):
    return ast.parse(inspect.getsource(module))


def _definition(node, name):
    for part in name.split("."):
        named = [statement for statement in node.body if _name(statement) == part]
        assert named, f"there is no {name}"
        node = named[-1]
    return node


def _name(statement):
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return getattr(statement, "name", None)


def _is_table(definition):
    return isinstance(definition, ast.Assign | ast.AnnAssign)


def _branch(node, word):
    match node:
        case ast.match_case(head, _, body) | ast.If(head, body) if _mentions(head, word):
            return body
        case ast.Dict(keys, values):
            return [value for key, value in zip(keys, values, strict=True) if _mentions(key, word)]
    return []


def _mentions(head, word):
    nodes = ast.walk(head) if head else ()
    return any(
        getattr(node, key, None) == word for node in nodes for key in ("id", "attr", "value")
    )


def _walk(node):
    """The nodes in the order of the source, without annotations and patterns, which do not run."""
    yield node
    for child in ast.iter_child_nodes(node):
        is_type = child in (getattr(node, "annotation", None), getattr(node, "returns", None))
        if not is_type and not isinstance(child, ast.pattern):
            yield from _walk(child)


def _changed(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def _code(code, name):
    for part in name.split("."):
        code = [x for x in code.co_consts if isinstance(x, CodeType) and x.co_name == part][-1]
    return code


def _function(holder, name):
    """The plain function, under any cache, property or other decorator."""
    for part in name.split("."):
        holder = inspect.getattr_static(holder, part)
    for wrapper in ("fget", "func", "__func__"):
        holder = getattr(holder, wrapper, holder)
    return inspect.unwrap(holder)
