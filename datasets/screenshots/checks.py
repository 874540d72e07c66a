"""Finds what is wrong with a screen as it stands: cut text, raw option names, and controls that some cannot use."""

import re
from collections.abc import Iterator
from functools import cache
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTableWidget,
    QWidget,
)

from companion.design import SIZES
from gui.widgets import painting
from gui.widgets.controls import ActsOnce, Button
from scorekeeper.games import KINDS

CARD_CODE = re.compile(r"\b(?:[2-9JQKA]|10)[CDHS]\b")  # such as 3D, which the table calls 3♦
JOINED_WORDS = re.compile(r"\b[a-z0-9]+(?:[-_][a-z0-9]+)+\b")
DROP_DOWN_TRIMMINGS = 38  # pixels of padding and arrow
LINE_TRIMMINGS = 22


@cache
def _option_names() -> set[str]:
    """The names that the notation gives to games, presets, options and their choices."""
    names = set(KINDS)
    for kind in KINDS.values():
        names.update(kind.rules.PRESETS)
        for name, option in kind.rules.described().items():
            names.update([name, name.replace("_", "-"), *option.choices])
    return names


def _texts(widget: QWidget) -> Iterator[str]:
    yield widget.accessibleDescription()
    if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
        yield widget.text()
    elif isinstance(widget, QComboBox):
        yield from (widget.itemText(number) for number in range(widget.count()))
    elif isinstance(widget, QTableWidget):
        yield from (item.text() for item in widget.findItems("", Qt.MatchFlag.MatchContains) if item)


def _raw_names(widget: QWidget) -> Iterator[str]:
    for text in _texts(widget):
        yield from CARD_CODE.findall(text)
        yield from _option_names().intersection(JOINED_WORDS.findall(text))


def _longest_word(widget: QWidget, text: str) -> int:
    words = re.split(r"[\s/-]", text)
    return max(widget.fontMetrics().horizontalAdvance(word) for word in words)


def _is_cut(widget: QWidget) -> bool:
    """Whether a label or a control is too small for its text."""
    if isinstance(widget, Button):
        too_narrow = _longest_word(widget, widget.words) > widget.width() - 2 * Button.KEY_PADDING
        return too_narrow or widget.heightForWidth(widget.width()) > widget.height()
    if isinstance(widget, QLabel) and widget.text() and widget.wordWrap():
        too_narrow = _longest_word(widget, widget.text()) > widget.width()
        return too_narrow or widget.heightForWidth(widget.width()) > widget.height()
    if isinstance(widget, QLabel | QCheckBox):
        return widget.sizeHint().width() > widget.width() and bool(widget.text())
    if isinstance(widget, QComboBox):
        return painting.text_width(widget.font(), widget.currentText()) > widget.width() - DROP_DOWN_TRIMMINGS
    if isinstance(widget, QLineEdit) and not widget.text():
        return painting.text_width(widget.font(), widget.placeholderText()) > widget.width() - LINE_TRIMMINGS
    return False


def _sticks_out(widget: QWidget) -> bool:
    """Whether part of a widget lies outside its parent, where no scrolling will bring it into view."""
    parent = widget.parentWidget()
    if parent is None or widget.isWindow() or widget.rect().isEmpty():
        return False
    scrolling = parent.parentWidget()
    if isinstance(scrolling, QScrollArea) and widget is scrolling.widget():
        scrolls_across = scrolling.horizontalScrollBarPolicy() != Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        return widget.width() > parent.width() and not scrolls_across
    return not parent.rect().contains(widget.geometry())


def _is_control(widget: QWidget) -> bool:
    part_of_a_table = isinstance(widget.parentWidget(), QAbstractScrollArea)
    return isinstance(widget, QAbstractButton | QComboBox | QLineEdit) and not part_of_a_table


def _name(widget: QWidget) -> str:
    if isinstance(widget, QLabel | QAbstractButton):
        return widget.accessibleName() or widget.text()
    return widget.accessibleName()


def _control_faults(control: QWidget) -> Iterator[str]:
    if min(control.width(), control.height()) < SIZES.target:
        yield f"is only {control.width()} by {control.height()}"
    if not _name(control):
        yield "has no name"
    one_of_a_set = isinstance(control, QAbstractButton) and control.autoExclusive()  # arrows reach the others
    if not (control.focusPolicy() & Qt.FocusPolicy.TabFocus or one_of_a_set):
        yield "cannot be reached with Tab"
    if isinstance(control, QAbstractButton) and not isinstance(control, ActsOnce):
        yield "acts twice on a double click"


def _widget_faults(widget: QWidget) -> Iterator[str]:
    if _is_cut(widget):
        yield "has its text cut"
    if _sticks_out(widget):
        yield "sticks out"
    for name in _raw_names(widget):
        yield f"shows the raw name {name}"
    if _is_control(widget):
        yield from _control_faults(widget)


def faults(screen: QWidget) -> list[str]:
    """A sentence for each fault of a window or a dialog."""
    with patch.object(painting, "cut_short", wraps=painting.cut_short) as cut_short:
        screen.grab()
    found = [f"{call.args[1]!r} is painted cut short" for call in cut_short.call_args_list]
    for widget in screen.findChildren(QWidget):
        if widget.isVisible() and widget.window() is screen:
            found += [f"{type(widget).__name__} {_name(widget)!r} {fault}" for fault in _widget_faults(widget)]
    return list(dict.fromkeys(found))
