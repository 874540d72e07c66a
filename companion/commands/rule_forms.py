"""The forms in which house rules are chosen, in sentences."""

from collections.abc import Callable, Mapping

from companion.actions import Action, Field, Form, Group
from companion.command import Command
from scorekeeper import InputError
from scorekeeper.errors import quoted
from scorekeeper.options import HouseRules
from scorekeeper.presets import Preset


def rule_form(rules: HouseRules, name: str, setting: Callable[[str | None], Command]) -> Form:
    """The choices for one rule. `setting` gives the command that sets a value; a typed one fills its `value`."""
    about = rules.described().get(name)
    if about is None:
        raise InputError(f"this game has no rule called {quoted(name)}")
    now = rules.options()[name]
    named = about.choices or tuple(about.sentences)
    choices = tuple(Action(about.sentence(value), setting(value), checked=value == now) for value in named)
    groups = (Group("", choices),) if choices else ()
    if about.choices:
        return Form(about.label, groups=groups)
    typed = Field("value", "text", about.label, "" if now in named else now, hint=about.hint)
    return Form(about.label, setting(None), (typed,), "Set", f"{about.sentence(now)}.", groups=groups)


def preset_action(preset: Preset, standing: HouseRules, command: Command) -> Action:
    """A preset by its title, with how it differs from the standard rules."""
    differences = preset.rules.differences(type(standing)())
    hint = " ".join(f"{sentence}." for sentence in differences)
    return Action(preset.title, command, checked=preset.rules == standing, hint=hint, name=preset.name)


def rule_fields(rules: HouseRules) -> tuple[Field, ...]:
    """A field for each house rule, filled in as it stands. `rule_values` reads them back."""
    now = rules.options()
    fields = []
    for name, about in rules.described().items():
        if now[name] in about.choices:
            sentences = tuple(map(about.sentence, about.choices))
            fields.append(Field("options", "choice", about.label, about.sentence(now[name]), name, choices=sentences))
        else:
            fields.append(Field("options", "text", about.label, now[name], name, hint=about.hint))
    return tuple(fields)


def rule_values(rules: HouseRules, given: Mapping[str, str]) -> dict[str, str]:
    """Each rule's value, whether it was chosen by its sentence or given as it is."""
    values = dict(given)
    for name, about in rules.described().items():
        for value in about.choices:
            if given.get(name) == about.sentence(value):
                values[name] = value
    return values
