"""Commands for what the table says of a deal: who deals and leads, the size of the hand, and the game's own calls."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from companion.actions import Action, CommandResult, Field, Form, Group, choose
from companion.commands import command
from companion.commands.deals import DealCommand
from companion.open_game import OpenGame
from companion.typed import NOT_SAID, figure, said
from scorekeeper import Deal, InputError
from scorekeeper.cards import DECK
from scorekeeper.errors import quoted
from scorekeeper.tricks.calls import TICKED, CallKind, CallPart, Chosen, Stage, in_spoken_order
from scorekeeper.tricks.common_calls import DealerCall

DEALER = DealerCall()


def calls_of(deal: Deal, *stages: Stage) -> list[CallKind]:
    """The game's calls at these stages, but for the dealer, whom every game is asked for."""
    return [call for call in deal.variant.calls_at(*stages) if call.name != DEALER.name]


def calls_in_words(deal: Deal) -> str:
    """What the form has beside the dealer and the first lead, for the label that opens it."""
    opening = calls_of(deal, Stage.OPENING)
    if len(opening) == 1 and not calls_of(deal, Stage.BEFORE_PLAY):
        return opening[0].label.lower()
    return "calls"


def call_fields(call: CallKind, deal: Deal, chosen: Chosen) -> Iterator[Field]:
    """A field for each part of a call. They fill a command's `choices` and `ticks`."""
    for part in call.parts(deal):
        if part.kind == "tick":
            yield Field("ticks", "tick", part.label, part.name in chosen, part.name)
        else:
            now = chosen.get(part.name) or NOT_SAID
            yield Field("choices", "choice", part.label, now, part.name, choices=(NOT_SAID, *part.choices))


def filled_parts(choices: Mapping[str, str] | None, ticks: Mapping[str, bool] | None) -> dict[str, str]:
    """What was chosen in the fields that `call_fields` gives."""
    parts = {name: choice for name, choice in (choices or {}).items() if said(choice)}
    return parts | {name: TICKED for name, ticked in (ticks or {}).items() if ticked}


