"""Opens the window, or says in one line why it cannot."""

from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from scorekeeper import TrickwatchError
from trickwatch.cli import screen

if TYPE_CHECKING:
    from gui.window import Window


def show(then: "Callable[[Window], object] | None" = None, phones: str | None = None) -> int:
    """Run the window until it is closed, and return the exit status. `then` is called with it once it is made."""
    screen.check_screen()
    try:
        from gui.app import run
    except ImportError as error:
        raise TrickwatchError(f"the window cannot start ({error}); {screen.advice()}") from None
    return run(then, phones)


def window(options: Namespace) -> int:
    return show(phones=options.phones)
