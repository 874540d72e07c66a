"""Commands for decks that the reader has been taught."""

from dataclasses import replace
from functools import partial

from companion.actions import Action, BackgroundWork, CommandResult, Field, Form, Group, choose
from companion.commands import Command, command
from companion.decks import Decks
from companion.workspace import Workspace
from scorekeeper import InputError, Suit
from scorekeeper.cards import RANKS
from vision.reader.decks import HOW, Spread, spread_suit

SHORT_PACK = 9  # the lowest rank of a pack of 24
SUITS = tuple(Suit)


@command
class ChooseDeck(Command):
    name: str | None = None  # "" is no learned deck; with None, the reply is a form

    def carry_out(self, workspace: Workspace) -> CommandResult:
        if self.name is None:
            return self._form(workspace.decks)
        workspace.decks.use(self.name)
        return None

    def _form(self, decks: Decks) -> Form:
        choices = [Action("An ordinary deck", ChooseDeck(""), checked=not decks.name)]
        others = [LEARN]
        for name in decks.names():
            choices.append(Action(name, ChooseDeck(name), checked=name == decks.name))
            others.append(Action(f"Forget “{name}”…", ForgetDeck(name)))
        about = "A deck that reads badly can be learned, from one picture of each suit."
        groups = Group("", tuple(choices)), Group("", tuple(others))
        return Form("Which deck is on the table?", about=about, groups=groups)


@command
class ForgetDeck(Command):
    name: str
    sure: bool = False

    def carry_out(self, workspace: Workspace) -> CommandResult:
        if not self.sure:
            return choose(f"Forget the deck “{self.name}”?", [Action("Forget it", replace(self, sure=True))])
        workspace.decks.forget(self.name)
        return None


@command
class LearnDeck(Command):
    """One step of learning a deck: each suit is asked for, read and confirmed, and then the deck is named.

    The reply is a form for the next step.
    """

    suit: int = 0  # how many are done
    lowest: int = 2  # of the ranks in the deck
    ready: bool = False  # the suit is spread out, so take the picture
    name: str | None = None

    def carry_out(self, workspace: Workspace) -> CommandResult:
        spreads = workspace.decks.spreads
        if not 0 <= self.suit <= min(len(spreads), len(SUITS)) or self.lowest not in RANKS:
            raise InputError("that lesson is over; begin it again")
        del spreads[self.suit :]
        outcome = self._name_deck(workspace.decks) if self.suit == len(SUITS) else self._show_suit(workspace)
        if workspace.table and workspace.table.tracked:
            workspace.table.pause(self.name is None)  # the cards of a lesson are no plays
        return outcome

    def _show_suit(self, workspace: Workspace) -> CommandResult:
        picture = workspace.camera.picture
        if picture is None:
            raise InputError("a deck is learned through the camera, which gives no picture just now")
        if not self.ready:
            return self._ask_to_spread()

        def read() -> Spread:
            ranks = [rank for rank in RANKS if rank >= self.lowest]
            return spread_suit(workspace.readers(), picture, SUITS[self.suit], ranks)

        return BackgroundWork(read, partial(self._ask_to_confirm, workspace.decks))

    def _ask_to_spread(self) -> Form:
        actions = [Action("They are ready", replace(self, ready=True), main=True)]
        if self.suit == 0 and self.lowest != SHORT_PACK:
            actions.append(Action("It has only 9 to ace", replace(self, lowest=SHORT_PACK)))
        title = f"Spread the {SUITS[self.suit].plural} under the camera ({self.suit + 1} of {len(SUITS)})"
        return choose(title, actions, HOW.replace("from 2", f"from {RANKS[self.lowest]}"))

    def _ask_to_confirm(self, decks: Decks, spread: Spread) -> Form:
        decks.spreads[self.suit :] = [spread]
        again = replace(self, ready=False)
        answers = Action("Yes", replace(again, suit=self.suit + 1), main=True), Action("No, spread them again", again)
        form = choose(f"Is each of the {SUITS[self.suit].plural} named rightly?", answers)
        return replace(form, picture=decks.keep_picture(spread))

    def _name_deck(self, decks: Decks) -> CommandResult:
        if self.name is None:
            return Form("What is this deck called?", self, (Field("name", "text", "Name"),), "Learn it")
        decks.learn(self.name)
        return f"“{decks.name}” is learned, and in use."


LEARN = Action("Learn this deck…", LearnDeck(), name="learn")
CHOOSE = Action("Decks…", ChooseDeck(), name="decks")
