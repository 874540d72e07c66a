"""The house rules of a new game, in sentences. A click on one offers its choices."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from companion.design import SIZES
from companion.setup_state import SetupRules
from gui.widgets.actions import ActionButton, Buttons, Send
from gui.widgets.controls import DropDown, Label, restyle
from gui.widgets.layouts import Scrolling, column
from gui.widgets.painting import LEFT

OWN_RULES = "Our own rules"


class RulesPanel(QWidget):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self._rules: SetupRules | None = None
        self.presets = DropDown("Rules")
        self.presets.activated.connect(lambda: send(self.presets.currentData()))
        self.problem = Label(role="warning")
        self.sentences = Buttons(send, role="sentence", layout=column(gap=SIZES.gap_small))
        self.save = ActionButton(send)
        self.setLayout(column(self.presets, self.problem, (Scrolling(column(self.sentences)), 1), self.save))

    def show_rules(self, rules: SetupRules, problem: str) -> None:
        self.problem.say(problem)
        if rules == self._rules:
            return
        self._rules = rules
        self._show_presets(rules)
        self.sentences.offer([replace(rule.change, label=f"{rule.sentence}.") for rule in rules.rules])
        for sentence, rule in zip(self.sentences.buttons, rules.rules, strict=True):
            sentence.align = LEFT
            sentence.say(sentence.words, "A house rule" if rule.unusual else "")
            restyle(sentence, "unusual" if rule.unusual else "sentence")
        self.save.offer(rules.save)
        self.save.setVisible(rules.save.command is not None)

    def _show_presets(self, rules: SetupRules) -> None:
        self.presets.clear()
        for preset in rules.presets:
            self.presets.addItem(preset.label, preset.command)
        standing = [place for place, preset in enumerate(rules.presets) if preset.checked]
        if not standing:
            self.presets.addItem(OWN_RULES, None)
        self.presets.setCurrentIndex(standing[0] if standing else len(rules.presets))
