import pytest

from helpers import CHECK_FIGURES, CUBES
from refasp import InputError, count_forms, evaluate_form, load_domain, verify_forms
from refasp.core.domain.datasets.folders import open_corpus
from refasp.core.domain.datasets.genx import read_labels

ATTRIBUTES = (
    "o1\tred:color,cube:shape,misc:misc\no2\tred:color,misc:misc\no3\tblue:color,cube:shape\n"
)
STARS = """<?xml version="1.0" encoding="ISO-8859-1"?><DOMAIN><CONTEXT ID="s" MAIN-TARGET="a">
<ATTRIBUTE-SET ID="a"><ATTRIBUTE NAME="near" VALUE="b"/></ATTRIBUTE-SET>
<ATTRIBUTE-SET ID="b"><ATTRIBUTE NAME="type" VALUE="pirâmide"/></ATTRIBUTE-SET>
</CONTEXT></DOMAIN>"""


@pytest.fixture
def small_genx(write, tmp_path):
    write("genx/state/Attributes.tsv", ATTRIBUTES + "o4\tpink:color\n")
    write("genx/state/SceneIndex.txt", "007::o1::o2 o3\n008::o4::\n")
    return tmp_path / "genx"


def test_a_genx_scene_has_only_its_own_properties(small_genx):
    assert load_domain(f"{small_genx}:007") == load_domain(f"{small_genx}:7") == load_domain(CUBES)


@pytest.mark.parametrize(("suffix", "message"), [(":9", "from 007 to 008"), ("", "genx:007")])
def test_a_missing_scene(small_genx, suffix, message):
    with pytest.raises(InputError, match=message):
        load_domain(f"{small_genx}{suffix}")


def test_verify_takes_a_whole_corpus(run, small_genx):
    result = run("verify", small_genx, "-M", 4, "--format", "json")
    assert [record["domain"] for record in result.records] == [
        f"{small_genx}:00{n}" for n in (7, 8)
    ]


def test_label_blocks(write, tmp_path):
    write("labels.txt", "the toy\nwrong:e\n007\n\n\nthe cube\n")
    labels = read_labels(tmp_path / "labels.txt")
    assert next(labels)[:3] == ("the toy", "wrong:e", "007")
    with pytest.raises(InputError, match=r"labels\.txt:6:"):
        next(labels)


def test_a_stars2_scene(write, tmp_path):
    write("Stars2-context.xml", STARS.encode("latin-1"))
    domain = load_domain(f"{tmp_path}:s")
    assert domain.properties == {("type", "pirâmide"): {"b"}}
    assert (domain.relations, domain.target) == ({"near": {("a", "b")}}, {"a"})


@pytest.mark.parametrize("scene", ["135", "140"])
@pytest.mark.slow
def test_genx_check_figures(corpora, scene):
    domain = load_domain(f"{corpora}/genx:{scene}")
    counts = count_forms(domain, 20)
    assert ([counts[n] for n in range(2, 10)], counts[20]) == CHECK_FIGURES[scene]
    assert verify_forms(domain, 8).verified


@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.slow
def test_every_genx_label_denotes_its_target(corpora):
    corpus = open_corpus(str(corpora / "genx"))
    files = [path for path in corpora.glob("genx/labelling/*/*") if "labeled" in path.name.lower()]
    labels = [label for path in files for label in read_labels(path) if label.form.startswith("(")]
    results = {}
    for scene, form in {(label.scene, label.form) for label in labels}:
        domain = corpus.domain(scene)
        results[scene, form] = evaluate_form(domain, form)
        assert results[scene, form].value == domain.target, (scene, form)
    infelicitous = sum(not results[label.scene, label.form].felicitous for label in labels)
    assert len(labels) > 4000
    assert infelicitous < len(labels) / 1000


@pytest.mark.slow
def test_all_genx_scenes_verify(run, corpora):
    status, _, err = run("verify", corpora / "genx", "-M", 6)
    assert (status, err) == (0, "501 of 501 domains verified\n")


@pytest.mark.parametrize(
    ("folder", "scenes", "objects"), [("tuna/furniture", 420, 7), ("stars2", 64, 15)]
)
def test_the_other_corpora(corpora, folder, scenes, objects):
    corpus = open_corpus(str(corpora / folder))
    domains = [corpus.domain(scene) for scene in corpus.scenes]
    assert [len(domain.objects) for domain in domains] == [objects] * scenes
    assert verify_forms(domains[0], 6).verified
