"""Forms on the command line: where they come from, and how they are shown."""

from argparse import Namespace

from refasp.api.writer import Form, Writer
from refasp.cli.render.terminal import say, say_json
from refasp.support.errors import InputError
from refasp.support.files import STDIN


class Display(Writer):
    """Prints forms in the chosen notation. Under JSON, the `form` key is in text notation."""

    def print(self, form: Form, comment: str = "", **keys: object) -> None:
        """One line that `--forms` reads back. The `keys` are for JSON, and the comment for text."""
        node = self.inflected(form)
        if self.is_json:
            say_json(self.record(node) | keys)
        else:
            say(self.show(node) + (f"\t# {comment}" if comment else ""))


def check_one_stdin(arguments: Namespace, domains: list[str]) -> None:
    others = (getattr(arguments, key, None) for key in ("forms", "encoding", "rules", "sentences"))
    if [*domains, *others, *getattr(arguments, "lexicon", ())].count(STDIN) > 1:
        raise InputError("standard input can be read only once", "put one of the two in a file")
