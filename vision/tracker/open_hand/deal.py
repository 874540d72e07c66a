"""Shows the search a deal with an open hand as an ordinary deal, and holds its result against that hand."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from scorekeeper import Card, Play
from scorekeeper.tricks.terms import Terms
from vision.tracker.constraints import Added, Constraint, Constraints, Ended, FromOpenHand, TricksLeft
from vision.tracker.decide.followed import LONG_GAP
from vision.tracker.doubts import Doubt, OpenHandCard, OpenHandMiscounts, OpenHandNotSeen, OpenHandVanished
from vision.tracker.model.refound import joined
from vision.tracker.open_hand.columns import FEWEST, ON_ITS_WAY, find_spread, until
from vision.tracker.open_hand.hand import (
    CLEAR_ALONE,
    CLEAR_IN_A_COLUMN,
    HARDLY_MOVED,
    HIDDEN,
    SWEEP,
    OpenHand,
    twin,
)
from vision.tracker.records import Gap, Gather, Landing, Record
from vision.tracker.result import Key, Layout, Reason, Result

# Seconds.
BEFORE_THE_LEAD = 60.0  # in which cards are cut and dealt, and so no earlier deal is played
MISSED = 8.0  # out of sight, after which a card has left the hand and is not just under an arm
# Card diagonals.
ARM = (1.0, 1.5, 2.0, 2.5, 3.0)  # from a card, the places where its own player's arm would have shown


def _faint(landing: Landing, *cards: Card) -> Landing:
    """A landing that is any of these cards, and clearly none."""
    belief = sum(chance for _, chance in landing.cards)
    return replace(landing, cards=tuple((card, belief / len(cards)) for card in cards))


def _tricks(result: Result) -> list[list[tuple[Key, Play]]]:
    """The plays that stand, trick by trick."""
    tricks: list[list[tuple[Key, Play]]] = [[]]
    for key, play in result.plays:
        if play.withdrawn:
            continue
        if any(play.player == earlier.player for _, earlier in tricks[-1]) or any(x.gathered for _, x in tricks[-1]):
            tricks.append([])
        tricks[-1].append((key, play))
    return [trick for trick in tricks if trick]


class OpenHandDeal:
    """The first deal in some records. `records`, `constraints` and `final` are what the search is to be given."""

    def __init__(
        self,
        records: Sequence[Record],
        constraints: Sequence[Constraint],
        terms: Terms,
        now: float,
        layout: Layout,
        final: bool,
    ) -> None:
        self.records, self.constraints, self.final = list(records), list(constraints), final
        self._terms, self._now, self._layout = terms, now, layout
        self._given = Constraints.of(constraints, terms.players)
        ended = math.inf if self._given.ended is None else self._given.ended
        ordered = sorted((each for each in records if each.time <= ended), key=lambda each: (each.time, each.id))
        self._gaps = [each for each in ordered if isinstance(each, Gap)]
        self._gathers = [each for each in ordered if isinstance(each, Gather)]
        landings = [replace(each.at_its_best(), second_look=()) for each in ordered if isinstance(each, Landing)]
        self._landings = joined(landings, self._gaps, self._given.by_landing)
        self._reasons = {each.id: Reason.SEEN_AGAIN for each in ordered if isinstance(each, Landing)}
        self._sources: dict[int, bool] = {}  # by landing, whether it came from the open hand
        self._next_deal = math.inf  # when its first card landed
        self._thrown_in = False
        self._missed: list[Landing] = []
        self._placed: set[Key] = set()  # the trick and seat of each of those that has been given one
        self._hand: OpenHand | None = None
        if spread := find_spread(self._landings, terms.each):
            plays = {id for id, given in self._given.by_landing.items() if given.play}
            self._hand = OpenHand.followed(spread, terms.each, self._landings, self._gaps, plays)
            self._find_end(self._hand)
            self._rewrite(self._hand)

    # What the search is given

    def _find_end(self, hand: OpenHand) -> None:
        later = [each for each in self._landings if each.time > hand.gone]
        following = find_spread(later, self._terms.each)
        if following and len(following.cards) >= FEWEST:
            self._next_deal, self.final = following.begins, True
        away = self.final or hand.seconds_in_view(hand.gone, self._now) > MISSED
        self._thrown_in = away and len(hand.swept) > 1
        if self._thrown_in and self._given.ended is None:
            self.constraints.append(Ended(round(hand.gone + SWEEP, 2)))
            earlier = [until(card.rest) for card in hand.unplayed if card not in hand.swept]
            if len(hand.cards) == hand.size and all(hand.gone - left > MISSED for left in earlier):
                self.constraints.append(TricksLeft(len(hand.swept)))

    def _rewrite(self, hand: OpenHand) -> None:
        begins = hand.spread.begins
        kept = []
        for landing in self._landings:
            if landing.time >= self._next_deal:
                self._reasons[landing.id] = Reason.NEXT_DEAL
            elif landing.id in hand.resting:
                self._reasons[landing.id] = Reason.OPEN_HAND
            elif begins - BEFORE_THE_LEAD < landing.time < begins - SWEEP and landing.id not in self._given.by_landing:
                self._reasons[landing.id] = Reason.DEALING
            else:
                kept.append(landing)
        way = self._way(hand, [each for each in kept if each.time >= begins])
        clear = hand.clear
        landings = [self._beside_the_hand(each, hand, way, clear) for each in kept]
        self._missed = list(self._glimpses(hand))
        self.records = [*self._gaps, *self._gathers, *landings, *self._missed]
        self.constraints += [FromOpenHand(id, came) for id, came in self._sources.items()]

    def _way(self, hand: OpenHand, landings: Sequence[Landing]) -> complex:
        """The direction of the open hand's player from the middle of the play."""
        layout, middle = self._layout, self._layout.middle
        first = [each.at for each in landings if each.rested and each.cards[0][1] > CLEAR_ALONE][:8]
        if not layout.spread and len(first) >= len(self._terms.players):
            middle = complex(median(at.real for at in first), median(at.imag for at in first))
        way = hand.centre - middle
        return way / abs(way) if way else 1j

    def _beside_the_hand(self, landing: Landing, hand: OpenHand, way: complex, clear: set[Card]) -> Landing:
        """A landing with what the open hand tells of it: where it came from, and which card it is."""
        if landing.id in hand.moved_out:
            self._sources[landing.id] = True
            # Whoever's arm carried it, it came from the hand.
            landing = replace(landing, approach=tuple(landing.at + way * length for length in ARM))
            own = hand.cards[landing.card].first
            named_before = landing.card in clear and own.cards[0][1] > landing.cards[0][1]
            return replace(landing, cards=own.cards) if named_before else landing
        if not hand.spread.begins <= landing.time < hand.gone + SWEEP or landing.id in self._given.by_landing:
            return landing
        on_their_way = [card.rest.card for card in hand.unplayed if hand.just_left(card, landing.time)]
        lookalikes = [twin(landing.card), *(card for card, _ in landing.cards[1:2])]
        if missing := [card for card in on_their_way if card in lookalikes]:
            return _faint(landing, landing.card, missing[0]) if landing.cards[0][1] < CLEAR_IN_A_COLUMN else landing
        if card := hand.cards.get(landing.card):
            still_lies = card.rest.time < landing.time < until(card.rest)
            if still_lies and landing.card in clear:
                return self._as_another_card(landing, clear)
        elif len(clear) == hand.size:
            self._sources[landing.id] = False
        return landing

    @staticmethod
    def _as_another_card(landing: Landing, clear: set[Card]) -> Landing:
        """A landing that is read as a card which still lies in the hand is its next likeliest card, and in doubt."""
        others = [card for card, _ in landing.cards if card not in clear]
        return _faint(landing, others[0] if others else twin(landing.card), landing.card)

    def _glimpses(self, hand: OpenHand) -> Iterator[Landing]:
        """A glimpse of each card that left the hand and was not seen to land, which tells in what trick it went."""
        swept = hand.swept if self._thrown_in else []
        for card in hand.unplayed:
            left = card.rest.left
            if (
                left is not None
                and card not in swept
                and (self.final or hand.seconds_in_view(left, self._now) > MISSED)
            ):
                yield replace(card.rest, time=left, rested=False, approach=())

    def place_missed_cards(self, result: Result) -> bool:
        """Put each clear card that left the hand unseen into the trick that lacks one. Returns whether any was.

        A card that is played only a short way is taken for nudged, and then goes with its trick.
        """
        hand, tricks = self._hand, _tricks(result)
        if not (hand and self._missed and tricks and (leader := tricks[0][0][1].player)):
            return False
        holder, clear = self._terms.after(leader), hand.clear
        glimpses = {each.id for each in self._missed}
        spans = {}  # for each trick that lacks the open hand's card, when its other cards came and went
        for number, trick in enumerate(tricks, 1):
            seen = [each for each in self._landings if each.id in dict(trick) and each.id not in glimpses]
            lacks = all(key in glimpses or not isinstance(key, int) for key, play in trick if play.player == holder)
            told = (number, self._terms.players.index(holder)) in self._given.added
            if lacks and len(seen) > 1 and not told:
                spans[number] = seen[0].time - ON_ITS_WAY, max(map(until, seen)) + SWEEP
        named = {play.card for key, play in result.plays if isinstance(key, int) and key not in glimpses}
        for glimpse in sorted(self._missed, key=lambda each: each.time):
            lacking = next((number for number, (start, end) in spans.items() if start < glimpse.time < end), None)
            if lacking and glimpse.card in clear - named and glimpse.id not in self._given.by_landing:
                del spans[lacking]
                self.records.remove(glimpse)
                self.constraints.append(Added(lacking, holder, glimpse.card))
                self._placed.add((lacking, self._terms.players.index(holder)))
        return bool(self._placed)

    # What the search made of it

    def checked(self, result: Result) -> Result:
        """The search's result, with what the open hand adds to it and the doubts that it raises."""
        played = {key for key, _ in result.plays}
        reasons = {**self._reasons, **result.reasons}
        if self._hand:
            reasons |= dict.fromkeys(self._hand.resting, Reason.OPEN_HAND)
        result = replace(result, reasons={id: reason for id, reason in reasons.items() if id not in played})
        plays = [(key, play) for key, play in result.plays if not play.withdrawn]
        hand = self._hand
        if not plays or not (leader := plays[0][1].player):
            return result
        if hand is None or plays[0][1].time < hand.spread.begins - BEFORE_THE_LEAD:
            under_way = len(plays) > 2 * len(self._terms.players) or result.ends is not None or self.final
            return self._doubted(result, [OpenHandNotSeen()] if under_way else [])
        holder = self._terms.after(leader)
        result = self._with_end(result, hand)
        if doubts := list(self._doubts(hand, holder, plays)):
            return self._doubted(result, doubts)
        result = replace(
            result, plays=tuple((key, self._unless_unproved(key, play, hand, holder)) for key, play in result.plays)
        )
        known = self._known_cards(hand, [play for _, play in plays if play.player == holder])
        if not known or result.doubts:
            return result
        unplayed = set(known).difference(play.card for _, play in plays) if result.thrown_in else set()
        return replace(result, open_hand=(holder, known), laid=tuple(sorted({*result.laid, *unplayed})))

    def _doubted(self, result: Result, doubts: Sequence[Doubt]) -> Result:
        plays = tuple((key, play if self._is_told(key) else replace(play, doubted=True)) for key, play in result.plays)
        result = replace(result, plays=plays)
        for doubt in doubts:
            result = result.with_doubt(doubt)
        return result

    def _is_told(self, key: Key) -> bool:
        given = self._given.by_landing.get(key) if isinstance(key, int) else None
        return bool(given and given.named and given.seat is not None)

    def _with_end(self, result: Result, hand: OpenHand) -> Result:
        """A hand that is swept up ends the deal, but not for good until it has had time to be found again."""
        if self._given.ended is not None:
            return result
        if self._thrown_in:
            for_good = self.final or hand.seconds_in_view(hand.gone, self._now) > HIDDEN
            return replace(result, thrown_in=True, ends=result.ends if for_good else None)
        if hand.gone < math.inf and len(hand.swept) > 1:  # its last cards will soon tell how many tricks were left
            return replace(result, ends=None)
        if result.ends is None and self._next_deal < math.inf:
            return replace(result, ends=max(each.time for each in self._landings if each.time < self._next_deal))
        return result

    def _doubts(self, hand: OpenHand, holder: str, plays: Sequence[tuple[Key, Play]]) -> Iterator[Doubt]:
        for key, play in plays:
            came = self._sources.get(key) if isinstance(key, int) and key not in self._given.by_landing else None
            if play.card and came is not None and came != (play.player == holder):
                yield OpenHandCard(play.card, holder)
                return
        if self._thrown_in and self._given.ended is None and not self._given.added:
            yield from self._doubts_of_claim(hand, holder, plays)

    def _doubts_of_claim(self, hand: OpenHand, holder: str, plays: Sequence[tuple[Key, Play]]) -> Iterator[Doubt]:
        """The cards that were left in the open hand must be as many as the tricks that were not played."""
        clear = hand.clear
        own = [(key, play) for key, play in plays if play.player == holder]
        swept = sum(card.rest.card in clear for card in hand.swept)
        unread_and_played = sum(isinstance(key, int) and play.card not in clear for key, play in own)
        unread = max(hand.size - len(clear) - unread_and_played, 0)
        if not swept <= hand.size - len(own) <= swept + unread:
            yield OpenHandMiscounts(holder)
        elif self._may_have_gone_on(hand, plays):
            yield OpenHandVanished(holder)

    def _may_have_gone_on(self, hand: OpenHand, plays: Sequence[tuple[Key, Play]]) -> bool:
        """Whether the hand vanished in a gap, or only cards that had not been played came after it, one by one."""
        if hand.seconds_in_view(hand.gone, hand.gone + 2 * LONG_GAP) < LONG_GAP:
            return True
        after = (each for each in self._landings if 0 < each.time - hand.gone < HIDDEN and each.time < self._next_deal)
        clear = [each for each in after if each.rested and each.cards[0][1] > CLEAR_ALONE]
        moments = {round(each.time) for each in clear}
        played = {play.card for _, play in plays}
        return len(moments) > len(self._terms.players) and played.isdisjoint(each.card for each in clear)

    def _unless_unproved(self, key: Key, play: Play, hand: OpenHand, holder: str) -> Play:
        """A card that was not seen to land proves nothing.

        Nor, while it lies there, does one that may be part of the hand: it is close to it, or was not seen to leave it.
        """
        if key in self._placed or any(each.id == key for each in self._missed):
            return replace(play, doubted=True)
        if not isinstance(key, int) or self._is_told(key):
            return play
        hardly_moved = key in hand.moved_out and hand.moved_out[key] < HARDLY_MOVED
        not_seen_to_leave = key not in hand.moved_out and play.player == holder
        if hardly_moved or not_seen_to_leave:
            left = next(until(each) for each in self._landings if each.id == key)
            return replace(play, doubted=play.doubted or play.withdrawn or self._now < left + SWEEP)
        return play

    def _known_cards(self, hand: OpenHand, own: Sequence[Play]) -> tuple[Card, ...]:
        """The cards that were clearly read, but for any that has left the hand and is in no trick under its name."""
        played, clear = {play.card for play in own}, hand.clear
        all_accounted_for = played <= clear
        swept = hand.swept if self._thrown_in else []
        known = []
        for name in clear:
            card = hand.cards[name]
            hidden = all_accounted_for and hand.seconds_in_view(until(card.rest), self._now) < MISSED
            if name in played or card in swept or card.rest.left is None or (hidden and card.moved is None):
                known.append(name)
        return tuple(sorted(known))
