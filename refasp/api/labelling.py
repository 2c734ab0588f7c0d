"""Labelling the sentences of a corpus with forms."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from refasp.api.domains import FilePath
from refasp.api.language import SHIPPED_MODEL, parser_model
from refasp.support import files, notebook
from refasp.support.parallel import Workers


@dataclass(frozen=True)
class Labelling:
    """A label file, as `text`, with a form for `labelled` of its `sentences`.

    `failures` counts the rest by their reason, and `unknown` the words that were not
    understood. Both have the commonest first.
    """

    text: str
    sentences: int
    labelled: int
    failures: tuple[tuple[str, int], ...]
    unknown: tuple[tuple[str, int], ...]

    def _repr_html_(self) -> str:
        rows = [("labelled", self.labelled), *self.failures]
        return notebook.html_table(("outcome", "sentences"), rows)


def label_sentences(
    corpus: FilePath,
    *,
    sentences: FilePath | None = None,
    output: FilePath | None = None,
    lexicons: FilePath | Iterable[FilePath] = (),
    model: FilePath = SHIPPED_MODEL,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Labelling:
    """Give each sentence of a corpus the form of genx that it most likely means, and that refers.

    Parameters
    ----------
    corpus : str or path
        A folder in the layout of GenX, or a file of JSON lines with a `domain` and a `sentence`.
    sentences : str or path, optional
        For a folder: blocks of a sentence and a scene's id, in place of its `devtrain.txt`.
    output : str or path, optional
        A file to write the labels to, in the format that `train` reads.
    lexicons, model
        As for `parse_english`.
    jobs : int, default 1
        The number of cores to work on.
    scheduler : str, optional
        The address of a Dask cluster to work on instead.

    Returns
    -------
    Labelling

    Raises
    ------
    InputError
        If a file is missing or malformed.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     said = pathlib.Path(folder, "said.jsonl")
    ...     _ = said.write_text('{"domain": "cubes", "sentence": "the red cube"}')
    ...     label_sentences(said).labelled
    1
    """
    from refasp.speakers.labelling import files as label_files
    from refasp.speakers.labelling.parsing import parse_each

    with files.writing(output):
        loaded = parser_model(model, lexicons)
        source = label_files.read(os.fspath(corpus), os.fspath(sentences) if sentences else None)
        parses = parse_each(loaded, source.sentences, Workers(jobs, scheduler))
        text = source.labels(parses)
        if output is not None:
            files.write_text(os.fspath(output), text)
    failed = [each for each in parses if not each.readings]
    failures = Counter("unknown words" if each.unknown else each.failure for each in failed)
    unknown = Counter(word for each in failed for word in each.unknown)
    return Labelling(
        text=text,
        sentences=len(parses),
        labelled=len(parses) - len(failed),
        failures=tuple(failures.most_common()),
        unknown=tuple(unknown.most_common()),
    )
