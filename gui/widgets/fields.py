"""The fields of a form, each with the editor that its kind asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from companion.actions import Field, Value
from gui.widgets.controls import Check, Label, column, combo, empty, literal, named, tip
from gui.widgets.picker import Picker
from gui.widgets.seating import Seating
from scorekeeper.cards import find_card

WIDEST_HEADING = 230  # pixels; a wider one wraps
LONGEST_COLUMN = 10  # lines; more stand in two columns


@dataclass(frozen=True)
class Editor:
    widget: QWidget
    read: Callable[[], Value]
    write: Callable[[Value], object]


class Fields(QWidget):
    entered = Signal()  # by the Return key
    picked = Signal()  # a card

    def __init__(self, beside: QWidget | None = None) -> None:
        """`beside` stands next to the likeliest cards."""
        super().__init__()
        self.fields: Sequence[Field] = ()
        self.editors: list[Editor] = []
        self._beside, self._layout = beside, column()
        self.setLayout(self._layout)

    @property
    def values(self) -> list[Value]:
        return [editor.read() for editor in self.editors]

    def show_fields(self, fields: Sequence[Field], afresh: bool = False) -> None:
        """What has been typed stays, unless the field's own value has changed."""
        typed = {(f.name, f.key, f.value): value for f, value in zip(self.fields, self.values, strict=True)}
        if [replace(f, value="") for f in fields] != [replace(f, value="") for f in self.fields]:
            empty(self._layout)
            self.editors = [self._editor(field) for field in fields]
            self._arrange(fields)
        self.fields = fields
        for field, editor in zip(fields, self.editors, strict=True):
            value = field.value if afresh else typed.get((field.name, field.key, field.value), field.value)
            if value != editor.read():
                editor.write(value)

    def focus(self) -> None:
        """On the first field that takes typing."""
        widgets = [editor.widget for editor in self.editors]
        if first := next((each for each in widgets if isinstance(each, QLineEdit | Picker | Seating)), None):
            first.setFocus()
            if isinstance(first, QLineEdit):
                first.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return goes on to the next figure that is blank, so that a round is not sent half typed."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        widgets, here = [editor.widget for editor in self.editors], self.focusWidget()
        later = range(widgets.index(here) + 1, len(widgets)) if here in widgets else ()
        blank = [widgets[n] for n in later if self.fields[n].kind == "number" and not self.editors[n].read()]
        if blank and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            blank[0].setFocus()
        else:
            self.entered.emit()

    def _editor(self, field: Field) -> Editor:
        match field.kind:
            case "tick":
                tick = Check(literal(field.label))
                made = Editor(tick, tick.isChecked, lambda value: tick.setChecked(bool(value)))
            case "choice":
                box = combo("", field.choices)
                box.setMinimumWidth(150)
                made = Editor(box, box.currentText, lambda value: box.setCurrentText(str(value)))
            case "players":
                seats = Seating()
                seats.suggest(field.choices)
                made = Editor(
                    seats,
                    lambda: tuple(seats.players),
                    lambda value: seats.set_players(list(value) if isinstance(value, tuple) else []),
                )
            case "card":
                picker = Picker(field.cards, field.likeliest, self._beside)
                picker.picked.connect(self.picked)
                made = Editor(picker, lambda: str(picker.card or ""), lambda value: picker.mark(find_card(str(value))))
            case _:
                line = QLineEdit(placeholderText=field.label if field.row else "")
                line.setMinimumWidth(130 if field.kind == "number" else 165)
                made = Editor(line, line.text, lambda value: line.setText(str(value)))
        named(made.widget, f"{field.row}: {field.label}" if field.row else field.label).setToolTip(tip(field.hint))
        return made

    def _arrange(self, fields: Sequence[Field]) -> None:
        lines: dict[str | int, list[tuple[Field, QWidget]]] = {}
        for number, (field, editor) in enumerate(zip(fields, self.editors, strict=True)):
            if field.kind in ("card", "players"):
                self._layout.addWidget(editor.widget)
            else:
                lines.setdefault(field.row or number, []).append((field, editor.widget))
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(5)
        down = len(lines) if len(lines) <= LONGEST_COLUMN else (len(lines) + 1) // 2
        across = 2 + max(map(len, lines.values()), default=0)
        for number, line in enumerate(lines.values()):
            y, x, first = number % down, number // down * across, line[0][0]
            if first.kind == "tick" and not first.row:
                grid.addWidget(line[0][1], y, x, 1, across)
                continue
            heading = Label(first.row or first.label, "strong" * bool(first.row))
            heading.setMinimumWidth(min(heading.fontMetrics().horizontalAdvance(heading.text()) + 16, WIDEST_HEADING))
            grid.addWidget(heading, y, x)
            for place, (_, widget) in enumerate(line, x + 1):
                grid.addWidget(widget, y, place)
            if down == len(lines):
                grid.addWidget(Label(" ".join(field.hint for field, _ in line).strip(), "quiet"), y, x + across - 1)
            grid.setColumnStretch(x + (1 if first.kind == "text" else across - 1), 1)
        self._layout.addLayout(grid)