def _hand_can_change(deal: Deal) -> bool:
    """Whether the game takes a size of hand from the table."""
    another_size = 1 + deal.terms.each % (len(DECK) // len(deal.players) - 1)
    return deal.variant.terms(deal.start, replace(deal.details, cards=another_size)).each != deal.terms.each


@dataclass(frozen=True)
class _ChosenCall:
    call: CallKind
    parts: dict[str, str]


@command
class MakeCalls(DealCommand):
    """Any number of calls. With none, the reply is a form for them all; with part of one, it is the next part."""

    choices: Mapping[str, str] | None = None  # by the name of each part of a call
    ticks: Mapping[str, bool] | None = None
    first: str | None = None  # who leads to the first trick
    cards: str | None = None  # in a hand
    from_form: bool = False  # so it repeats every call, and not only the one that was tapped

    def _chosen_calls(self, deal: Deal) -> list[_ChosenCall]:
        """The calls for which something was chosen. A tick by itself makes no call."""
        given = filled_parts(self.choices, self.ticks)
        found = []
        known: set[str] = set()
        for call in (DEALER, *in_spoken_order(calls_of(deal, Stage.OPENING, Stage.BEFORE_PLAY, Stage.AFTER_PLAY))):
            parts = call.parts(deal)
            known.update(part.name for part in parts)
            if any(part.name in given and part.kind != "tick" for part in parts):
                found.append(_ChosenCall(call, {part.name: given[part.name] for part in parts if part.name in given}))
        if unknown := sorted(given.keys() - known):
            raise InputError(f"{deal.variant.title} has no {quoted(unknown[0])} to call")
        return found

    def answers_after_play(self, deal: Deal) -> bool:
        """Whether it makes a call that only the outcome of the play asks for."""
        names = {part.name for call in calls_of(deal, Stage.AFTER_PLAY) for part in call.parts(deal)}
        return not names.isdisjoint(self.choices or ())

    def grounds(self, deal: Deal) -> object:
        return deal.outcome.news if self.answers_after_play(deal) else None

    def describe_target(self, open_game: OpenGame) -> str:
        deal = self.chosen(open_game)
        sentences = []
        if deal.details.first and (self.first or self.from_form):
            sentences.append(f"{deal.details.first} leads first.")
        if deal.details.cards and (self.cards or self.from_form):
            sentences.append(f"The hand is of {deal.details.cards} cards.")
        if self.from_form:
            sentences = DEALER.describe(deal) + sentences
            for call in in_spoken_order(calls_of(deal, Stage.OPENING, Stage.BEFORE_PLAY)):
                sentences += call.describe(deal)
        else:
            for each in self._chosen_calls(deal):
                sentences += each.call.describe(deal, each.parts)
        return " ".join(sentences) or "That has not been called."

    def apply(self, open_game: OpenGame) -> CommandResult:
        deal = self.chosen(open_game)
        if not (self.choices or self.ticks or self.first or self.cards or self.from_form):
            return self._form(deal)
        calls = [each for each in self._chosen_calls(deal) if not self._repeats_rotation(each, deal)]
        for each in calls:
            if part := each.call.next_part(deal, each.parts):
                return Form(part.label, groups=self._next_steps(part))
        self._make(open_game, deal, calls)
        return None

    @staticmethod
    def _repeats_rotation(each: _ChosenCall, deal: Deal) -> bool:
        """An opening that is as it would be anyway is not set by hand, so it still follows from earlier deals."""
        is_opening = each.call is DEALER or each.call.stage is Stage.OPENING
        return is_opening and each.parts == each.call.chosen(deal)

    def _next_steps(self, part: CallPart) -> tuple[Group, ...]:
        """A key for each choice, with the likeliest first."""

        def key(choice: str, label: str) -> Action:
            chosen = replace(self, choices={**(self.choices or {}), part.name: choice})
            return Action(label, chosen, main=choice == part.likeliest)

        rarer = [Group(heading, tuple(map(key, labels, labels.values()))) for heading, labels in part.apart]
        usual = [choice for choice in part.choices if not any(choice in labels for _, labels in part.apart)]
        usual.sort(key=lambda choice: choice != part.likeliest)
        return Group("", tuple(key(choice, choice) for choice in usual)), *rarer

    def _make(self, open_game: OpenGame, deal: Deal, calls: list[_ChosenCall]) -> None:
        game = open_game.tricks
        first = said(self.first)
        cards = figure(self.cards or "")
        if cards == deal.terms.each:
            cards = None
        labels = [each.call.undo_label(each.parts) for each in calls]
        if first:
            labels.append("first lead")
        if cards is not None:
            labels.append("size of the hand")
        with game.step(labels[0] if len(labels) == 1 else "calls"):
            if cards is not None:
                game.set_cards(cards, self.deal)
            for each in calls:
                if each.call is DEALER:
                    game.set_opening(dealer=each.parts[DEALER.name], deal=self.deal)
                else:
                    game.call(each.call.name, each.parts, self.deal)
            if first:  # last, since the calls say who is playing
                game.set_opening(first=first, deal=self.deal)

    def _form(self, deal: Deal) -> Form:
        fields = list(call_fields(DEALER, deal, DEALER.chosen(deal)))
        fields.append(Field("first", "choice", "First lead", NOT_SAID, choices=(NOT_SAID, *deal.players)))
        if _hand_can_change(deal):
            fields.append(Field("cards", "number", "Cards each", str(deal.terms.each)))
        for call in calls_of(deal, Stage.OPENING, Stage.BEFORE_PLAY):
            fields += call_fields(call, deal, call.chosen(deal))
        filled_in = replace(self, from_form=True)
        return Form(f"Deal {deal.number}", filled_in, tuple(fields), "Set", "Later deals rotate on from this one.")


@command
class WhoLed(DealCommand):
    """The quickest way back for a camera that has lost its bearings."""

    def apply(self, open_game: OpenGame) -> Form:
        deal = self.chosen(open_game)
        leaders = []
        for player in deal.terms.playing:
            leaders.append(Action(player, MakeCalls(self.deal, first=player, answers=self.answers)))
        if deal.tricks:
            return choose("Who led the first trick?", leaders)
        return choose("Who leads the first trick?", leaders, "The first card that is played is taken to be theirs.")
