"""Writing a domain in another format, but only if nothing is lost."""

from dataclasses import replace

from refasp.domain import asp_format, csv_format, json_format
from refasp.domain.options import Options
from refasp.domain.scene import Domain
from refasp.support.errors import InputError, warn
from refasp.support.files import decode
from refasp.support.names import shown

_FORMATS = ("lp", "json", "csv")
_USE_JSON = "convert to json instead, which holds any domain"


def convert(domain: Domain, to: str) -> str:
    if to not in _FORMATS:
        raise InputError(f"there is no format {to!r}", f"choose from {', '.join(_FORMATS)}")
    if to == "json":
        return json_format.write(domain)
    for name in _names(domain):
        if "\r" in name or "\0" in name:
            raise InputError(f"{to} cannot hold the name {shown(name)}", _USE_JSON)
    if to == "lp":
        return asp_format.write(domain)
    if domain.lexicon:
        warn(f"{to} has no place for the lexicon, which was left out; lp and json keep it")
        domain = replace(domain, lexicon={})
    text = csv_format.write(domain)
    if loss := _lost_in_csv(domain, text):
        raise InputError(f"csv cannot hold {loss}, so Z would change", _USE_JSON)
    return text


def _names(domain: Domain) -> list[str]:
    return [
        *domain.objects,
        *domain.relations,
        *(name for key in domain.properties for name in key),
        *domain.lexicon,
        *(key for entry in domain.lexicon.values() for key in entry),
        *(word for entry in domain.lexicon.values() for words in entry.values() for word in words),
    ]


def _lost_in_csv(domain: Domain, text: str) -> str | None:
    """Read the table back: that finds every loss, whatever its cause."""
    try:
        copy = csv_format.read(decode(text.encode(), "csv"), "csv", Options(require_target=False))
    except InputError as error:
        return f"these names ({error.cause})"
    for name in sorted(set(domain.objects).difference(copy.objects)):
        return f"the object {shown(name)}"
    for key, holders in domain.properties.items():
        if copy.properties.get(key) != holders:
            return f"the property {':'.join(map(shown, key))}" + (
                "" if holders else ", which no object has"
            )
    return None if copy == domain else "the relations of this domain"
