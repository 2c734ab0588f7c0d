"""The scenes of the Stars2 corpus of Paraboni, Galindo and Iacovelli (2017)."""

from pathlib import Path

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.formats import xml_document
from refasp.core.domain.formats.xml_document import Element
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import InputError, Place
from refasp.support.files import read_bytes

CONTEXTS = "Stars2-context.xml"


class Stars2:
    def __init__(self, folder: Path) -> None:
        path = str(folder / CONTEXTS)
        self._contexts: dict[str, Element] = {}
        for context in xml_document.parse(read_bytes(path), path).find_all("CONTEXT"):
            scene = context.required("ID")
            if self._contexts.setdefault(scene, context) is not context:
                raise InputError(
                    f"the id {scene} is repeated", "keep one of the two", context.place
                )

    @property
    def scenes(self) -> list[str]:
        return list(self._contexts)

    def domain(self, scene: str, options: Options = DEFAULTS) -> Domain:
        context = self._contexts[scene]
        draft: Draft[Place] = Draft(lambda place: place)
        objects = list(context.find_all("ATTRIBUTE-SET"))
        for element in objects:
            draft.add_object(element.required("ID"), element.place)
        facts = [
            (element.required("ID"), fact.required("NAME"), fact.required("VALUE"), fact.place)
            for element in objects
            for fact in element.find_all("ATTRIBUTE")
        ]
        # The file marks a relation only by giving it an object as its value.
        relations = {key for _, key, value, _ in facts if draft.has_object(value)}
        for name, key, value, place in facts:
            if key in relations:
                draft.add_relation(key, [(name, value)], place)
            else:
                draft.add_property(key, value, [name], place)
        draft.add_target(context.required("MAIN-TARGET"), context.place)
        return draft.finish(options, context.place, "set MAIN-TARGET")
