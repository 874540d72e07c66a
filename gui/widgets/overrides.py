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
    subclasses: list[type] = base.__subclasses__()
    for subclass in subclasses:
        if subclass.__module__.startswith("gui."):
            _guard_class(subclass)
        guard_overrides(subclass)


def _guard_class(ours: type) -> None:
    qt_class = next(parent for parent in ours.__mro__ if parent.__module__.startswith("PySide6."))
    for name, method in list(vars(ours).items()):
        is_override = isfunction(method) and hasattr(qt_class, name) and not name.startswith("_")
        is_guarded = hasattr(method, "__wrapped__")
        if is_override and not is_guarded:
            setattr(ours, name, _catching(method))
