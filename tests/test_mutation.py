"""The helper that makes mutants changes what it says, and puts it back."""

import operator
import textwrap

import pytest

import mutation
from mutation import mutants, survivors


@pytest.fixture
def module(tmp_path, monkeypatch, request):
    source = """
        import operator
        from functools import cache

        SIGNS = {"<": operator.lt, "+": operator.add}

        class Box:
            @property
            def size(self):
                return 5 - 2

        @cache
        def holds(sign, a, b):
            match sign:
                case "and":
                    return a and b
                case "not":
                    return not a
    """
    name = request.node.name
    (tmp_path / f"{name}.py").write_text(textwrap.dedent(source))
    monkeypatch.syspath_prepend(tmp_path)
    return __import__(name)


def test_one_arm_of_a_cached_function(module):
    holds = module.holds
    (mutant,) = mutants(module, "holds", case="and")
    assert str(mutant) == "holds: a and b => a or b"
    assert not holds("and", True, False)
    with mutant:
        assert holds("and", True, False)
    assert not holds("and", True, False)


def test_one_entry_of_a_table(module):
    (mutant,) = mutants(module, "SIGNS", case="<")
    with mutant:
        assert list(module.SIGNS.values()) == [operator.le, operator.add]
    assert module.SIGNS["<"] is operator.lt


def test_each_change_of_a_property(module):
    sizes = []
    for mutant in mutants(module, "Box.size", mutation.swap, mutation.operator, mutation.increment):
        with mutant:
            sizes.append(module.Box().size)
    assert sizes == [-3, 7, 4, 2]


def test_a_weak_check_leaves_a_survivor(module):
    left = survivors(mutants(module, "holds"), lambda: module.holds("not", False, False))
    assert left == ["holds: a and b => a or b"]


def test_to_find_nothing_to_change_is_an_error(module):
    with pytest.raises(AssertionError, match="nothing in"):
        mutants(module, "holds", case="or")
