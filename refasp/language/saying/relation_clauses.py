"""The clauses for relations and measures, given the words for what they relate to."""

from typing import assert_never

from refasp.language.saying.clauses import Clause, ClauseSubject, End, NounPhrase, closed, ending_in
from refasp.language.vocabulary import wordings
from refasp.language.vocabulary.inflection import comparative, superlative, third_person
from refasp.language.vocabulary.measures import ScaleWords
from refasp.language.vocabulary.relations import Manner, RelationWords
from refasp.language.vocabulary.words import article, first_word, indefinite, numeral

BOUNDS = {">": "more than", ">=": "at least", "<": "less than", "<=": "at most"}
_COUNTS = {"exactly": "exactly", "atleast": "at least", "atmost": "at most"}


def related(link: RelationWords, landmark: NounPhrase, subject: ClauseSubject) -> Clause:
    manner, text, _ = link
    match manner:
        case Manner.VERB:
            return ending_in(text, landmark, is_verb=True)
        case Manner.COMPLEMENT:
            is_noun = first_word(text) in ("a", "an", "part")
            words = wordings.plural_link(text) if subject.several else text
            return ending_in(words, landmark, is_verb=False, is_preposition=not is_noun)
        case Manner.ROLE:
            return _having(landmark, f"as {indefinite(text)}")
        case Manner.STRANDED:
            return _having(landmark, f"{text} {subject.accusative}")
    assert_never(manner)


def _having(landmark: NounPhrase, tail: str) -> Clause:
    """As in "has a rabbit in it". A long noun phrase goes last, where its end is plain."""
    if landmark.end == End.CLOSED:
        return Clause(f"have {landmark.text} {tail}", End.NOUN, is_verb=True)
    return ending_in(f"have {tail}", landmark, is_verb=True)


def gapped(forward: RelationWords, landmark: NounPhrase) -> str:
    """A converse, with the landmark as the subject: "a rabbit is in", "every man owns"."""
    manner, text, _ = forward
    if landmark.end > End.NOUN or landmark.is_list:
        return ""
    if first_word(text) in ("a", "an") or text.endswith(" by"):
        return ""
    if manner is Manner.VERB:
        return f"{landmark.text} {text if landmark.several else third_person(text)}"
    if manner is Manner.COMPLEMENT:
        return f"{landmark.text} {'are' if landmark.several else 'is'} {text}"
    return ""


def count(op: str, number: int) -> str:
    return f"{_COUNTS[op]} {numeral(number)}"


def compared(scale: ScaleWords, is_upward: bool, rivals: NounPhrase) -> Clause:
    if adjectives := scale.more if is_upward else scale.less:
        return ending_in(f"{comparative(adjectives[0])} than", rivals, is_verb=False)
    if scale.more:
        return ending_in(f"less {scale.more[0]} than", rivals, is_verb=False)
    if scale.is_count:
        words = f"{'more' if is_upward else 'fewer'} {scale.noun}"
    else:
        words = f"a {'higher' if is_upward else 'lower'} {scale.noun}"
    return ending_in(f"have {words} than", rivals, is_verb=True)


def bounded(scale: ScaleWords, sign: str, number: str) -> Clause:
    return Clause(f"have {scale.having(number, BOUNDS[sign])}", End.NOUN, is_verb=True)


def extreme(scale: ScaleWords, is_upward: bool) -> tuple[str, str]:
    """What stands before a noun or else after it: "largest", or "with the most legs"."""
    if adjectives := scale.more if is_upward else scale.less:
        return superlative(adjectives[0]), ""
    if scale.more:
        return f"least {scale.more[0]}", ""
    if scale.is_count:
        return "", f"with the {'most' if is_upward else 'fewest'} {scale.noun}"
    return "", f"with the {'highest' if is_upward else 'lowest'} {scale.noun}"


def joined_pieces(pieces: list[str | NounPhrase]) -> NounPhrase:
    """The words of a frame, with its slots filled."""
    text, end, is_list = "", End.NOUN, False
    for index, piece in enumerate(pieces, 1):
        if isinstance(piece, NounPhrase):
            if index == len(pieces):
                end, is_list = max(piece.end, End.NOUN), piece.is_list
            words = (piece if index == len(pieces) else closed(piece)).text
            if text.rpartition(" ")[2] in ("a", "an"):
                text = f"{text.rpartition(' ')[0]} {article(words)}"
        else:
            words = piece
        is_attached = text.endswith(("(", "-")) or words.startswith((",", ")", "-", "'"))
        text += words if is_attached else f" {words}"
    return NounPhrase(text.strip(), min(end, End.CLAUSE), is_list)
