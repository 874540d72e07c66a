"""Settles one dispute from two tricks: whether someone who did not follow in the first played that suit in the second.

It takes nothing from where the cards lie. A person answers only what the verdict hangs on, one question at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.analysis.verdict import Verdict, cannot_tell
from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError
from scorekeeper.players import find_player, listed
from scorekeeper.tricks.terms import Terms

EARLIER, LATER = 0, 1


@dataclass(frozen=True)
class ShownCard:
    """A card in a photograph of a trick."""

    id: int  # it stays when the card is named anew
    card: Card
    sure: bool = True


@dataclass(frozen=True)
class Asking:
    """What must be said next."""

    kind: Literal["order", "trump", "sat out", "lead", "name", "player", "later"]
    text: str
    trick: int | None = None  # EARLIER or LATER, whose photograph goes with it
    card: ShownCard | None = None  # of "name" and "player"
    player: str | None = None  # of "later"


@dataclass(frozen=True)
class Dispute:
    """Two tricks as they were read, and what has been said of them. Each answer gives a new one."""

    terms: Terms
    tricks: tuple[tuple[ShownCard, ...], tuple[ShownCard, ...]]
    ordered: bool = False  # a person has said that the first is the earlier
    one_sat_out: bool = False  # so that a trick is rightly a card short
    lead: int | None = None  # the id of the card that was led to the earlier trick
    discards: tuple[tuple[int, str], ...] = ()  # its cards of other suits, each with its player
    later: tuple[tuple[str, int], ...] = ()  # those players, each with their card in the later trick

    def shown(self, id: int) -> ShownCard:
        for each in (*self.tricks[EARLIER], *self.tricks[LATER]):
            if each.id == id:
                return each
        raise InputError("that card is no longer there")

    def with_earlier(self, trick: int) -> "Dispute":
        return Dispute(self.terms, (self.tricks[trick], self.tricks[1 - trick]), ordered=True)

    def with_trump(self, trump: Suit) -> "Dispute":
        return replace(self, terms=replace(self.terms, trump=trump, trumps=(trump,)))

    def with_one_sitting_out(self) -> "Dispute":
        return replace(self, one_sat_out=self.terms.may_sit_out)

    def with_lead(self, id: int) -> "Dispute":
        self._check_in(EARLIER, id)
        return replace(self, lead=id)

    def with_player(self, id: int, player: str) -> "Dispute":
        """Say who played a card to the earlier trick."""
        self._check_in(EARLIER, id)
        player = find_player(player, self.terms.players)
        others = tuple((card, name) for card, name in self.discards if card != id and name != player)
        return replace(self, discards=(*others, (id, player)))

    def with_later_card(self, player: str, id: int) -> "Dispute":
        self._check_in(LATER, id)
        others = tuple((name, card) for name, card in self.later if card != id and name != player)
        return replace(self, later=(*others, (find_player(player, self.terms.players), id)))

    def with_card(self, trick: int, id: int, card: Card | None) -> "Dispute":
        """Name a card anew, or with a new id put in one that was not read. None takes it out of the trick."""
        if card and card not in self.terms.cards:
            raise InputError(f"{card.symbol} is not in this game's pack")
        cards = {each.id: each for each in self.tricks[trick]}
        if card:
            cards[id] = ShownCard(id, card)
        else:
            cards.pop(id, None)
        tricks = list(self.tricks)
        tricks[trick] = tuple(cards.values())
        left = {each.id for shown in tricks for each in shown}
        return replace(
            self,
            tricks=(tricks[EARLIER], tricks[LATER]),
            lead=self.lead if self.lead in left else None,
            discards=tuple(each for each in self.discards if each[0] in left),
            later=tuple(each for each in self.later if each[1] in left),
        )

    def _check_in(self, trick: int, id: int) -> None:
        if self.shown(id) not in self.tricks[trick]:
            raise InputError("that card is of the other trick")

    def _suit(self, shown: ShownCard) -> Suit:
        return self.terms.suit_of(shown.card)

    def _not_following(self, lead: ShownCard) -> list[ShownCard]:
        return [each for each in self.tricks[EARLIER] if self._suit(each) != self._suit(lead)]

    def _trumps_matter(self) -> bool:
        cards = [each.card for trick in self.tricks for each in trick]
        return any(terms.suit_of(card) != card.suit for terms in self.terms.candidates() for card in cards)

    def _cards_short(self) -> int:
        """How many cards the earlier trick lacks."""
        expected = len(self.terms.playing)
        if self.one_sat_out:
            expected -= 1
        return expected - len(self.tricks[EARLIER])

    def _twice(self) -> list[Card]:
        cards = [each.card for trick in self.tricks for each in trick]
        return sorted({card for card in cards if cards.count(card) > 1})

    def _questions(self) -> Iterator[Asking]:
        if not self.ordered:
            yield Asking("order", "Was this the earlier of the two tricks?", EARLIER)
        for each in self.tricks[EARLIER]:
            if not each.sure:
                yield Asking("name", f"Is this {each.card.symbol}?", EARLIER, each)
        if not self.terms.trump_known and self._trumps_matter():
            yield Asking("trump", "What were trumps?")
        if self.terms.may_sit_out and not self.one_sat_out and self._cards_short() == 1:
            yield Asking("sat out", "This trick is a card short. Did a player sit the deal out?", EARLIER)
        if self.lead is None:
            yield Asking("lead", "Which card was led to the earlier trick?", EARLIER)
            return
        for discard in self._not_following(self.shown(self.lead)):
            player = dict(self.discards).get(discard.id)
            if player is None:
                yield Asking("player", f"Who played {discard.card.symbol}?", EARLIER, discard)
            elif player not in dict(self.later):
                yield Asking("later", f"Which card did {player} play to the later trick?", LATER, player=player)
            elif not (later := self.shown(dict(self.later)[player])).sure:
                yield Asking("name", f"Is this {later.card.symbol}?", LATER, later)

    @property
    def asking(self) -> Asking | None:
        """None once there is a verdict."""
        if self._twice() or not all(self.tricks):
            return None
        return next(self._questions(), None)

    @property
    def verdict(self) -> Verdict | None:
        """None while something must still be said."""
        if twice := self._twice():
            advice = "Photograph two tricks of one deal, or correct the card."
            return cannot_tell(f"{twice[0].symbol} is there twice", advice)
        if not all(self.tricks):
            return cannot_tell("no card can be read in one photograph", "Take it again, from nearer.")
        if self.asking or self.lead is None:
            return None
        return self._judged(self.shown(self.lead))

    def _judged(self, lead: ShownCard) -> Verdict:
        led = self._suit(lead)
        offenders, proofs, cleared = [], [], []
        for discard in self._not_following(lead):
            player = dict(self.discards)[discard.id]
            later = self.shown(dict(self.later)[player])
            played = f"{player} played {discard.card.symbol} on {lead.card.symbol}"
            if self._suit(later) == led:
                offenders.append(player)
                proofs.append(f"{played} but still held a {led.noun}: {later.card.symbol} came in the later trick.")
            else:
                cleared.append(f"{played}, and later {later.card.symbol}, which is no {led.noun}.")
        if offenders:
            return Verdict("revoke", f"{listed(offenders)} revoked in the earlier trick", " ".join(proofs))
        if self._cards_short() > 0:
            return cannot_tell("a card of the earlier trick was not read", "Add it, or photograph the trick again.")
        if cleared:
            reason = " ".join([*cleared, "The other tricks were not looked at."])
            return Verdict("no revoke", "No revoke shows in these two tricks", reason)
        return Verdict("no revoke", "No revoke: everyone followed suit in the earlier trick")
