"""Lays a deal's plays out as tricks: who played each card, and who took them."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.cards import Card
from scorekeeper.players import left_of
from scorekeeper.tricks.records import Play
from scorekeeper.tricks.terms import Terms


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's part in a trick."""

    player: str
    card: Card | None
    play: Play | None  # None where no card was recorded
    sure: bool  # of both card and player; only then can it prove anything

    @property
    def id(self) -> int:
        return self.play.id if self.play else 0


@dataclass(frozen=True, slots=True)
class Trick:
    number: int
    turns: tuple[Turn, ...]  # from the leader, in the direction of play
    order: tuple[Turn, ...]  # those recorded, as they were played
    withdrawn: tuple[Play, ...]
    winner: str | None  # None until the trick is complete
    settled: bool  # False while an unknown card could change the winner

    @property
    def leader(self) -> str:
        return self.turns[0].player

    @property
    def cards(self) -> tuple[Card | None, ...]:
        return tuple(turn.card for turn in self.turns)


def split(plays: Sequence[Play], seats: int) -> list[list[Play]]:
    """The plays of each trick. A trick ends once every seat has played, or where it was gathered."""
    groups: list[list[Play]] = []
    room = 0
    for play in plays:
        if not room:
            groups.append([])
            room = seats
        groups[-1].append(play)
        if not play.withdrawn:
            room = 0 if play.gathered else room - 1
    return groups


def _implied_leader(live: list[Play], players: Sequence[str]) -> str | None:
    """Who led, going only by the plays that name their player."""
    named = [(place, play.player) for place, play in enumerate(live) if play.player]
    if not named:
        return None
    place, player = named[0]
    if place == 0:
        return player
    seats = (left_of(player, players, n - place) for n in range(len(players)))
    return next(seat for seat in seats if all(seat != other for _, other in named))


def _leader(group: list[Play], players: Sequence[str], due: str, known: bool, short: bool) -> str:
    """Who led a trick. `due` should have, which is `known` or a guess. A `short` trick lacks cards."""
    live = [play for play in group if not play.withdrawn]
    named = {play.player for play in live}
    if not live:
        return due
    if group[0].withdrawn and group[0].player == due and due not in named and live[0].player:
        return due  # the lead is being changed while the cards that followed it still lie there
    if live[0].player:
        return due if short and known and named.isdisjoint((due, None)) else live[0].player
    if known and due not in named:
        return due
    return _implied_leader(live, players) or due


def _seat(live: list[Play], around: list[str]) -> dict[str, Play]:
    """Each play's player, in order of play. One that names nobody takes the next free seat."""
    named = {play.player: play for play in reversed(live) if play.player}
    seated: dict[str, Play] = {}
    at = 0
    for play in live:
        if play.player and named[play.player] is play:
            at = around.index(play.player)
        else:
            while around[at] in seated or around[at] in named:
                at = (at + 1) % len(around)
        seated[around[at]] = play
    return seated


def _winner(turns: Sequence[Turn], next_leader: str | None, unseen: set[Card], terms: Terms) -> tuple[str, bool]:
    """Who took a trick, and whether that is settled whatever its doubted and unknown cards were."""
    known = [(turn.card, turn) for turn in turns if turn.card]
    if not known:
        return next_leader or turns[0].player, next_leader is not None
    led = terms.suit_of(known[0][0])
    top, best = max(known, key=lambda pair: terms.strength(pair[0], led))
    unsure = {turn.player for turn in turns if not turn.sure}
    if not unsure:
        return best.player, True
    # Whoever leads next took the trick, if the cards that are certain allow it.
    sure = [(terms.strength(card, led), turn.player) for card, turn in known if turn.sure]
    if next_leader and (not turns[0].sure or next_leader in unsure or next_leader == max(sure)[1]):
        return next_leader, True
    if not unseen:
        return best.player, True
    beatable = any(terms.strength(card, led) > terms.strength(top, led) for card in unseen)
    return best.player, turns[0].sure and best.sure and not beatable


def lay_out(plays: Sequence[Play], terms: Terms, first: str, closed: bool) -> tuple[Trick, ...]:
    """With `closed`, a last trick that is short has lost cards, and is not waiting for them."""
    players = terms.playing
    groups = split(plays, len(players))
    played = [play for play in plays if not play.withdrawn]
    missing = set(terms.cards).difference(play.card for play in played)
    ended = bool(played) and (closed or played[-1].gathered or len(played) == terms.each * len(players))
    # Where one card alone was not seen, it is the one that is left.
    last = missing.pop() if len(missing) == 1 and not terms.unplayed and ended else None
    unseen = missing | {play.card for play in played if play.card and play.doubted}
    tricks: list[Trick] = []
    due, known = first, True
    for number, group in enumerate(groups, 1):
        live = [play for play in group if not play.withdrawn]
        full = len(live) == len(players)
        done = full or (bool(live) and (live[-1].gathered or closed))
        at = players.index(_leader(group, players, due, known, done and not full))
        around = [*players[at:], *players[:at]]
        seated = _seat(live, around)
        known = known or any(play.player for play in live)
        reach = len(players) if done else max(map(around.index, seated), default=0) + 1
        turns = {}
        for player in around[:reach]:
            play = seated.get(player)
            card = play.card if play else None
            sure = bool(known and play and card and not play.doubted)
            if card is None and done:
                card = last
            turns[player] = Turn(player, card, play, sure)
        winner = None
        if done:
            after = groups[number] if number < len(groups) else []
            next_leader = _implied_leader([play for play in after if not play.withdrawn], players)
            winner, settled = _winner(list(turns.values()), next_leader, unseen, terms)
            due, known = winner, settled and (known or next_leader is not None)
        order = tuple(turns[player] for player in seated)
        withdrawn = tuple(play for play in group if play.withdrawn)
        tricks.append(Trick(number, tuple(turns.values()), order, withdrawn, winner, done and known))
    return tuple(tricks)
