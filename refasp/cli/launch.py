"""The process of a command: its streams, Ctrl-C, and its exit status whatever goes wrong."""

import gc
import os
import signal
import sys
from typing import NoReturn

from refasp.cli.app import main
from refasp.cli.render.terminal import open_streams, report
from refasp.support.errors import LimitError

# What a shell reports of a command that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def launch() -> NoReturn:
    """Run the command that the process was started with, and exit with its status."""
    _end_on_ctrl_c()
    # Our matrices are small. On a busy machine, BLAS threads make training many times slower.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Forms are many and have no cycles, so frequent collections only cost time.
    gc.set_threshold(1_000_000)
    status = _run()
    sys.stderr.flush()
    # Output is flushed. This skips freeing millions of objects, and a second broken pipe.
    os._exit(status)


def _end_on_ctrl_c() -> None:
    """While clingo works, Python's own handler would not run until it had finished."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, True)
    elif signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


if sys.platform == "win32":
    import ctypes

    # Windows calls this in a thread of its own. The default would exit with 0 under Wine.
    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
    def _on_console_event(_event: int) -> None:
        # On Windows this sets the status and ends all threads at once, with no shutdown to race.
        os.kill(os.getpid(), _INTERRUPTED)


def _run() -> int:
    try:
        open_streams()
        return main(sys.argv[1:])
    except KeyboardInterrupt:
        if sys.platform != "win32":
            signal.raise_signal(signal.SIGINT)  # only then does a shell's loop stop too
        return _INTERRUPTED
    except BrokenPipeError:
        return _BROKEN_PIPE
    except OSError as error:
        cause = f"the answer is unknown after an error of the system ({error.strerror or error})"
        return report(LimitError(cause))
    except Exception as error:
        # Python would exit with 1, which scripts read as "no".
        if sys.flags.dev_mode:
            raise
        remedy = "this is a fault in refasp; PYTHONDEVMODE=1 shows where"
        return report(LimitError(f"the answer is unknown after {error!r}", remedy))
