"""How a game declares a call: something that the table says of a deal, and that no card shows.

A game lists its calls in `Variant.calls`. The ledger, the notation, the report, the questions and the screens
draw on that list, and know no game's own calls.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from scorekeeper.errors import InputError, quoted
from scorekeeper.lines import items
from scorekeeper.players import find_player, listed, match
from scorekeeper.tricks.records import DealDetails, MadeCall

if TYPE_CHECKING:
    from scorekeeper.tricks.deal import Deal
    from scorekeeper.tricks.variant import Played

Chosen = Mapping[str, str]  # what was chosen for each part of a call, by the part's name
TICKED = "yes"  # what is chosen for a tick that is set


class Stage(Enum):
    """When a call is usually made. That decides where it is offered, and where the notation writes it."""

    OPENING = "opening"  # with the dealer; it belongs to the deal's place in the game
    BEFORE_PLAY = "before play"
    WITH_POINTS = "with points"  # only when a deal is typed as points
    AFTER_PLAY = "after play"  # only in answer to its question


@dataclass(frozen=True)
class CallPart:
    """One thing that is chosen in a call, such as its level or its suit."""

    name: str  # no two parts in a game have the same name
    label: str
    choices: tuple[str, ...] = ()
    kind: Literal["choice", "player", "tick"] = "choice"  # at most one part of a call names a player
    likeliest: str | None = None  # of the choices
    apart: tuple[tuple[str, Mapping[str, str]], ...] = ()  # rarer choices under headings, each with a short label


@dataclass(frozen=True)
class Offer:
    """One key on the screen."""

    label: str
    chosen: Chosen
    stands: bool = False  # it is what has been called
    likeliest: bool = False
    barred: str = ""  # why it may not be chosen


@dataclass(frozen=True)
class OfferRow:
    """The keys for one call, or for one player's part in it."""

    label: str
    offers: tuple[Offer, ...]
    made: str = ""  # in words, once it has been
    player: str | None = None  # whose it is; None for the table's


@dataclass(frozen=True)
class CallLine:
    """A call's line in the notation."""

    text: str  # after the colon
    player: Callable[[str], str]  # finds a player from a name as it is written
    exact: bool  # the deal is to be taken as it stands, even where its lines disagree


