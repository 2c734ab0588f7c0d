import pytest

from refasp.support.sandbox.budget import is_few_facts

ENDLESS = "object(o1). target(o1). p(0). p(f(X)) :- p(X)."
SILENT = "n(1..3000). :- n(A), n(B), n(C), n(D), A^B^C^D = 5000."


@pytest.mark.slow
@pytest.mark.parametrize("text", [ENDLESS, SILENT])
def test_the_time_limit(run, write, text):
    path = write("endless.lp", text)
    status, out, err = run("count", path, "-M", 3, "--time-limit", 0.5, "--memory-limit", 8000)
    assert (status, out) == (3, "")
    assert err.startswith(f"{path}: error: clingo was stopped at the time limit of 0.5 s")


@pytest.mark.slow
@pytest.mark.parametrize("text", [ENDLESS, "object(1..1000000000)."])
def test_the_memory_limit(run, write, text):
    path = write("huge.lp", text)
    status, out, err = run("count", path, "-M", 3, "--memory-limit", 200, "--time-limit", 300)
    assert (status, out) == (3, "")
    assert err.startswith(f"{path}: error: clingo was stopped at the memory limit of 200 MB")


@pytest.mark.slow
@pytest.mark.parametrize(
    "term", [f"{'f(' * 300_000}a{')' * 300_000}", "(-2147483647-1)/ -1"], ids=["deep", "division"]
)
def test_a_crash_in_clingo_is_an_error_like_any_other(run, write, term):
    path = write("crash.lp", f"object({term}).")
    status, _, err = run("count", path, "-M", 3)
    assert status in (2, 3)
    assert err.startswith(path)


@pytest.mark.parametrize(
    ("text", "is_few"),
    [
        ('object(1..11). % p(X).\nattr((a;b),size,-3). attr(c,name,"50% :- X").', True),
        ("target((a,b)).", True),
        ("object(1..100000).", False),
        ("rel(r,1..100,1..100).", False),
        (f"p({','.join(['(a;b)'] * 30)}).", False),
        ("p(0). p(X+1) :- p(X).", False),
        ("p(1/0).", False),
        ("p(f(f(a))).", False),
        ("%* a *% p(1..1000000000).\n", False),
    ],
)
def test_only_a_few_flat_facts_need_no_process(text, is_few):
    assert is_few_facts(text) == is_few
