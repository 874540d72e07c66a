"""House rules as named fields. `--set`, preset files and the settings form all come from them."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Self

from scorekeeper.errors import InputError, quoted
from scorekeeper.players import listed


@dataclass(frozen=True)
class Option:
    """One house rule: how its value is typed and stored, and how it is said to the table."""

    label: str
    parse: Callable[[str], Any]
    show: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()  # empty where the value is typed freely
    hint: str = ""
    sentences: Mapping[str, str] = field(default_factory=dict, hash=False)  # by the value as it is typed
    template: str = ""  # the sentence for any other value, which stands at its {}

    def sentence(self, value: str) -> str:
        """The rule in the table's words, for a value as it is typed."""
        return self.sentences.get(value) or self.template.format(value)


def option(default: Any, about: Option) -> Any:
    return field(default=default, metadata={"option": about})


def words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _key(text: str) -> str:
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", text).strip().lower())


def one_of(text: str, choices: Collection[str]) -> str:
    """The choice that a typed word means."""
    for known in choices:
        if _key(text) == known.lower():
            return known
    raise InputError(f"choose {listed(choices, 'or')}")


def choice(label: str, sentences: Mapping[str, str]) -> Option:
    """A rule with a few named values, each given with its sentence."""
    choices = tuple(sentences)
    return Option(label, lambda text: one_of(text, choices), choices=choices, sentences=sentences)


def switch(label: str, *, yes: str, no: str) -> Option:
    """A rule that is on or off, with the sentence for each."""

    def parse(text: str) -> bool:
        if _key(text) not in ("yes", "true", "on", "1", "no", "false", "off", "0"):
            raise InputError("choose yes or no")
        return _key(text) in ("yes", "true", "on", "1")

    return Option(label, parse, lambda value: "yes" if value else "no", ("yes", "no"), sentences={"yes": yes, "no": no})


def whole(text: str, least: int, most: int) -> int:
    text = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?\d{1,12}", text) or not least <= int(text) <= most:
        raise InputError(f"{quoted(text)} is not a whole number from {least} to {most:,}")
    return int(text)


def number(label: str, most: int, unset: str = "none", *, template: str, without: str) -> Option:
    """A rule that is a number. `template` says it, and `without` is the sentence for when it is `unset`."""

    def parse(text: str) -> int | None:
        return None if _key(text) in (unset, "none") else whole(text, 1, most)

    def show(value: int | None) -> str:
        return unset if value is None else str(value)

    return Option(label, parse, show, hint=f"a number, or {unset}", sentences={unset: without}, template=template)


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The base of each game's rules."""

    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {"standard": {}}
    TITLES: ClassVar[Mapping[str, str]] = {"standard": "Standard rules"}  # of the presets

    def __post_init__(self) -> None:
        for name, about in self.described().items():
            value = getattr(self, name.replace("-", "_"))
            try:
                valid = about.parse(about.show(value)) == value
            except (TypeError, ValueError):
                valid = False
            if not valid:
                raise InputError(f"{name} cannot be {value!r}")

    @classmethod
    def described(cls) -> dict[str, Option]:
        return {f.name.replace("_", "-"): f.metadata["option"] for f in fields(cls)}

    @classmethod
    def preset(cls, name: str) -> Self:
        if _key(name) not in cls.PRESETS:
            raise InputError(f"no rules are called {quoted(name)}; try {listed(cls.PRESETS, 'or')}")
        return cls().with_options(cls.PRESETS[_key(name)])

    @classmethod
    def preset_title(cls, name: str) -> str:
        """What the screens call a preset. A table's own goes by the name that they gave it."""
        return cls.TITLES.get(name, name)

    def sentences(self) -> dict[str, str]:
        """Every option in the table's words."""
        values = self.options()
        return {name: about.sentence(values[name]) for name, about in self.described().items()}

    def differences(self, base: Self) -> list[str]:
        """The sentences of the rules that are not as in `base`."""
        theirs = base.sentences()
        return [sentence for name, sentence in self.sentences().items() if sentence != theirs[name]]

    def options(self) -> dict[str, str]:
        """Every option as text, in the form that `with_options` takes."""
        return {name: about.show(getattr(self, name.replace("-", "_"))) for name, about in self.described().items()}

    def with_options(self, options: Mapping[str, str]) -> Self:
        known, changes = self.described(), {}
        for typed, text in options.items():
            name = _key(typed)
            if name not in known:
                near = difflib.get_close_matches(name, known, 1)
                advice = f"did you mean {near[0]}?" if near else f"there are {listed(known)}"
                raise InputError(f"{quoted(typed)} is not an option; {advice}")
            try:
                changes[name.replace("-", "_")] = known[name].parse(str(text))
            except InputError as error:
                raise InputError(f"{name} cannot be {quoted(str(text))}: {error}") from None
        return replace(self, **self._implied(changes))

    def _implied(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The changes, with any others that follow from them."""
        return changes

    def since(self, base: Self) -> dict[str, str]:
        """The options to set on `base` to arrive at these rules."""
        mine, theirs = self.options(), base.options()
        changes = {name: text for name, text in mine.items() if theirs[name] != text}
        reached = base.with_options(changes).options()
        return changes | {name: text for name, text in mine.items() if reached[name] != text}

    def nearest_preset(self) -> tuple[str, dict[str, str]]:
        ways = [(name, self.since(self.preset(name))) for name in self.PRESETS]
        return min(ways, key=lambda way: len(way[1]))


def assignment(text: str) -> tuple[str, str]:
    """Split `OPTION=VALUE`."""
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{quoted(text)} sets nothing; write OPTION=VALUE, like target=50")
    return name.strip(), value.strip()
