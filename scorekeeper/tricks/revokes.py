"""Finds revokes: by a later card, by counting, and those corrected in time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.cards import Suit
from scorekeeper.players import listed
from scorekeeper.tricks.counting import Void, contradiction
from scorekeeper.tricks.findings import Candidate, Infraction, Proof, basis_of, finding, show
from scorekeeper.tricks.layout import Trick, Turn
from scorekeeper.tricks.terms import Terms

TrickTurn = tuple[Trick, Turn]
OutOf = dict[str, tuple[Suit, ...]]


def _discard(trick: Trick, turn: Turn) -> str:
    return f"{turn.player} played {show(turn)} on {show(trick.turns[0])} in trick {trick.number}"


class _ShowOuts:
    """Follows a deal card by card, keeping each show-out until something proves it false."""

    def __init__(self, terms: Terms, tricks: int) -> None:
        self.suit_of = terms.suit_of
        self.hands = dict.fromkeys(terms.playing, max(terms.each, tricks))
        self.left = Counter(map(terms.suit_of, terms.cards))
        self.believed: dict[Void, list[TrickTurn]] = {}
        # Disproved by counting, and kept in case a card comes to show it more plainly.
        self.counted: dict[Void, list[tuple[TrickTurn, Infraction]]] = {}
        self.suspect_since: dict[Void, int] = {}
        self.proved: list[Infraction] = []

    def see(self, trick: Trick, turn: Turn) -> None:
        self.hands[turn.player] -= 1
        lead = trick.turns[0]
        if turn.sure and turn.card:
            suit = self.suit_of(turn.card)
            self.left[suit] -= 1
            self._disprove((turn.player, suit), (trick, turn))
            if lead.sure and lead.card and (led := self.suit_of(lead.card)) != suit:
                self.believed.setdefault((turn.player, led), []).append((trick, turn))
        while self.believed and (voids := contradiction(self.believed, self.hands, self.left)):
            for void in voids:
                self.suspect_since.setdefault(void, trick.number)
            if len(voids) > 1:
                break
            self._count_out(voids[0], trick.number)

    def _disprove(self, void: Void, later: TrickTurn) -> None:
        """A card of a suit proves each of its player's earlier show-outs in that suit to be a revoke."""
        since = self.suspect_since.pop(void, None)
        earlier = [(played, found.found) for played, found in self.counted.pop(void, [])]
        believed = [(show_out, since) for show_out in self.believed.pop(void, [])]
        for (trick, turn), found in [*earlier, *believed]:
            text = (
                f"{_discard(trick, turn)} but still held a {void[1].noun}: "
                f"{turn.player} played {show(later[1])} in trick {later[0].number}."
            )
            for card in (trick.turns[0].card, turn.card, later[1].card):
                if card and self.suit_of(card) != card.suit:
                    text += f" {card.symbol} counts as a {self.suit_of(card).noun}."
            self.proved.append(finding("revoke", trick, turn, text, later, found))

    def _count_out(self, void: Void, number: int) -> None:
        """Too few cards of other suits are left for a player to be out of this one."""
        player, suit = void
        others = self.left.total() - self.left[suit]
        for trick, turn in self.believed.pop(void):
            text = (
                f"{_discard(trick, turn)} but must hold a {suit.noun}: in trick {number}, {player} "
                f"had {self.hands[player]} left to play, and of all the unplayed cards "
                f"{f'only {others}' if others else 'none'} belonged to other suits."
            )
            found = finding("revoke", trick, turn, text, found=self.suspect_since[void])
            found = replace(found, proof=Proof("counting", number))
            self.counted.setdefault(void, []).append(((trick, turn), found))

    def _open(self, voids: list[Void], now: int) -> Infraction:
        """A finding that one of several show-outs was a revoke, with no way yet to tell which."""
        suspects = [show_out for void in voids for show_out in self.believed[void]]
        suspects.sort(key=lambda show_out: show_out[0].number)
        since = min(self.suspect_since.get(void, now) for void in voids)
        suits = listed(sorted({suit.noun + "s" for _, suit in voids}))
        text = (
            f"One of these was a revoke: {listed((_discard(trick, turn) for trick, turn in suspects), 'or')}. "
            f"Since trick {since}, too many {suits} are unplayed for all of them to be true."
        )
        candidates = tuple(Candidate(turn.player, trick.number, turn.card, turn.id) for trick, turn in suspects)
        basis = basis_of(*(turn for trick, discard in suspects for turn in (trick.turns[0], discard)))
        return Infraction("revoke", candidates, Proof("counting", since), text, since, basis)

    def findings(self, now: int) -> list[Infraction]:
        found = self.proved + [each for counted in self.counted.values() for _, each in counted]
        rest = list(self.believed)
        # A player is named only if their own show-outs are impossible, whatever the others hold.
        for player in self.hands:
            own = [void for void in rest if void[0] == player]
            if voids := contradiction(own, self.hands, self.left):
                found.append(self._open(voids, now))
                rest = [void for void in rest if void not in voids]
        if voids := contradiction(rest, self.hands, self.left):
            found.append(self._open(voids, now))
        return found


def _corrected(trick: Trick, terms: Terms) -> Iterator[Infraction]:
    lead, suit = trick.turns[0], terms.suit_of
    for play in trick.withdrawn:
        for turn in trick.turns[1:]:
            if not (turn.player == play.player and turn.sure and lead.sure and not play.doubted):
                continue
            if play.card and turn.card and lead.card and suit(lead.card) == suit(turn.card) != suit(play.card):
                first = Turn(turn.player, play.card, play, True)
                text = f"{_discard(trick, first)}, took it back in time and followed with {show(turn)}."
                yield replace(finding("revoke", trick, first, text, (trick, turn)), status="corrected")


def find_revokes(tricks: Sequence[Trick], terms: Terms) -> tuple[list[Infraction], OutOf]:
    """The revokes, and the suits that each player is still believed to be out of."""
    watch = _ShowOuts(terms, len(tricks))
    for trick in tricks:
        # Unknown cards leave their hands first, so that nothing is counted out of them.
        lost = [turn for turn in trick.turns if turn.play is None and trick.winner]
        for turn in (*lost, *sorted(trick.order, key=lambda turn: bool(turn.play and turn.play.card))):
            watch.see(trick, turn)
    found = watch.findings(len(tricks)) + [each for trick in tricks for each in _corrected(trick, terms)]
    out = {name: tuple(sorted(suit for who, suit in watch.believed if who == name)) for name in terms.players}
    return found, out