class CallKind:
    """A call that a game has. It needs only a `name`, a `label`, its `parts` and, if it is `needed`, what it `asks`.

    The parts are tapped in turn, and written in that order: `contract: 4 hearts Ann`. Override whatever differs.
    """

    name: ClassVar[str]  # its keyword in the notation, its key in the report, and the kind of its question
    label: ClassVar[str]
    asks: ClassVar[str] = ""
    stage: ClassVar[Stage] = Stage.BEFORE_PLAY
    needed: ClassVar[bool] = True  # the deal has no score without it
    each_player: ClassVar[bool] = False  # every player makes their own
    may_pass_out: ClassVar[bool] = False  # "All pass" is offered with it, where the rules allow that
    made_with: ClassVar[str] = ""  # the name of a call that is made at the same tap, such as trumps
    presumed: ClassVar[str | None] = None  # the answer that stands until the table gives one
    reserved: ClassVar[tuple[str, ...]] = ()  # words in its line that a player's name could be mistaken for

    # Choosing

    def parts(self, deal: "Deal") -> tuple[CallPart, ...]:
        """What is to be chosen. Empty where the call does not apply to a deal."""
        raise NotImplementedError

    def next_part(self, deal: "Deal", chosen: Chosen) -> CallPart | None:
        """The part that must be chosen next, or None once the call can be made."""
        for part in self.parts(deal):
            if part.kind != "tick" and part.name not in chosen:
                return part
        return None

    def make(self, deal: "Deal", chosen: Chosen) -> DealDetails:
        """The deal's details with this call in place of any earlier one. Raises InputError if it cannot be made."""
        if missing := self.next_part(deal, chosen):
            raise InputError(f"the {self.name} needs its {missing.name}: choose {listed(missing.choices, 'or')}")
        player = None
        words = []
        for part in self.parts(deal):
            given = chosen.get(part.name)
            if not given:
                continue
            if part.kind == "player":
                player = find_player(given, deal.players)
            elif part.kind == "tick":
                words.append(part.name)
            elif found := match(given, part.choices):
                words.append(found)
            else:
                raise InputError(f"choose {listed(part.choices, 'or')}")
        return deal.details.with_call(self.name, [MadeCall(self.name, player, tuple(words))])

    def check(self, deal: "Deal") -> None:
        """Raise InputError to take the call back, given the deal as it is with the call made."""

    def chosen(self, deal: "Deal") -> dict[str, str]:
        """What stands now, in the form that `make` takes."""
        made = deal.details.call(self.name)
        if made is None:
            return {}
        chosen = {}
        words = list(made.words)
        for part in self.parts(deal):
            if part.kind == "player":
                if made.player:
                    chosen[part.name] = made.player
            elif part.kind == "tick":
                if words[:1] == [part.name]:
                    chosen[part.name] = TICKED
                    words.pop(0)
            elif words:
                chosen[part.name] = words.pop(0)
        return chosen

    # The score

    def is_missing(self, played: "Played") -> bool:
        """Whether the score still waits for this call."""
        return self.needed and played.details.call(self.name) is None

    def question(self, deal: "Deal") -> str:
        """What to ask the table now. Empty if there is nothing to ask."""
        if deal.complete and self.name in deal.missing_calls:
            return self.asks
        return ""

    def clashes_with_play(self, deal: "Deal") -> Iterator[str]:
        """How the cards that were played contradict the call, in sentences. Any of them makes the deal unsure."""
        return iter(())

    def clashes_with_rules(self, deal: "Deal") -> Iterator[str]:
        """How the call breaks the rules, in sentences. Any of them makes the deal unsure."""
        return iter(())

    # The screens

    def is_shown(self, deal: "Deal") -> bool:
        """Whether its keys are worth a place beside the table."""
        return self.stage is Stage.BEFORE_PLAY

    def rows(self, deal: "Deal") -> list[OfferRow]:
        """The keys for its first part. A tap on one asks for any other parts in turn."""
        first = self.parts(deal)[0]
        standing = self.chosen(deal).get(first.name)
        offers = tuple(Offer(choice, {first.name: choice}, choice == standing) for choice in first.choices)
        return [OfferRow(self.label, offers, " ".join(self._words(deal, str)))]

    def explains_short_tricks(self, deal: "Deal") -> tuple[str, list[Offer]] | None:
        """What to ask where every trick is a card short, with the calls that would explain it."""
        return None

    def describe(self, deal: "Deal", about: Chosen | None = None) -> list[str]:
        """What has been called, in sentences. With `about`, only what that would replace."""
        words = self._words(deal, str)
        return [f"{self.label}: {' '.join(words)}."] if words else []

    def undo_label(self, chosen: Chosen) -> str:
        """What Undo says that it takes back."""
        return self.label.lower()

    # The notation and the report

    def read(self, deal: "Deal", line: CallLine) -> DealDetails:
        """Make the call from its line in the notation."""
        words = items(line.text, r"\s,;")
        chosen = {}
        for part in self.parts(deal):
            if not words:
                break
            if part.kind == "player":
                chosen[part.name] = line.player(words.pop(0))
            elif part.kind == "choice":
                chosen[part.name] = words.pop(0)
            elif words[0].lower() == part.name:
                chosen[part.name] = TICKED
                words.pop(0)
        if words:
            raise InputError(f"{quoted(words[0])} is no part of the {self.name}")
        return self.make(deal, chosen)

    def write(self, deal: "Deal", quote: Callable[[str], str]) -> str:
        """The text of its line, with each player's name passed through `quote`. Empty for no line."""
        return " ".join(self._words(deal, quote))

    def report(self, deal: "Deal") -> dict[str, Any]:
        """Its keys in a deal of the JSON report."""
        return {self.name: self.write(deal, str) or None}

    def _words(self, deal: "Deal", quote: Callable[[str], str]) -> list[str]:
        chosen = self.chosen(deal)
        words = []
        for part in self.parts(deal):
            if part.name not in chosen:
                continue
            if part.kind == "player":
                words.append(quote(chosen[part.name]))
            elif part.kind == "tick":
                words.append(part.name)
            else:
                words.append(chosen[part.name])
        return words


def in_spoken_order(calls: Sequence[CallKind]) -> list[CallKind]:
    """The table's calls, and then those that each player makes."""
    return sorted(calls, key=lambda call: call.each_player)
