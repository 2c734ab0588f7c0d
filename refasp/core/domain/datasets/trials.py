"""What people said in TUNA and Stars2: a scene, a speaker and a description in each trial."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from refasp.core.domain.datasets.folders import open_corpus
from refasp.core.domain.datasets.stars2 import CONTEXTS, Stars2
from refasp.core.domain.datasets.tuna import Tuna, xml_files
from refasp.core.domain.formats import tuna_format, xml_document
from refasp.core.domain.formats.xml_document import Element
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain, Property
from refasp.support.errors import InputError, Place
from refasp.support.files import read_bytes
from refasp.support.names import natural_key, normal, shown

_TUNA_ID = re.compile(r"s?(.+?)[-_]?t[0-9]+", re.IGNORECASE)
# The corpus, and the shared tasks that were drawn from it, name this element differently.
_WORD_STRINGS = ("STRING-DESCRIPTION", "WORD-STRING")
_ROLE_PREFIXES = ("", "landmark-", "second-landmark-")


class Mention(NamedTuple):
    """Something said of the target (role 0), of its landmark (1), or of that one's (2).

    `name` is an attribute, or else a relation, and then `value` is the object it leads to.
    """

    role: int
    name: str
    value: str


class Situation(NamedTuple):
    """All that is known before the speaker speaks."""

    domain: Domain
    speaker: str | None = None
    condition: str | None = None


@dataclass(frozen=True)
class Trial:
    """`mentions` is empty if the trial has no description, and need not be true of the target.

    Trials with the same `scene` show the same objects, though perhaps in other places.
    """

    id: str
    scene: str
    situation: Situation
    mentions: frozenset[Mention]
    text: str
    language: str

    @property
    def domain(self) -> Domain:
        return self.situation.domain

    @property
    def is_plural(self) -> bool:
        return len(self.domain.target) > 1

    @property
    def properties(self) -> frozenset[Property]:
        """The attribute set: what was said of the target, apart from relations."""
        return frozenset(
            (name, value)
            for role, name, value in self.mentions
            if role == 0 and name not in self.domain.relations
        )


def read_trials(folder: str) -> list[Trial]:
    """Every trial of a TUNA or Stars2 folder, in the natural order of its files."""
    if not os.path.isdir(folder):
        cause = "this is not a folder" if os.path.exists(folder) else "there is no such folder"
        raise InputError(cause, "name one of TUNA or Stars2", Place(folder))
    corpus = open_corpus(folder)
    if isinstance(corpus, Tuna):
        return [_tuna_trial(corpus.path(scene)) for scene in corpus.scenes]
    if isinstance(corpus, Stars2):
        return list(_stars2_trials(corpus, Path(folder) / "Trials"))
    raise InputError("this corpus has no attribute sets", "use TUNA or Stars2", Place(folder))


def read_situation(path: str, options: Options = DEFAULTS) -> Situation:
    """A TUNA trial's scene, speaker and condition. Its description is not looked at."""
    return _situation(_parse(path), options)


def _parse(path: str) -> Element:
    return xml_document.parse(read_bytes(path), path)


def _tuna_id(root: Element) -> str:
    return root.attributes.get("ID") or Path(root.place.file).stem


def _situation(root: Element, options: Options = DEFAULTS) -> Situation:
    domain = tuna_format.domain_of(root, options)
    match = _TUNA_ID.fullmatch(_tuna_id(root))
    condition = root.attributes.get("CONDITION", "").upper()
    return Situation(domain, match[1] if match else None, condition or None)


def _tuna_trial(path: str) -> Trial:
    root = _parse(path)
    situation = _situation(root)
    # The attribute set repeats the annotated description, without its words and nesting.
    said = _attributes_under(root, "ATTRIBUTE-SET") or _attributes_under(root, "DESCRIPTION")
    mentions = frozenset(Mention(0, *pair) for pair in said)
    text = " ".join(each.text.strip() for each in root.children if each.tag in _WORD_STRINGS)
    return Trial(_tuna_id(root), _tuna_scene(root), situation, mentions, text, "english")


def _attributes_under(root: Element, tag: str) -> list[Property]:
    """A META-ATTRIBUTE only groups the attributes that it stands for, so it does not count."""
    return [
        _pair(element)
        for part in root.find_all(tag)
        for element in _descendants(part)
        if element.tag == "ATTRIBUTE"
    ]


def _descendants(parent: Element) -> Iterator[Element]:
    waiting = list(parent.children)
    while waiting:
        yield (element := waiting.pop())
        waiting += element.children


def _pair(element: Element) -> Property:
    return normal(element.required("NAME")), normal(element.required("VALUE"))


def _tuna_scene(root: Element) -> str:
    """Each speaker saw the objects in other places, which are the gradable attributes."""

    def look(entity: Element) -> tuple[bool, list[Property]]:
        fixed = (each for each in entity.children if each.attributes.get("TYPE") != "gradable")
        return entity.attributes.get("TYPE", "").casefold() == "target", sorted(map(_pair, fixed))

    return repr(sorted(look(each) for each in _descendants(root) if each.tag == "ENTITY"))


def _stars2_trials(corpus: Stars2, folder: Path) -> Iterator[Trial]:
    domains = {scene: corpus.domain(scene) for scene in corpus.scenes}
    paths = sorted(map(str, xml_files(folder)), key=natural_key)
    if not paths:
        remedy = "put each speaker's XML file in it"
        raise InputError("the corpus has no trials in this folder", remedy, Place(str(folder)))
    for root in map(_parse, paths):
        speaker = root.required("SPEAKER")
        for context in root.find_all("CONTEXT"):
            scene = context.required("ID")
            if scene not in domains:
                cause = f"{CONTEXTS} has no scene {shown(scene)}"
                raise InputError(cause, "correct the ID", context.place)
            mentions = frozenset(map(_stars2_mention, _attributes_under(context, "ATTRIBUTE-SET")))
            strings = (each.attributes.get("STRING") for each in context.find_all("ATTRIBUTE-SET"))
            situation, text = Situation(domains[scene], speaker), " ".join(filter(None, strings))
            yield Trial(f"{speaker}:{scene}", scene, situation, mentions, text, "portuguese")


def _stars2_mention(pair: Property) -> Mention:
    name, value = pair
    role = max(role for role, prefix in enumerate(_ROLE_PREFIXES) if name.startswith(prefix))
    return Mention(role, name.removeprefix(_ROLE_PREFIXES[role]), value)
