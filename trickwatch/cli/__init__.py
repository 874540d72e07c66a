"""The `trickwatch` command. Each command is imported only when it is run, so that all start quickly."""

import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion import home, log
from scorekeeper import TrickwatchError
from trickwatch.cli.arguments import parse
from trickwatch.cli.output import Unheard, complain, prepared


def _run(arguments: Sequence[str]) -> int:
    options = parse(arguments)
    home.keep_private()
    module, function = options.run.split(".")
    status = getattr(import_module(f"trickwatch.cli.{module}"), function)(options)
    sys.stdout.flush()
    return int(status or 0)


def main(arguments: Sequence[str] | None = None) -> int:
    # Arrays here are tiny, and a BLAS thread pool only spins while the networks want the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with prepared(), log.kept(complain):
        try:
            return _run(sys.argv[1:] if arguments is None else arguments)
        except TrickwatchError as error:
            complain(error)
            if sys.__stderr__ is None:  # a windowed launcher has only the log
                logging.getLogger(__name__).error("%s", error)
            return 2
        except KeyboardInterrupt:
            return 130
        except Unheard:
            return 141
        except Exception as error:
            log.unexpected(error)
            return 1
