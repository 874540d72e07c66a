"""Keeps an error in a method that Qt calls, such as `resizeEvent`, from crashing the program.

Before Python 3.12, an error that the interpreter raises (an index out of range, a division by zero) becomes an
exception object only once something catches it. PySide6 6.12 takes it for one regardless, and the process dies.
"""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any

from PySide6.QtCore import QObject


def _catching(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def override(*given: Any) -> Any:
        try:
            return method(*given)
        except Exception:  # catching it is what makes it an object
            raise

    return override


def guard_overrides(base: type = QObject) -> None:
    """Guard every override in the window's classes that have been imported so far."""
    kinds: list[type] = base.__subclasses__()
    for kind in kinds:
        if kind.__module__.startswith("gui."):
            qt = next(each for each in kind.__mro__ if each.__module__.startswith("PySide6."))
            for name, method in list(vars(kind).items()):
                overrides = isfunction(method) and hasattr(qt, name) and not name.startswith("_")
                if overrides and not hasattr(method, "__wrapped__"):
                    setattr(kind, name, _catching(method))
        guard_overrides(kind)
