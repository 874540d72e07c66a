"""Choosing the house rules of a review: a preset, or each rule from its sentences."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from companion import home
from companion.actions import Field
from companion.game_draft import presets_of
from gui.widgets.controls import DropDown, button, named
from gui.widgets.fields import Fields
from gui.widgets.layouts import Scrolling, column, row
from gui.widgets.prompt import Prompt
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from scorekeeper.presets import save_preset

OWN_RULES = "Our own rules"


def _fields(rules: HouseRules) -> list[Field]:
    """A field for each rule, as it stands. Where it has choices, they are its sentences."""
    fields = []
    for name, value in rules.options().items():
        about = rules.described()[name]
        if value in about.choices:
            sentences = tuple(about.sentence(choice) for choice in about.choices)
            fields.append(Field(name, "choice", about.label, about.sentence(value), choices=sentences))
        else:
            fields.append(Field(name, "text", about.label, value, hint=about.hint))
    return fields


def _changed(rules: HouseRules, form: Fields) -> HouseRules:
    changes = {}
    for field, value in zip(form.fields, form.values, strict=True):
        if value == field.value:
            continue
        if field.choices:
            changes[field.name] = rules.described()[field.name].choices[field.choices.index(str(value))]
        else:
            changes[field.name] = str(value or "none")
    return rules.with_options(changes)


class RulesChooser(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.presets = DropDown("Rules")
        self.presets.activated.connect(self._take_preset)
        self.setLayout(row((self.presets, 1), button("Rules…", self.edit)))
        self.set_rules(next(iter(KINDS)))

    def set_rules(self, kind: str, rules: HouseRules | None = None) -> None:
        self._kind = kind
        self.rules = rules or KINDS[kind].rules()
        presets, self._problem = presets_of(kind)
        self._offered = [preset.rules for preset in presets]
        self.presets.clear()
        self.presets.addItems([preset.title for preset in presets])
        if self.rules not in self._offered:
            self._offered.append(self.rules)
            self.presets.addItem(OWN_RULES)
        self.presets.setCurrentIndex(self._offered.index(self.rules))

    def _take_preset(self, place: int) -> None:
        self.rules = self._offered[place]
        self.changed.emit()

    def edit(self) -> Prompt:
        fields = Fields()
        fields.show_fields(_fields(self.rules))
        name = named(QLineEdit(placeholderText="To use these rules again, give them a name"), "Name for these rules")

        def accept() -> None:
            rules = _changed(self.rules, fields)
            if name.text().strip():
                save_preset(rules, name.text(), home.presets(self._kind))
            self.set_rules(self._kind, rules)
            self.changed.emit()

        prompt = Prompt(self, "House rules", "Use these rules", accept, (Scrolling(column(fields)), 1), name)
        prompt.problem.say(self._problem)
        fields.entered.connect(prompt.go.click)
        return prompt
