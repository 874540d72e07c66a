"""Commands that settle one dispute from two photographs."""

from dataclasses import dataclass, replace

from companion.actions import Action, CommandResult, Field, Form, Group
from companion.commands import Command, command
from companion.commands.review import ensure_review
from companion.reviewing.disputing import OpenDispute
from companion.workspace import Workspace
from scorekeeper import Card, InputError
from scorekeeper.analysis.dispute import EARLIER, LATER
from scorekeeper.cards import find_suit


@command
class SettleDispute(Command):
    """Take the review's photographs as the two tricks of a dispute, or as a whole deal again. It begins a review."""

    on: bool = True

    def carry_out(self, workspace: Workspace) -> CommandResult:
        return ensure_review(workspace).set_disputing(self.on)


@dataclass(frozen=True)
class DisputeAnswer(Command):
    """An answer in the open dispute. It defines `apply`."""

    revision: int  # of the dispute, as it stood when this was offered

    def apply(self, opened: OpenDispute) -> CommandResult:
        raise NotImplementedError

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review = workspace.reviews.photographs
        if not (review and review.dispute and review.dispute.revision == self.revision):
            raise InputError("that has been answered already")
        return self.apply(review.dispute)


def _check_trick(trick: int) -> None:
    if trick not in (EARLIER, LATER):
        raise InputError("a dispute has only two tricks")


@command
class SayEarlier(DisputeAnswer):
    trick: int  # of the two as they are listed, the one that was played first

    def apply(self, opened: OpenDispute) -> None:
        _check_trick(self.trick)
        opened.answer(opened.dispute.with_earlier(self.trick), swapped=self.trick == LATER)


@command
class SayTrumps(DisputeAnswer):
    suit: str

    def apply(self, opened: OpenDispute) -> None:
        suit = find_suit(self.suit)
        if suit is None:
            raise InputError("trumps are clubs, diamonds, hearts or spades")
        opened.answer(opened.dispute.with_trump(suit))


@command
class SayOneSatOut(DisputeAnswer):
    def apply(self, opened: OpenDispute) -> None:
        opened.answer(opened.dispute.with_one_sitting_out())


@command
class SayLead(DisputeAnswer):
    shown: int  # the card's id

    def apply(self, opened: OpenDispute) -> None:
        opened.answer(opened.dispute.with_lead(self.shown))


@command
class SayPlayer(DisputeAnswer):
    """Say who played a card, to either trick."""

    shown: int
    player: str

    def apply(self, opened: OpenDispute) -> None:
        dispute = opened.dispute
        if dispute.shown(self.shown) in dispute.tricks[EARLIER]:
            opened.answer(dispute.with_player(self.shown, self.player))
        else:
            opened.answer(dispute.with_later_card(self.player, self.shown))


@command
class NameShownCard(DisputeAnswer):
    """Name a card anew, or put in one that was not read. With no `card`, the reply is a form."""

    trick: int
    shown: int = 0  # the card's id; 0 for one that was not read
    card: str | None = None  # "" takes it out of the trick

    def apply(self, opened: OpenDispute) -> CommandResult:
        _check_trick(self.trick)
        dispute = opened.dispute
        if self.shown and dispute.shown(self.shown) not in dispute.tricks[self.trick]:
            raise InputError("that card is of the other trick")
        if self.card is None:
            return self._form(opened)
        card = Card.parse(self.card) if self.card else None
        opened.answer(dispute.with_card(self.trick, self.shown or opened.new_card_id(), card))
        return None

    def _form(self, opened: OpenDispute) -> Form:
        field = Field("card", "card", "Card", cards=tuple(sorted(opened.dispute.terms.cards)))
        form = Form("Which card was not read?", self, (field,), picture=opened.picture_id(self.trick))
        if not self.shown:
            return form
        out = Action("It is not of this trick", replace(self, card=""))
        title = f"Which card was read as {opened.dispute.shown(self.shown).card.symbol}?"
        return replace(form, title=title, groups=(Group("Or", (out,)),))


@command
class TakeBackAnswer(DisputeAnswer):
    def apply(self, opened: OpenDispute) -> None:
        opened.take_back()
