"""The `trickwatch` command. Each command is imported only when it is run, so that all start quickly."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from scorekeeper import TrickwatchError
from trickwatch.cli.arguments import parser
from trickwatch.cli.output import complain


def main(arguments: Sequence[str] | None = None) -> int:
    # Arrays here are tiny, and a BLAS thread pool only spins while the networks want the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        options = parser().parse_args(arguments)
        module, function = options.run.split(".")
        status = getattr(import_module(f"trickwatch.cli.{module}"), function)(options)
        sys.stdout.flush()
        return int(status or 0)
    except TrickwatchError as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
