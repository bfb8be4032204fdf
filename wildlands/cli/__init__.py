"""The command line. It wires the layers together, and imports each only when a command needs it.

Start with `main`. `parser` declares every command, and names the function in `commands` that runs it. That function
takes the parsed options, prints, and returns the exit status. For bad input it raises `InputError`.
"""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module

from wildlands.cli.parser import build_parser
from wildlands.cli.streams import GuardedStream
from wildlands.content.problems import InputError

UNUSABLE = 2
INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 400_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 fine, 1 a check or an expectation failed, 2 the work could not be done."""
    # Nothing here does linear algebra, and starting its threads would slow every launch.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would read every installed package to find its plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Loading makes a great many objects and no garbage.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError):  # not a real stream, or one that has been read from
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    words = list(sys.argv[1:] if arguments is None else arguments)
    output = GuardedStream(sys.stdout)
    errors = GuardedStream(sys.stderr)
    with redirect_stdout(output), redirect_stderr(errors):
        status = _run(words)
        output.flush()
        if output.failure:
            print(f"Cannot write to standard output: {output.failure}.", file=sys.stderr)
        errors.flush()
    # Closing standard error is a way of asking for no messages, so it loses nothing that was wanted.
    if output.failure or (errors.failure and sys.stderr):
        return UNUSABLE
    return status


def _run(words: list[str]) -> int:
    if _names_no_command(words):
        words = ["play", *words]
    try:
        options = build_parser().parse_args(words)
    except SystemExit as leaving:  # argparse has printed the help, or a mistake
        return int(leaving.code or 0)
    module_name, function_name = options.run.split(":")
    try:
        module = import_module(f"wildlands.cli.commands.{module_name}")
        status: int = getattr(module, function_name)(options)
    except InputError as error:
        print(error, file=sys.stderr)
        return UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _names_no_command(words: list[str]) -> bool:
    if not words:
        return True
    return words[0].startswith("--") and words[0] not in ("--help", "--version")
