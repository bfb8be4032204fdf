"""The command line. It wires the layers together, and imports each only when a command needs it."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from wildlands.cli.parser import build_parser
from wildlands.content.problems import InputError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 fine, 1 a check or an expectation failed, 2 input that cannot be used."""
    # Nothing here does linear algebra, and starting its threads would slow every launch.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # it would read every installed package to find them
    # Loading makes a great many objects and no garbage.
    gc.set_threshold(400_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError):  # not a real stream, or one that has been read from
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "play")
    options = build_parser().parse_args(words)
    module, function = options.run.split(":")
    try:
        status: int = getattr(import_module(f"wildlands.cli.{module}"), function)(options)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`. Python would otherwise complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
