import doctest
import re
import runpy

import pytest

from helpers import ROOT
from manual import PAGES, Example, examples
from refasp import __all__ as public
from refasp.cli.commands import COMMANDS


def pages_with(text):
    pages = [page for page in PAGES if text in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.mark.slow
@pages_with("```console")
def test_commands_print_what_the_page_shows(page, tmp_path):
    for each in examples(page, tmp_path):
        assert each.is_right, f"$ {each.command}\n{each.out}{each.err}"


def test_a_wrong_example_would_fail():
    assert Example("", "a\nnote\n...\nd\n", "a\nb\nc\nd\n", "note\n").is_right
    assert not Example("", "a\n...\nd\n", "a\nb\nc\n", "").is_right
    assert not Example("", "a\nnote\n", "a\n", "").is_right


@pytest.mark.slow
@pages_with("```pycon")
def test_python_examples(page):
    source = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", page.read_text("utf-8")))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pages_with("](")
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        end = page.parent / path if path else page
        assert end.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", end.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_reference_has_todays_docstrings():
    script = runpy.run_path(str(ROOT / "docs" / "write_api.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run docs/write_api.py"


def test_nothing_is_left_out():
    def text(name):
        return (ROOT / name).read_text("utf-8")

    assert [page for page in PAGES[1:] if f"docs/{page.name}" not in text("README.md")] == []
    assert [name for name in COMMANDS if f"`{name}" not in text("docs/commands.md")] == []
    functions = [name for name in public if name.islower()]
    assert [name for name in functions if f"`{name}" not in text("docs/python.md")] == []
