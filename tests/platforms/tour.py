"""A tour of an installed refasp: every format, logic and example, and the main commands.

Run it with the Python of that installation, in an empty folder. It needs no tool for tests, so
it also finds a dependency that setup.cfg does not declare.
"""

import subprocess
import sys
import zipfile
from pathlib import Path

import refasp
from refasp.core.domain.formats.detection import FileFormat
from refasp.support.resources import EXAMPLES, LOGICS

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
ENTITY = '<ENTITY ID="{}" TYPE="{}"><ATTRIBUTE NAME="colour" TYPE="literal" VALUE="{}"/></ENTITY>'

# Each has two objects, of which one is red.
SCENES = {
    "a.lp": "object(a;b). attr(a,color,red). attr(X,color,blue) :- object(X), X != a.",
    "a.json": '{"objects": {"a": {"color": "red"}, "b": {"color": "blue"}}}',
    "a.csv": "id,color\na,red\nb,blue\n",
    "a.arff": "@relation r\n@attribute color {red,blue}\n@data\nred\nblue\n",
    "a.cxt": "B\n\n2\n2\n\na\nb\nred\nblue\nX.\n.X\n",
    "a.val": "red => {a}\nblue => {b}\n",
    "a.xml": '<TRIAL ID="t"><DOMAIN>'
    + ENTITY.format("a", "target", "red")
    + ENTITY.format("b", "distractor", "blue")
    + "</DOMAIN></TRIAL>",
    "a.ttl": "@prefix : <urn:x#> . :a a :red . :b a :blue .",
    "a.rdf": f'<r:RDF xmlns:r="{RDF}" xmlns="urn:x#">'
    '<red r:about="urn:x#a"/><blue r:about="urn:x#b"/></r:RDF>',
    "a.ofn": "Prefix(:=<urn:x#>) Ontology(ClassAssertion(:red :a) ClassAssertion(:blue :b))",
    "a.conf": 'ks.type = "OWL File"\nks.fileName = "a.ttl"\nlp.positiveExamples = {"urn:x#a"}\n',
    "bk.pl": "red(a).\nblue(b).\n",
}
COMMANDS = [
    "enumerate cubes -M 4 --engine forest",
    "enumerate cubes -M 4 --engine models",
    "verify cubes -M 5 --certificate cubes.cert.json",
    "check cubes.cert.json cubes --logic genx",
    "shortest kitchen",
    "fit kitchen --logic alc",
    "entails on(a(red&cube)) on(a(red))",
    "generate kitchen --model general --top 2 --format english",
    "select furniture --algorithm incremental",
    "parse cubes cubes",
    "report cubes -o cubes.html",
]


def write_workbook(path, rows):
    office = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{office}:{name}:1.0"' for name in ("office", "table", "text"))
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="one">{"".join(lines)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    content = f"<office:document-content {spaces}>{body}</office:document-content>"
    with zipfile.ZipFile(path, "w") as workbook:
        workbook.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        workbook.writestr("META-INF/manifest.xml", "<manifest/>")
        workbook.writestr("content.xml", content)


def read_every_format():
    for name, text in (SCENES | {"exs.pl": "pos(goal(a)).\nneg(goal(b)).\n"}).items():
        Path(name).write_text(text, "utf-8")
    write_workbook("a.ods", [["id", "color"], ["a", "red"], ["b", "blue"]])
    names = [*SCENES, "a.ods"]
    suffixes = {Path(name).suffix for name in names}
    assert [each for each in FileFormat if suffixes.isdisjoint(each.extensions)] == []
    for name in names:
        domain = refasp.load_domain(name, require_target=False)
        assert len(domain.objects) == 2, name
        assert len(refasp.evaluate_form(domain, "the(red)").value) == 1, name


def read_all_that_is_shipped():
    for path in EXAMPLES.iterdir():
        assert refasp.load_domain(path.stem, require_target=False).objects
    for path in LOGICS.glob("*.logic"):
        refasp.load_logic(path.stem)


def run_the_commands():
    for command in COMMANDS:
        arguments = [sys.executable, "-m", "refasp", *command.split()]
        lines = subprocess.check_output(arguments).splitlines()
        assert len(lines) == 3 or not command.startswith("enumerate")


if __name__ == "__main__":
    read_every_format()
    read_all_that_is_shipped()
    run_the_commands()
    print(Path(refasp.__file__).parent)
