"""The fields of a form, each with the editor that its kind asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from companion.actions import Field, Value
from companion.design import SIZES
from gui.widgets.controls import DropDown, Label, TickBox, literal, tip
from gui.widgets.layouts import column, empty
from gui.widgets.painting import text_width
from gui.widgets.picker import Picker
from gui.widgets.seating import SeatingEditor
from scorekeeper.cards import find_card

WIDEST_HEADING = 230  # pixels; a wider one wraps
LONGEST_COLUMN = 10  # lines; more stand in two columns
LONGEST_COLUMN_OF_FIGURES = 7  # the same, where each line is one figure with no hint


@dataclass(frozen=True)
class Editor:
    """A widget for one field, with how to read and write its value."""

    widget: QWidget
    read: Callable[[], Value]
    write: Callable[[Value], object]


def _tick_editor(field: Field) -> Editor:
    box = TickBox(literal(field.label))
    return Editor(box, box.isChecked, lambda value: box.setChecked(bool(value)))


def _choice_editor(field: Field) -> Editor:
    choices = DropDown(field.label, field.choices)
    choices.setMinimumWidth(150)
    return Editor(choices, choices.currentText, lambda value: choices.setCurrentText(str(value)))


def _players_editor(field: Field) -> Editor:
    seats = SeatingEditor()
    seats.suggest(field.choices)

    def write(value: Value) -> None:
        seats.set_players(value if isinstance(value, tuple) else ())

    return Editor(seats, lambda: tuple(seats.players), write)


def _line_editor(field: Field) -> Editor:
    line = QLineEdit(placeholderText=field.label if field.row else "")
    line.setMinimumWidth(100 if field.kind == "number" else 165)
    return Editor(line, line.text, lambda value: line.setText(str(value)))


def _without_values(fields: Sequence[Field]) -> list[Field]:
    return [replace(field, value="") for field in fields]


class Fields(QWidget):
    entered = Signal()  # by the Return key
    picked = Signal()  # a card

    def __init__(self, beside: QWidget | None = None) -> None:
        """`beside` stands next to the likeliest cards."""
        super().__init__()
        self.fields: Sequence[Field] = ()
        self.editors: list[Editor] = []
        self._beside = beside
        self._layout = column()
        self.setLayout(self._layout)

    @property
    def values(self) -> list[Value]:
        return [editor.read() for editor in self.editors]

    def show_fields(self, fields: Sequence[Field], afresh: bool = False) -> None:
        """Show these fields. What has been typed stays, unless `afresh`, or the field's own value has changed."""
        typed = {}
        if not afresh:
            for field, value in zip(self.fields, self.values, strict=True):
                typed[field.name, field.key, field.value] = value
        if _without_values(fields) != _without_values(self.fields):
            empty(self._layout)
            self.editors = [self._editor(field) for field in fields]
            self._arrange(fields)
        self.fields = fields
        for field, editor in zip(fields, self.editors, strict=True):
            value = typed.get((field.name, field.key, field.value), field.value)
            if value != editor.read():
                editor.write(value)

    def focus(self) -> None:
        """Give the keyboard to the first field that takes typing."""
        for editor in self.editors:
            if isinstance(editor.widget, QLineEdit):
                editor.widget.selectAll()
            if isinstance(editor.widget, QLineEdit | Picker | SeatingEditor):
                editor.widget.setFocus()
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return goes on to the next figure that is blank, so that a round is not sent half typed."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        blank = self._next_blank_figure()
        if blank and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            blank.setFocus()
        else:
            self.entered.emit()

    def _next_blank_figure(self) -> QWidget | None:
        past_the_focus = False
        for field, editor in zip(self.fields, self.editors, strict=True):
            if past_the_focus and field.kind == "number" and not editor.read():
                return editor.widget
            if editor.widget is self.focusWidget():
                past_the_focus = True
        return None

    def _editor(self, field: Field) -> Editor:
        match field.kind:
            case "tick":
                editor = _tick_editor(field)
            case "choice":
                editor = _choice_editor(field)
            case "players":
                editor = _players_editor(field)
            case "card":
                editor = self._card_editor(field)
            case _:
                editor = _line_editor(field)
        editor.widget.setAccessibleName(f"{field.row}: {field.label}" if field.row else field.label)
        editor.widget.setToolTip(tip(field.hint))
        return editor

    def _card_editor(self, field: Field) -> Editor:
        picker = Picker(field.cards, field.likeliest, self._beside)
        picker.picked.connect(self.picked)
        return Editor(picker, lambda: str(picker.card or ""), lambda value: picker.mark(find_card(str(value))))

    def _arrange(self, fields: Sequence[Field]) -> None:
        """A card or the players take the whole width. The other fields stand in lines, those of one row together."""
        lines: dict[str | int, list[tuple[Field, QWidget]]] = {}
        for number, (field, editor) in enumerate(zip(fields, self.editors, strict=True)):
            if field.kind in ("card", "players"):
                self._layout.addWidget(editor.widget)
            else:
                lines.setdefault(field.row or number, []).append((field, editor.widget))
        self._layout.addLayout(_grid(list(lines.values())))


def _are_bare_figures(lines: Sequence[Sequence[tuple[Field, QWidget]]]) -> bool:
    fields = [field for line in lines for field, _ in line]
    return len(fields) == len(lines) and all(field.kind == "number" and not field.hint for field in fields)


def _grid(lines: Sequence[Sequence[tuple[Field, QWidget]]]) -> QGridLayout:
    """Each line has a heading, its editors and its hints. In two columns there is no room for hints."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(SIZES.gap_large)
    grid.setVerticalSpacing(SIZES.gap_small)
    one_column = len(lines) <= (LONGEST_COLUMN_OF_FIGURES if _are_bare_figures(lines) else LONGEST_COLUMN)
    lines_in_column = len(lines) if one_column else (len(lines) + 1) // 2
    cells_in_line = 2 + max(map(len, lines), default=0)
    for number, line in enumerate(lines):
        column_number, y = divmod(number, lines_in_column)
        heading_x = column_number * cells_in_line
        hints_x = heading_x + cells_in_line - 1
        first, first_widget = line[0]
        if first.kind == "tick" and not first.row:
            grid.addWidget(first_widget, y, heading_x, 1, cells_in_line)
            continue
        grid.addWidget(_heading(first), y, heading_x)
        for x, (_, widget) in enumerate(line, heading_x + 1):
            grid.addWidget(widget, y, x)
        hints = " ".join(field.hint for field, _ in line).strip()
        if one_column and hints:
            grid.addWidget(Label(hints, "small"), y, hints_x)
            grid.setColumnStretch(hints_x, 2)
        grid.setColumnStretch(heading_x + 1, 2 if first.kind == "text" else 1)
    return grid


def _heading(field: Field) -> Label:
    heading = Label(field.row, "strong") if field.row else Label(field.label)
    heading.ensurePolished()
    if text_width(heading.font(), heading.text()) < WIDEST_HEADING:
        heading.setWordWrap(False)
        heading.setMinimumWidth(0)
    else:
        heading.setMinimumWidth(WIDEST_HEADING)
    return heading
