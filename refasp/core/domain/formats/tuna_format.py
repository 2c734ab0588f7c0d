"""The scene of a TUNA trial. Its description is not part of the domain."""

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.formats import xml_document
from refasp.core.domain.formats.xml_document import Element
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import InputError, Place
from refasp.support.names import shown


def read(data: bytes, name: str, options: Options = DEFAULTS) -> Domain:
    return domain_of(xml_document.parse(data, name, options.charset), options)


def domain_of(root: Element, options: Options = DEFAULTS) -> Domain:
    scenes = [root] if root.tag == "DOMAIN" else list(root.find_all("DOMAIN"))
    if len(scenes) != 1:
        cause = f"a TUNA trial has one <DOMAIN>, and this <{root.tag}> has {len(scenes)}"
        raise InputError(cause, "put the <ENTITY> elements of one scene in it", root.place)
    draft: Draft[Place] = Draft(lambda place: place)
    for entity in _only("ENTITY", scenes[0]):
        _add_entity(entity, draft)
    return draft.finish(options, scenes[0].place, 'give an <ENTITY> TYPE="target"')


def _add_entity(entity: Element, draft: Draft[Place]) -> None:
    name = entity.required("ID")
    draft.add_object(name, entity.place)
    role = entity.attributes.get("TYPE", "distractor")
    if role.casefold() == "target":
        draft.add_target(name, entity.place)
    elif role.casefold() != "distractor":
        cause = f"the entity's TYPE is {shown(role)}"
        raise draft.error(cause, "write target or distractor", entity.place)
    for attribute in _only("ATTRIBUTE", entity):
        key, value = attribute.required("NAME"), attribute.required("VALUE")
        if value:
            draft.add_property(key, value, [name], attribute.place)


def _only(tag: str, parent: Element) -> list[Element]:
    for child in parent.children:
        if child.tag != tag:
            cause = f"<{child.tag}> cannot stand in <{parent.tag}>"
            raise InputError(cause, f"write <{tag}>", child.place)
    return parent.children
