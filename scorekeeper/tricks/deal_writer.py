"""Writes the lines of one deal."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from scorekeeper.cards import Card
from scorekeeper.lines import in_quotes
from scorekeeper.tricks.calls import Stage, in_spoken_order
from scorekeeper.tricks.chance import chance
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.questions import doubts, questions
from scorekeeper.tricks.records import Play
from scorekeeper.tricks.referee import if_confirmed


def _card(card: Card | None, sure: bool) -> str:
    if card is None:
        return "?"
    return str(card) if sure else f"{card}?"


@dataclass(frozen=True)
class DealWriter:
    name: Callable[[str], str]  # writes a player's name, in quotes where it needs them
    late: bool  # the deal came after the game's end
    exact: bool  # list the plays one by one, as they were recorded

    def lines(self, deal: Deal) -> Iterator[str]:
        if deal.awaits_confirmation:  # with all that it would come to, should it be confirmed after it is read back
            yield from self.lines(if_confirmed(deal))
            yield "unconfirmed"
            return
        yield ""
        yield f"deal {deal.number}"
        if self.late:
            yield "uncounted"
        if self.exact:
            yield "exact"
        yield from self._before_play(deal)
        if self.exact:
            yield from self._plays(deal)
        else:
            for trick in deal.tricks:
                yield from self._trick(trick)
        yield from self._after_play(deal)
        yield from self._by_hand(deal)
        if deal.unplayed and deal.details.unplayed:
            yield "unplayed"
        if deal.void:
            yield "passed" if deal.details.passed else "misdeal"
        elif deal.started and deal.finished and not deal.complete:
            yield "unfinished"

    def _calls(self, deal: Deal, stage: Stage) -> Iterator[str]:
        for call in in_spoken_order(deal.variant.calls_at(stage)):
            if text := call.write(deal, self.name):
                yield f"{call.name}: {text}"

    def _before_play(self, deal: Deal) -> Iterator[str]:
        details = deal.details
        if details.dealer:
            yield f"dealer: {self.name(details.dealer)}"
        if details.first:
            yield f"first: {self.name(details.first)}"
        yield from self._calls(deal, Stage.OPENING)
        if details.cards:
            yield f"cards: {details.cards}"
        if details.turned:
            yield f"turned: {details.turned}"
        if (details.trump or details.no_trump) and deal.variant.find_call("trump"):
            yield f"trump: {details.trump or 'none'}"
        if details.absent and deal.terms.may_sit_out:  # or else a call says who sits out
            yield f"out: {self.name(details.absent)}"
        yield from self._calls(deal, Stage.BEFORE_PLAY)
        for player, cards in details.hands:
            yield f"hand: {self.name(player)} {' '.join(map(str, reversed(cards)))}"

    def _trick(self, trick: Trick) -> Iterator[str]:
        cards = []
        for turn in trick.turns:
            if turn.play:
                cards.append(_card(turn.play.card, turn.sure))
            else:
                cards.append("?" if trick.winner else "-")
        yield f"{self.name(trick.leader)}: {' '.join(cards)}"
        if trick.order != tuple(turn for turn in trick.turns if turn.play):
            order = list(trick.order)
            for place, turn in enumerate(trick.turns):
                if trick.winner and not turn.play:
                    order.insert(place, turn)
            yield f"order: {', '.join(self.name(turn.player) for turn in order)}"
        for play in trick.withdrawn:
            yield f"back: {self.name(play.player or '')} {_card(play.card, not play.doubted)}"

    def _play(self, play: Play) -> str:
        words = [self.name(play.player)] if play.player else []
        words.append(_card(play.card, not play.doubted))
        if play.withdrawn:
            words.append("back")
        if play.gathered:
            words.append("gathered")
        return " ".join(words)

    def _plays(self, deal: Deal) -> Iterator[str]:
        ends_short_trick = None
        if deal.tricks:
            last = deal.tricks[-1]
            if last.winner and len(last.order) < len(last.turns):
                ends_short_trick = last.order[-1].id
        plays = []
        for play in deal.plays:
            plays.append(self._play(replace(play, gathered=True) if play.id == ends_short_trick else play))
        seats = len(deal.terms.playing)
        for start in range(0, len(plays), seats):
            yield f"plays: {', '.join(plays[start : start + seats])}"

    def _after_play(self, deal: Deal) -> Iterator[str]:
        details = deal.details
        if details.kitty:
            yield f"kitty: {' '.join(map(str, details.kitty))}"
        if details.claimer and details.claimed_tricks is not None:
            yield f"claim: {self.name(details.claimer)} {details.claimed_tricks}"
        elif details.claimed:
            yield f"claim: {self.name(details.claimer)}" if details.claimer else "claim"
        if details.entered is not None:
            yield f"points: {' '.join(map(str, details.entered))}"
        yield from self._calls(deal, Stage.WITH_POINTS)
        # A ruling that names no trick covers all the player's, so the more exact ones come after it.
        for found in sorted(deal.infractions, key=lambda each: each.trick is not None):
            if found.player and found.status != "corrected":
                where = f", trick {found.trick}" if found.trick else ""
                yield f"{found.status}: {self.name(found.player)}, {found.kind}{where}"
        yield from self._calls(deal, Stage.AFTER_PLAY)
        if getattr(deal.rules, "minutes", None) and deal.clock:
            yield f"clock: {int(deal.clock)}"

    def _figures(self, figures: Iterable[tuple[str, int]]) -> str:
        return ", ".join(f"{self.name(player)} {figure}" for player, figure in figures)

    def _by_hand(self, deal: Deal) -> Iterator[str]:
        details = deal.details
        result = deal.variant.find_call(deal.variant.result_call or "")
        if details.taken is not None and not (result and result.write(deal, self.name)):
            yield f"taken: {self._figures(deal.taken.items())}"
        written = dict(details.written)
        if deal.scored:  # it keeps the points that it was scored with, even where totals from paper now give others
            for player, points in deal.points.items():
                if points != deal.outcome.points[player]:
                    written[player] = points
        if written:
            yield f"written: {self._figures(written.items())}"
        if details.remark:
            yield f"remark: {in_quotes(details.remark)}"
        if details.checked:
            yield "checked"
        # What the camera doubted is not in the cards, and a deal must not become sure by being written down.
        asked = [each.text for each in questions(deal) if each.kind in ("card", "claim")]
        for text in (*doubts(deal), *asked):
            yield f"unsure: {in_quotes(text)}"
        if (weighed := chance(deal)) is not None:
            yield f"chance: {weighed:g}"
