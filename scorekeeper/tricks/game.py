"""A game of Hearts: all that a table can do to it, and all that it can be asked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.cards import Card, as_card
from scorekeeper.errors import InputError
from scorekeeper.hearts.rules import DIRECTIONS, MOST_PLAYERS, Rules, pack_for
from scorekeeper.hearts.scoring import haul_for
from scorekeeper.options import choice
from scorekeeper.players import find_player, left_of, listed, match, seat_names
from scorekeeper.tricks.book import Book
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import VERDICTS, Infraction
from scorekeeper.tricks.records import DealRecord, Drop, Ending, Play, RuleChange, Ruling, Seating
from scorekeeper.tricks.standing import Standing
from scorekeeper.tricks.terms import Terms


class TrickGame(Book):
    """Plays and deals are referred to by id. Where `deal` is left out, it is the one in progress.

    A method that raises has changed nothing. One that returns is one step for `undo`.
    """

    def __init__(self, players: Iterable[str], rules: Rules | None = None) -> None:
        seated, rules = seat_names(players, MOST_PLAYERS), rules or Rules()
        pack_for(rules, len(seated))
        super().__init__(seated, rules, Standing(seated, rules, dict.fromkeys(seated, 0)))

    @property
    def players(self) -> tuple[str, ...]:
        return self._after().players

    @property
    def rules(self) -> Rules:
        return self._after().rules

    @property
    def totals(self) -> dict[str, int]:
        """Over the complete deals that count. Those who left keep their last total."""
        return dict(self._after().totals)

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over."""
        return self._after().winners

    @property
    def dealer(self) -> str | None:
        """Of the deal in progress, or else the next. None until it has been set or can be told."""
        return self._after().dealer

    @property
    def passing(self) -> str:
        deal = self._open_deal()
        return deal.passing if deal else self._after().passing

    @property
    def clock(self) -> float:
        """The latest time recorded, in seconds of play."""
        return self._after().clock

    @property
    def deal(self) -> Deal | None:
        """The latest deal, finished or not."""
        return self._after().deal

    @property
    def deals(self) -> tuple[Deal, ...]:
        found = (after.deal for entry, after in self._timeline() if isinstance(entry, DealRecord))
        return tuple(deal for deal in found if deal and deal._started)

    @property
    def open_deal(self) -> Deal | None:
        """The latest deal, unless it is finished."""
        return self._open_deal()

    @property
    def current_deal(self) -> Deal:
        """The open deal; or else the next as it would begin, whose id is 0."""
        deal = self._open_deal() or self._evaluate(DealRecord(0), self._after()).deal
        assert deal
        return deal

    @property
    def terms(self) -> Terms:
        """Of the current deal."""
        return self.current_deal.terms

    def find_deal(self, deal: int) -> Deal:
        return self._deal(deal)

    def begin_deal(self, *, fresh: bool = False) -> Deal:
        """The open deal, which is begun if there is none. With `fresh`, one that has started is refused."""
        with self.step("new deal"):
            if fresh:
                self._between_deals()
            return self._chosen(None)

    def mark(self, deal: int, **changes: Any) -> None:
        """For a camera: set a deal's `watch`, its `pins`, or the claim that it saw."""
        with self.step("card seen"):
            self._mark(self._deal(deal), **changes)

    def adopt(self, deal: Deal) -> dict[int, int]:
        """Make a deal of another game the next of this one, rulings and all. Returns each play's new id."""
        if set(deal.players) != set(self.players):
            raise InputError(f"this deal is between {listed(deal.players)}, who are not that game's players")
        if deal.players not in [self.players[n:] + self.players[:n] for n in range(len(self.players))]:
            raise InputError("the players sit in another order in that game")
        with self.step("reviewed deal"):
            id, marks = self.begin_deal(fresh=True).id, deal.marks
            new = self.set_plays([replace(play, id=0) for play in deal.plays], id)
            ids = dict(zip((play.id for play in deal.plays), new, strict=True))
            rulings = tuple(
                replace(r, plays=tuple(ids[p] for p in r.plays), basis=tuple((ids[p], c, who) for p, c, who in r.basis))
                for r in marks.rulings
                if all(p in ids for p, *_ in r.basis)
            )
            self._mark(self._deal(id), rulings=rulings, claimed=marks.claimed, claimer=marks.claimer, moon=marks.moon)
            if marks.entered is not None:
                points = dict(zip(deal.players, marks.entered, strict=True))
                self.enter_points(points, id, bonus_taker=marks.bonus_taker)
            return ids

    def play(self, card: Card | str | None, player: str | None = None, *, time: float = 0.0) -> int:
        """Record the next card, or None for one that was not seen. Returns the play's id."""
        with self.step(f"play {card or 'a card'}"):
            deal = self._chosen(None)
            plays, at = list(deal.plays), len(deal.plays)
            player = player and find_player(player, deal.players)
            if deal.tricks and not (trick := deal.tricks[-1]).winner:
                if any(turn.player == player for turn in trick.order):
                    raise InputError(f"{player} has already played to this trick")
                for back in trick.withdrawn:  # the new card takes the old one's place in the order
                    if trick.order and back.player == (player or deal.turn):
                        at, player = plays.index(back) + 1, back.player
            plays.insert(at, Play(None if card is None else as_card(card), player, time=time))
            return self._rewrite(deal, plays)[at]

    def set_plays(self, plays: Sequence[Play], deal: int | None = None) -> list[int]:
        """Replace all the plays of a deal. Those whose id it does not hold are new. Returns the ids."""
        with self.step("plays"):
            return self._rewrite(self._chosen(deal), plays)

    def correct(self, play: int, card: Card | str | None) -> None:
        """Say what a card really was. Another play recorded as that card becomes unknown."""
        deal, at = self._holding(play)
        right = None if card is None else as_card(card)
        plays = list(deal.plays)
        for other, each in enumerate(plays):
            if right and each.card == right and not (each.withdrawn or plays[at].withdrawn):
                plays[other] = replace(each, card=None, confirmed=False)
        plays[at] = replace(plays[at], card=right, doubted=False, asked=False, confirmed=True)
        with self.step("correction"):
            self._rewrite(deal, plays)

    def move(self, play: int, player: str) -> None:
        """Say who really played a card. Whoever had that seat in the trick gets the other one."""
        deal, at = self._holding(play)
        player, plays = find_player(player, deal.players), list(deal.plays)
        seats = {play: player}
        for trick in deal.tricks:
            turns = {turn.id: turn.player for turn in trick.order}
            follows = all(turn.play and not turn.play.player for turn in trick.order[1:])
            # A lead that the rest merely follow takes them round the table with it.
            if play in turns and not (follows and trick.order[0].id == play):
                seats = {id: turns[play] if name == player else name for id, name in turns.items()} | seats
        plays = [replace(each, player=seats.get(each.id, each.player)) for each in plays]
        plays[at] = replace(plays[at], confirmed=True)
        with self.step("change of seat"):
            self._rewrite(deal, plays)

    def insert(self, card: Card | str | None, before: int, player: str | None = None) -> int:
        """Add a play that was missed, ahead of another. Returns its id."""
        deal, at = self._holding(before)
        new = Play(None if card is None else as_card(card), player, time=deal.plays[at].time)
        with self.step("inserted play"):
            return self._rewrite(deal, [*deal.plays[:at], new, *deal.plays[at:]])[at]

    def fill(self, deal: int, trick: int, player: str, card: Card | str) -> int:
        """Supply a card that is missing from a trick that was gathered without it. Returns its id."""
        chosen = self._deal(deal)
        player, plays = find_player(player, chosen.players), list(chosen.plays)
        turns = chosen.tricks[trick - 1].turns if 0 < trick <= len(chosen.tricks) else ()
        place = next((n for n, turn in enumerate(turns) if turn.player == player and not turn.play), None)
        if place is None:
            raise InputError(f"no card of {player}'s is missing from trick {trick}")
        seats = {turn.id: turn.player for turn in turns}
        held = [at for at, play in enumerate(plays) if play.id in seats]
        at = next((at for at in held if plays[at].id in {turn.id for turn in turns[place:]}), held[-1] + 1)
        gathered = at > held[-1] and plays[held[-1]].gathered
        for n in held:
            plays[n] = replace(plays[n], player=seats[plays[n].id], gathered=plays[n].gathered and not gathered)
        plays.insert(at, Play(as_card(card), player, time=plays[held[0]].time, confirmed=True, gathered=gathered))
        with self.step("inserted play"):
            return self._rewrite(chosen, plays)[at]

    def remove(self, play: int) -> None:
        """Strike out a play that never happened. Later cards move up, but not past a gather."""
        deal, at = self._holding(play)
        plays = list(deal.plays)
        if plays.pop(at).gathered:
            earlier = [n for n, each in enumerate(plays[:at]) if not each.withdrawn]
            if earlier:
                plays[earlier[-1]] = replace(plays[earlier[-1]], gathered=True)
        with self.step("removed play"):
            self._rewrite(deal, plays)

    def take_back(self, play: int) -> None:
        """The card went back to its player's hand before the trick was complete."""
        deal, at = self._holding(play)
        seats = {turn.id: turn.player for turn in deal.tricks[-1].order}
        gathered = any(each.gathered for each in deal.plays if each.id in seats)
        if play not in seats or gathered or deal._record.marks.raised is not None:
            raise InputError("that trick is complete, so the card cannot be taken back")
        plays = [replace(each, player=seats.get(each.id, each.player)) for each in deal.plays]
        plays[at] = replace(plays[at], withdrawn=True)
        with self.step("take-back"):
            self._rewrite(deal, plays)

    def gather(self) -> None:
        """The trick was picked up. Any card missing from it is unknown."""
        deal = self.deal
        if not (deal and deal.tricks and deal.tricks[-1].order):
            raise InputError("there is no trick to gather")
        last = deal.tricks[-1].order[-1].id
        with self.step("gather"):
            self._rewrite(deal, [replace(p, gathered=True) if p.id == last else p for p in deal.plays])

    def claim(self, player: str | None, deal: int | None = None) -> None:
        """Give every unplayed card to a player; or to nobody, once none of them scores."""
        with self.step("claim"):
            chosen = self._chosen(deal)
            taken = {card for trick in chosen.tricks if trick.winner for card in trick.cards}
            left = set(chosen._pack.values) - taken - set(chosen._record.marks.kitty)
            if len(chosen.tricks) == chosen._pack.each and chosen.tricks[-1].winner:
                raise InputError("every card has been played, so there is nothing to claim")
            if player is None and left:
                raise InputError(f"say who takes the rest: {listed(sorted(left))} would still score")
            self._mark(chosen, claimed=True, guessed=False, claimer=player and find_player(player, chosen.players))

    def show_kitty(self, cards: Iterable[Card | str], deal: int | None = None) -> None:
        """Name cards that were not dealt, where a claim or an unknown card leaves them open."""
        with self.step("kitty"):
            chosen, named = self._chosen(deal), tuple(sorted(set(map(as_card, cards))))
            if len(named) > chosen._pack.unplayed:
                raise InputError(f"{chosen._pack.unplayed} cards go undealt, not {len(named)}")
            played = {play.card for play in chosen.plays if not play.withdrawn}
            if wrong := [card for card in named if card in played or card not in chosen._pack.cards]:
                raise InputError(f"{wrong[0]} was played, or is not in this deck")
            self._mark(chosen, kitty=named)

    def enter_points(
        self,
        points: Mapping[str, int],
        deal: int | None = None,
        *,
        bonus_taker: str | None = None,
        time: float = 0.0,
    ) -> None:
        """Score a deal from the points that each player took; a player left out took none."""
        with self.step("points"):
            chosen = self._chosen(deal)
            given = {find_player(name, chosen.players): value for name, value in points.items()}
            taken = {player: given.get(player, 0) for player in chosen.players}
            taker = bonus_taker and find_player(bonus_taker, chosen.players)
            haul_for(taken, chosen.rules, chosen._pack, taker)
            time = max(time, chosen._record.marks.time)
            self._mark(chosen, entered=tuple(taken.values()), bonus_taker=taker, time=time, void=False)

    def misdeal(self, deal: int | None = None) -> None:
        """Void a deal: no points, same dealer, same pass."""
        with self.step("misdeal"):
            self._mark(self._chosen(deal), void=True)

    def choose_moon(self, way: str, deal: int) -> None:
        """The shooter's choice: "others" go up, or the "shooter" goes down."""
        chosen = self._deal(deal)
        if not chosen.shooter or chosen.rules.moon != "choice":
            raise InputError("there is no moon to choose in this deal")
        with self.step("moon"):
            self._mark(chosen, moon=choice("", "others", "shooter").parse(way))

    def rule(self, infraction: Infraction, verdict: str) -> None:
        """Uphold, waive or dismiss a finding. The ruling lapses if a card or seat in it changes."""
        deal, _ = self._holding(infraction.plays[0])
        verdict = choice("", *VERDICTS).parse(verdict)
        now = next((x for x in deal.infractions if replace(x, status=infraction.status) == infraction), None)
        if now is None:
            raise InputError("the cards have changed since that was found; look at it again")
        if now.player is None:
            raise InputError("nobody can be ruled on until a later card shows who revoked")
        if now.status in ("corrected", "late"):
            raise InputError(f"that needs no ruling: it was {now.status.replace('late', 'found late')}")
        marks, ruling = deal._record.marks, Ruling(now.kind, now.plays, verdict, now._basis)
        kept = [old for old in marks.rulings if (old.kind, old.plays) != (ruling.kind, ruling.plays)]
        with self.step("ruling"):
            self._mark(deal, rulings=(*kept, ruling))

    def set_opening(
        self,
        *,
        dealer: str | None = None,
        first: str | None = None,
        passing: str | None = None,
        deal: int | None = None,
    ) -> None:
        """Set by hand who deals, who leads first or which way cards pass. Rotation goes on from it."""
        with self.step("opening"):
            chosen = self._chosen(deal)
            names = {"dealer": dealer, "first": first}
            changes = {role: find_player(name, chosen.players) for role, name in names.items() if name}
            if passing:
                changes["passing"] = choice("", *DIRECTIONS).parse(passing)
            self._mark(chosen, **changes)
            if first and chosen.tricks:  # everyone was taken for their neighbour, so all move round
                seats = chosen.players
                by = seats.index(changes["first"]) - seats.index(chosen.tricks[0].leader)
                turned = [replace(p, player=p.player and left_of(p.player, seats, by)) for p in chosen.plays]
                self._rewrite(self._deal(chosen.id), turned)

    def end_deal(self) -> None:
        """Score the latest deal as it stands. Until it is complete, it adds nothing to the totals."""
        with self.step("end of deal"):
            self._close()

    def remove_deal(self, deal: int) -> None:
        with self.step("removed deal"):
            self._record(Drop(self._deal(deal).id))

    def reseat(self, players: Iterable[str], scores: Mapping[str, int | str] | None = None) -> None:
        """Change who sits where, between deals.

        `scores` gives a newcomer an agreed total, or the name of the player whose total they take
        over. One who simply takes a leaver's seat takes their total too.
        """
        before, totals = self.players, self.totals
        seated = tuple(match(name, totals) or name for name in seat_names(players, MOST_PLAYERS))
        pack_for(self.rules, len(seated))
        given = {find_player(name, seated): score for name, score in (scores or {}).items()}
        for seat, name in enumerate(seated):
            if name not in totals and name not in given:
                if len(seated) != len(before) or before[seat] in seated:
                    raise InputError(f"agree on a score for {name} to join with")
                given[name] = before[seat]
        agreed = tuple((name, n) for name, n in given.items() if isinstance(n, int))
        heirs = tuple((name, find_player(n, list(totals))) for name, n in given.items() if isinstance(n, str))
        with self.step("seats"):
            self._between_deals()
            self._record(Seating(self._new_id(), seated, agreed, heirs))

    def change_rules(self, rules: Rules) -> None:
        """From the next deal on. Earlier deals keep the rules that they were played under."""
        pack_for(rules, len(self.players))
        with self.step("rules"):
            self._between_deals()
            self._record(RuleChange(self._new_id(), rules))

    def end(self) -> None:
        """End the game as it stands. A deal in progress does not count."""
        with self.step("end of game"):
            self._close()
            self._record(Ending(self._new_id()))

    def _between_deals(self) -> None:
        deal = self._open_deal()
        if deal and deal._started:
            raise InputError("finish the deal first, or call it a misdeal")
        self._close()
