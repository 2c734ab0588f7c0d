"""A folder of TUNA trials (van Deemter, van der Sluis and Gatt 2006), one file to a trial."""

from functools import cached_property
from pathlib import Path

from refasp.core.domain.formats import tuna_format
from refasp.core.domain.options import DEFAULTS, Options
from refasp.core.domain.scene import Domain, sorted_names
from refasp.support.files import read_bytes


def xml_files(folder: Path) -> list[Path]:
    """Hidden files, such as the ._ twins in an archive from macOS, are no trials."""
    return list(folder.glob("[!.]*.[xX][mM][lL]"))


class Tuna:
    def __init__(self, folder: Path) -> None:
        self._files = {path.stem: path for path in xml_files(folder)}

    @cached_property
    def scenes(self) -> list[str]:
        return sorted_names(self._files)

    def path(self, scene: str) -> str:
        return str(self._files[scene])

    def domain(self, scene: str, options: Options = DEFAULTS) -> Domain:
        path = self.path(scene)
        return tuna_format.read(read_bytes(path), path, options)
