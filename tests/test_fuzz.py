"""Good input with a few slips gives an answer or a short error, and never a crash."""

import re
from random import Random

import pytest

from helpers import ROOT

SLIPS = [*'()[]{}"\\,:;.-\n\r\t\0%&<>|λ𝒜é²\u2028\ufeff', "", "null", "NaN", "-1", "\\ud800"]
SLIPS += ["&x;", "equal", "card", "9" * 5000, "(" * 300, "[" * 3000]

CORPUS_FILES = {
    "state/SceneIndex.txt": "1::o1::o2\n2::o2::o1\n",
    "state/Attributes.tsv": "o1\tred:color,misc:misc\no2\tblue:color,cube:shape\n",
}
STARS = """<DOMAIN><CONTEXT ID="s" MAIN-TARGET="a">
<ATTRIBUTE-SET ID="a"><ATTRIBUTE NAME="near" VALUE="b"/></ATTRIBUTE-SET>
<ATTRIBUTE-SET ID="b"><ATTRIBUTE NAME="type" VALUE="cone"/></ATTRIBUTE-SET>
</CONTEXT></DOMAIN>"""
TARGETLESS = {
    "d.csv": "Birds\ntrial,name,size,hue[]\n1,tit,4.5,blue|tan\n1,jay,9,blue\n1,owl,20,\n",
    "d.val": "ann => a\ncat => {c, d}\nfeed => {(a, c), (a, d)}\n",
    "d.json": """{"scenes": [{"objects": [{"hue": "red", "xy": [1, 2], "target": true}, {"n": 2}],
        "relationships": {"left": [[], [0]]}}]}""",
    "d.jsonld": """{"@context": {"@vocab": "urn:x#", "on": {"@type": "@id"}},
        "@graph": [{"@id": "urn:x#a", "@type": ["Cup"], "on": "urn:x#b", "n": {"@list": [1]}}]}""",
    "d.owl": """<!DOCTYPE r [<!ENTITY x "urn:x#">]><Cup xmlns="&x;" rdf:about="&x;a"
        xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><on><Mat/></on><n>1</n></Cup>""",
}


def mutants(text, number=100):
    random = Random(0)
    for _ in range(number):
        tokens = re.findall(r"(?s)\w+|.", text)
        for _ in range(random.choice([1, 1, 3])):
            start = random.randrange(len(tokens))
            tokens[start : start + random.randrange(3)] = [random.choice(SLIPS + tokens[:30])]
        yield "".join(tokens)


def statuses(outcomes):
    outcomes = list(outcomes)
    assert all(0 < len(each.err) < 3000 for each in outcomes if each.status > 1)
    return {each.status for each in outcomes}


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["text", "ascii", "spf", "asp", "json"])
def test_forms(run, write, notation):
    good = run("sample", "pets", "-M", 12, "--format", notation, "--inflect").out
    assert 2 in statuses(run("eval", "pets", "--forms", write("f", x)) for x in mutants(good))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("flags.json", 100),
        ("pets.csv", 100),
        ("people.xml", 100),
        ("kitchen.lp", 15),
        ("relatives.ttl", 100),
    ],
)
def test_domains(run, write, name, number):
    texts = mutants((ROOT / "domains" / name).read_text("utf-8"), number)
    assert statuses(run("verify", write(name, x), "-M", 2) for x in texts) - {3} == {0, 2}


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETLESS)
def test_files_that_have_no_target(run, write, name):
    paths = (write(name, text) for text in mutants(TARGETLESS[name]))
    assert {0, 2} <= statuses(run("convert", path, "--to", "ttl") for path in paths)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CORPUS_FILES, "Stars2-context.xml"])
def test_corpora(run, write, tmp_path, name):
    def verify(text):
        write(name, text)
        return run("verify", tmp_path, "-M", 1)

    for each in CORPUS_FILES.items() if name in CORPUS_FILES else ():
        write(*each)
    assert statuses(map(verify, mutants(CORPUS_FILES.get(name, STARS)))) == {0, 2}


def test_certificates(run, write):
    good = (ROOT / "tests" / "readings" / "checker" / "certificate-v1.json").read_text("utf-8")
    outcomes = [run("check", write("c.json", text)) for text in mutants(good)]
    assert 1 in statuses(outcomes) <= {0, 1}
    assert len({each.out for each in outcomes if each.status == 0}) <= 1
