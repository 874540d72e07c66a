"""Choosing house rules: a preset, or every option in a form that is made from the rules' own fields."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from companion import home
from companion.commands.deals import rule_fields
from gui.widgets.controls import DropDown, button, named
from gui.widgets.fields import Fields
from gui.widgets.layouts import Scrolling, column, row
from gui.widgets.prompt import Prompt
from scorekeeper import TrickwatchError
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from scorekeeper.presets import own_presets, save_preset

CUSTOM = "our own"


class RulesChooser(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.presets, self.problem = DropDown("Rules", ()), ""
        self.presets.textActivated.connect(self._chosen)
        self.setLayout(row((self.presets, 1), button("House rules…", self.edit)))
        self.set_rules(next(iter(KINDS)))

    def set_rules(self, kind: str, rules: HouseRules | None = None) -> None:
        base = KINDS[kind].rules
        self._kind, self.rules = kind, rules or base()
        self._known = {name: base.preset(name) for name in base.PRESETS}
        try:
            self._known |= own_presets(base, home.presets(kind))
        except TrickwatchError as error:
            self.problem = str(error)
        if self.rules not in self._known.values():
            self._known[CUSTOM] = self.rules
        self.presets.clear()
        self.presets.addItems(list(self._known))
        self.presets.setCurrentIndex(list(self._known.values()).index(self.rules))

    def _chosen(self, name: str) -> None:
        self.rules = self._known[name]
        self.changed.emit()

    def edit(self) -> Prompt:
        fields, values = Fields(), self.rules.options()
        fields.show_fields(rule_fields(self.rules))
        keep = named(QLineEdit(placeholderText="To use these rules again, give them a name"), "Name for these rules")

        def accept() -> None:
            typed = {
                str(field.key): str(text or "none") for field, text in zip(fields.fields, fields.values, strict=True)
            }
            rules = self.rules.with_options({name: text for name, text in typed.items() if text != values[name]})
            if keep.text().strip():
                save_preset(rules, keep.text(), home.presets(self._kind))
            self.set_rules(self._kind, rules)
            self.changed.emit()

        form = Prompt(self, "House rules", "Use these rules", accept, (Scrolling(column(fields)), 1), keep)
        form.problem.say(self.problem)
        fields.entered.connect(form.go.click)
        return form
