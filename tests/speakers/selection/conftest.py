"""Invented scenes and corpora. The people have the attributes of TUNA's other domain."""

from random import Random
from xml.sax.saxutils import quoteattr

import pytest

from refasp import load_domain

SPEAKERS, SCENES = 16, 6


def _attributes(pairs):
    return "".join(
        f"<ATTRIBUTE NAME={quoteattr(name)} VALUE={quoteattr(value)} "
        f'TYPE="{"gradable" if "dimension" in name else "literal"}"/>'
        for name, value in pairs
    )


def _trial(identity, objects, said=None, condition="-LOC", text="", targets=1):
    entities = "\n".join(
        f'<ENTITY ID="{index}" TYPE="{"target" if index < targets else "distractor"}">'
        f"{_attributes(each.items())}</ENTITY>"
        for index, each in enumerate(objects)
    )
    description = (
        f"<STRING-DESCRIPTION>{text}</STRING-DESCRIPTION>"
        f"<ATTRIBUTE-SET>{_attributes(said.items())}</ATTRIBUTE-SET>"
        if said
        else ""
    )
    return (
        f'<?xml version="1.0"?>\n<!DOCTYPE TRIAL SYSTEM "absent.dtd">\n'
        f'<TRIAL ID="{identity}" CONDITION="{condition}">\n<DOMAIN>\n{entities}\n</DOMAIN>\n'
        f"{description}</TRIAL>"
    )


@pytest.fixture
def trial():
    """The XML of a TUNA trial whose first objects are the target."""
    return _trial


def _person(random):
    person = {"type": "person", "age": random.choice(["old", "young"])}
    person["orientation"] = random.choice(["front", "left", "right"])
    for part in ("Beard", "Hair", "Glasses", "Shirt", "Suit", "Tie"):
        person[f"has{part}"] = random.choice("01")
    if "1" in (person["hasBeard"], person["hasHair"]):
        person["hairColour"] = random.choice(["dark", "light"])
    return person


def _scene(number):
    """The target alone has a beard in even scenes, and glasses in odd ones."""
    random, mark = Random(number), ("hasBeard", "hasGlasses")[number % 2]
    people = [_person(random) | {mark: "0"} for _ in range(7)]
    people[0] |= {mark: "1", "hairColour": "light"}
    return people, mark


def _said(speaker, target, mark):
    """Under +LOC people give the place. Of the rest, every other one is talkative."""
    if speaker % 2:
        names = ["type", "x-dimension", "y-dimension"]
    elif speaker % 4:
        names = ["type", mark, "age", *["hairColour"] * (mark == "hasBeard")]
    else:
        names = ["type", mark]
    return {name: target[name] for name in names}


def _people_trial(speaker, scene, is_described):
    people, mark = _scene(scene)
    for person, cell in zip(people, Random(f"{speaker} {scene}").sample(range(15), 7), strict=True):
        person |= {"x-dimension": str(cell % 5 + 1), "y-dimension": str(cell // 5 + 1)}
    said = _said(speaker, people[0], mark)
    text = "the person with " + ("a beard" if mark == "hasBeard" else "glasses")
    condition = "+LOC" if speaker % 2 else "-LOC"
    return _trial(f"s{speaker}t{scene}", people, is_described and said, condition, text), said


@pytest.fixture(scope="session")
def people(tmp_path_factory):
    """A training folder, and held-out trials without descriptions, each with what was said."""
    training, test = tmp_path_factory.mktemp("training"), tmp_path_factory.mktemp("test")
    held_out = {}
    for speaker in range(SPEAKERS):
        for scene in range(SCENES):
            is_training = scene != speaker % 5
            text, said = _people_trial(speaker, scene, is_training)
            path = (training if is_training else test) / f"s{speaker}t{scene}.xml"
            path.write_text(text)
            if not is_training:
                held_out[str(path)] = said
    return training, held_out


@pytest.fixture
def random_domain():
    def make(seed, objects=5, relations=("on", "near"), edges=3, targets=1):
        random, names = Random(seed), [f"o{n}" for n in range(objects)]
        values = {"type": ["cup", "box"], "colour": ["red", "blue"], "mark": ["dot", "bar", "hole"]}
        scene = {
            name: {
                key: random.sample(each, random.choice([0, 1, 1, 2]))
                for key, each in values.items()
            }
            for name in names
        }
        if relations:
            scene = {name: {"type": own["type"][:1]} for name, own in scene.items()}
        pairs = [[a, b] for a in names for b in names]
        links = {name: random.sample(pairs, edges) for name in relations}
        return load_domain({"objects": scene, "relations": links, "target": names[:targets]})

    return make
