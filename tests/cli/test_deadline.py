import signal

import pytest

from refasp import LimitError
from refasp.cli.deadline import deadline


def test_an_alarm_inside_a_finaliser_is_neither_lost_nor_printed(capsys):
    class Slow:
        def __del__(self):
            signal.raise_signal(signal.SIGALRM)

    def search():
        with deadline(1000):
            Slow()
            signal.pause()

    with pytest.raises(LimitError, match="unknown"):
        search()
    assert capsys.readouterr().err == ""
