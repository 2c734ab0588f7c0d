import pytest
from nltk.lm import WittenBellInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

from refasp import load_domain, parse_form
from refasp.domain.datasets.trials import Situation
from refasp.language.templates import templates
from refasp.selection import trigrams
from refasp.selection.selector import Settings
from refasp.selection.word import Word


@pytest.mark.parametrize(
    ("language", "form", "phrase"),
    [
        ("portuguese", "type:chair & colour:red & size:small", "a cadeira vermelha pequena"),
        ("portuguese", "type:sofa & colour:red & size:small", "o sofá vermelho pequeno"),
        ("portuguese", "type:desk & orientation:left", "a mesa virada para a esquerda"),
        (
            "portuguese",
            "type:cube & near(a(type:sphere & colour:red))",
            "o cubo ao lado de uma esfera vermelha",
        ),
        ("portuguese", "type:wug & mood:glum & age:3", "o wug glum com age 3"),
        ("english", "type:chair & colour:red & size:small", "the small red chair"),
        ("english", "type:person & hasBeard:1", "the person with a beard"),
        ("english", "colour:red & on(a(type:oven))", "the red one on an oven"),
        ("english", 'type:wug & weight:"{0}"', "the wug with weight {0}"),
    ],
)
def test_templates(language, form, phrase):
    assert templates(language).realise(parse_form(f"the({form})")) == phrase


def test_counts_give_the_trigram_scores_of_a_model_fitted_by_nltk():
    """They differ only in the unigrams, where ours makes room for unknown words."""
    texts = ["the red cup", "the red box", "the cup", "a red cup"] * 500
    reference = WittenBellInterpolated(3)
    reference.fit(*padded_everygram_pipeline(3, [text.split() for text in texts]))
    words = ["<s>", "<s>", "the", "red", "cup", "</s>"]
    expected = reference.perplexity([tuple(words[n : n + 3]) for n in range(4)])
    model = trigrams.Trigrams(trigrams.count(texts))
    assert model.perplexity("The red cup.") == pytest.approx(expected, rel=1e-3)
    assert expected < model.perplexity("the wug") < float("inf")


@pytest.mark.parametrize("phrase", ["the white one", "the large one"])
def test_the_language_model_decides(phrase):
    selector = Word(Settings(), {"language": "english", "counts": trigrams.count([phrase] * 3)})
    assert selector.select(Situation(load_domain("furniture", target=["e2"]))).phrase == phrase


def test_the_cost_is_the_sum_of_the_perplexities_on_the_way():
    counts = trigrams.count(["the black chair", "the chair"] * 3)
    selector = Word(Settings(), {"language": "english", "counts": counts})
    steps = map(trigrams.Trigrams(counts).perplexity, ["the chair", "the black chair"])
    assert selector.select(Situation(load_domain("furniture"))).cost == pytest.approx(sum(steps))
