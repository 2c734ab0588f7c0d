"""Domains as ASP programs."""

from refasp.core.domain.asp_facts import Fact, fact_lines
from refasp.core.domain.draft import Draft
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import Place, RefaspError
from refasp.support.names import asp_name
from refasp.support.sandbox import process, source

VERSION = 1

_SOLVING = "refasp.core.domain.asp_solving"


def read(path: str, options: Options = DEFAULTS) -> Domain:
    budget = options.budget
    program = source.load(path)

    def locate(atom: str | None) -> Place:
        if atom is None:
            return program.end
        try:
            return Place(*process.call(f"{_SOLVING}:locate", (program, atom), budget, program.name))
        except RefaspError:
            return Place(program.name)  # the error being reported matters more than its line

    draft: Draft[str | None] = Draft(locate)
    for fact in process.call(f"{_SOLVING}:facts", (program,), budget, program.name):
        _add(fact, draft)
    return draft.finish(options, None, "add a fact such as target(o1)")


def _add(fact: Fact, draft: Draft[str | None]) -> None:
    match fact.predicate, fact.names:
        case "object", (name,):
            draft.add_object(name, fact.atom, may_repeat=True)  # o1 and "o1" are one name
        case "attr", (name, attribute, value):
            draft.add_property(attribute, value, [name], fact.atom)
        case "value", (attribute, value):
            draft.add_property(attribute, value, [], fact.atom)
        case "rel", (relation, name, other):
            draft.add_relation(relation, [(name, other)], fact.atom)
        case "relation", (relation,):
            draft.add_relation(relation, [], fact.atom)
        case "target", (name,):
            draft.add_target(name, fact.atom)
        case "unlabelled", (name,):
            draft.add_unlabelled(name, fact.atom)
        case "lexicon", (name, key, value):
            draft.add_word(name, key, value, fact.atom)
        case _:
            raise AssertionError(f"{fact.atom} is no fact of a domain")


def write(domain: Domain) -> str:
    words = [f"lexicon({','.join(map(asp_name, word))})." for word in domain.words()]
    header = f"% refasp domain, format version {VERSION}"
    return "\n".join([header, *fact_lines(domain, asp_name), *words, ""])
