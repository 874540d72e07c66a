"""Reads the lines of a deal that are not tricks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from scorekeeper.cards import Card, find_card, suited_card
from scorekeeper.entered import LARGEST_SCORE
from scorekeeper.errors import InputError
from scorekeeper.lines import Line, items, on, unquote
from scorekeeper.options import whole, words
from scorekeeper.players import match, tidy
from scorekeeper.tricks.calls import CallLine, Stage, in_spoken_order
from scorekeeper.tricks.chance import SURE
from scorekeeper.tricks.figures import read_figures
from scorekeeper.tricks.findings import VERDICTS, Infraction, Kind
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import is_sure
from scorekeeper.tricks.records import Play, Ruling, Watch
from scorekeeper.tricks.referee import if_trusted
from scorekeeper.tricks.terms import MOST_TRICKS
from scorekeeper.tricks.variant import Variant

BARE = ("claim", "misdeal", "passed", "unplayed", "unfinished", "checked", "exact", "unconfirmed")
_BY_HAND = ("written", "remark", "unsure", "checked", "misdeal", "passed", "unplayed", "unfinished", "unconfirmed")
_PLAY = re.compile(r"(?:(.*?)\s+)??(\S+)(\s+back)?(\s+gathered)?")


def _call_names(variant: type[Variant[Any]], stage: Stage) -> list[str]:
    """The keywords of a game's calls, but for those that the notation of every game has."""
    return [call.name for call in in_spoken_order(variant.calls_at(stage)) if call.name not in ("dealer", "trump")]


class DealKeywords:
    """The keywords of a deal's lines in one game, each list in the order in which they take effect."""

    def __init__(self, variant: type[Variant[Any]]) -> None:
        self.opening = ("dealer", "first", *_call_names(variant, Stage.OPENING))
        calls = _call_names(variant, Stage.BEFORE_PLAY)
        self.before_play = (*self.opening, "cards", "turned", "trump", "out", *calls, "hand", "plays")
        late_calls = _call_names(variant, Stage.AFTER_PLAY)
        self.after_play = ("kitty", "clock", "claim", "points", "taken", *VERDICTS, *late_calls, *_BY_HAND, "chance")
        self.all = (*self.before_play, *self.after_play, *_call_names(variant, Stage.WITH_POINTS))


def read_play(word: str) -> Play:
    """Read `QS`, `QS?` for a card that is doubted, or `?` for one that is not known."""
    card = None if word == "?" else Card.parse(word.removesuffix("?"))
    return Play(card, source="file", doubted=bool(card) and word.endswith("?"))


def _matching(found: Sequence[Infraction], player: str, details: Sequence[str]) -> list[Infraction]:
    """A player's faults, of the kind and in the trick that the details of a ruling name."""
    matching = [each for each in found if each.player == player and each.status != "corrected"]
    for detail in (detail.lower() for detail in details):
        if detail in get_args(Kind):
            matching = [each for each in matching if each.kind == detail]
        else:
            trick = whole(detail.removeprefix("trick"), 1, MOST_TRICKS)
            matching = [each for each in matching if each.trick == trick]
    return matching


@dataclass(frozen=True)
class DealLines:
    """The lines of one deal that are not tricks, and the deal that they are applied to."""

    game: TrickGame
    deal: int
    lines: Sequence[Line]
    player: Callable[[str], str]  # from a name as it is written

    @property
    def exact(self) -> bool:
        """Whether the deal is to be taken as it stands, even where its lines disagree."""
        return any(line.keyword == "exact" for line in self.lines)

    def _set(self, checked: Callable[[], None], **details: Any) -> None:
        """Make a change with its checks. In an exact deal, set these details as they are instead."""
        if self.exact:
            self.game.mark(self.deal, **details)
        else:
            checked()

    def _plays(self, text: str) -> None:
        """Read `Ann 2C, 3C?, Ben 4C back, ? gathered`."""
        plays = list(self.game.find_deal(self.deal).plays)
        for item in items(text):
            parts = _PLAY.fullmatch(item)
            assert parts
            player = self.player(parts[1]) if parts[1] else None
            plays.append(replace(read_play(parts[2]), player=player, withdrawn=bool(parts[3]), gathered=bool(parts[4])))
        self.game.restore_plays(plays, self.deal)

    def _claim(self, text: str) -> None:
        """Read `Ann`, or `Ann 3` for three of the remaining tricks."""
        some = re.fullmatch(r"(.*[^\s,;])[\s,;]+(\d+)", text)
        tricks = None
        if some and self.game.variant.claims_some and not match(unquote(text), self.game.players):
            text, tricks = some[1], whole(some[2], 0, MOST_TRICKS)
        claimer = self.player(text) if text else None
        if self.exact:
            self.game.mark(self.deal, claimed=True, claimer=claimer, claimed_tricks=tricks)
        elif not self.game.find_deal(self.deal).complete:
            self.game.claim(claimer, self.deal, tricks=tricks)

    def _hand(self, text: str) -> None:
        """Read `Ann AS KS 4H`."""
        name = items(text, r"\s,;:")
        cards: list[str] = []
        while len(name) > 1 and find_card(name[-1]):
            cards.append(name.pop())
        if not cards:
            raise InputError("give a player and then their cards, like this: hand: Ann AS KS 4H")
        player = self.player(" ".join(name))
        if player in self.game.find_deal(self.deal).known_hands:
            raise InputError(f"{player}'s hand is given twice")
        self.game.show_hand(player, cards, self.deal)

    def apply(self, keywords: Sequence[str]) -> None:
        """Apply the lines that have these keywords, in the order of the keywords."""
        for keyword in keywords:
            if keyword == VERDICTS[0]:  # the rulings are read together, since a later one overrides an earlier
                self._rulings([line for line in self.lines if line.keyword in VERDICTS])
            if keyword in VERDICTS:
                continue
            for line in self.lines:
                if line.keyword == keyword:
                    with on(line):
                        self._apply(keyword, line.value)

    def _points(self, text: str) -> None:
        """Enter typed points, with any calls that go with them."""
        deal = self.game.find_deal(self.deal)
        calls: dict[str, str] = {}
        for call in self.game.variant.calls_at(Stage.WITH_POINTS):
            line = next((line for line in self.lines if line.keyword == call.name), None)
            if line:
                details = call.read(deal, CallLine(line.value, self.player, self.exact))
                calls |= call.chosen(replace(deal, _record=replace(deal.record, details=details)))
        self.game.enter_points(self._numbers(text, "points"), self.deal, calls=calls)

    def _chance(self, text: str) -> None:
        """Read `0.998`. One that falls short makes the deal unsure, though no other line says why."""
        if not re.fullmatch(r"0?\.\d+|[01]|1\.0+", text):
            raise InputError("give a chance from 0 to 1, like this: chance: 0.998")
        chance, deal = float(text), self.game.find_deal(self.deal)
        self.game.mark(self.deal, chance=chance)
        if chance < SURE and is_sure(deal) and not deal.details.checked:
            self.game.mark(self.deal, caveats=("The cards may have been misread.",))

    def _apply(self, keyword: str, value: str) -> None:
        game, deal = self.game, self.deal
        match keyword:
            case "dealer":
                game.set_opening(dealer=self.player(value), deal=deal)
            case "first":
                game.set_opening(first=self.player(value), deal=deal)
            case "cards":
                each = whole(value, 1, MOST_TRICKS)
                self._set(lambda: game.set_cards(each, deal), cards=each)
            case "plays":
                self._plays(value)
            case "turned":
                game.mark(deal, turned=suited_card(value))
            case "trump":
                game.set_trump(value, deal)
            case "out":
                game.mark(deal, absent=self.player(value))
            case "kitty":
                self._set(lambda: game.show_kitty(words(value), deal), kitty=tuple(map(Card.parse, words(value))))
            case "clock":
                game.mark(deal, time=float(whole(value, 0, LARGEST_SCORE)))
            case "claim":
                self._claim(value)
            case "hand":
                self._hand(value)
            case "unplayed":
                game.mark(deal, unplayed=True)
            case "points":
                self._points(value)
            case "taken":
                taken = self._numbers(value, "tricks")
                counts = tuple(min(max(taken.get(player, 0), 0), MOST_TRICKS) for player in game.players)
                self._set(lambda: game.enter_tricks(taken, deal), taken=counts)
            case "written":
                written = self._numbers(value, "points")
                self._set(lambda: game.write_points(written, deal), written=tuple(written.items()))
            case "remark":
                game.remark(unquote(value), deal)
            case "unsure":
                game.mark(deal, caveats=(*game.find_deal(deal).details.caveats, tidy(unquote(value))))
            case "checked":
                game.mark(deal, checked=True)
            case "chance":
                self._chance(value)
            case "misdeal":
                game.misdeal(deal)
            case "passed":
                self._set(lambda: game.pass_out(deal), void=True, passed=True)
            case "unfinished":
                game.end_deal()
            case "unconfirmed":  # so its claim is nobody's word either
                game.mark(deal, watch=Watch(improbable=True), guessed=game.find_deal(deal).claimer is not None)
            case _:
                game.read_call(keyword, CallLine(value, self.player, self.exact), deal)

    def _numbers(self, text: str, what: str) -> dict[str, int]:
        figures = read_figures(text, what, self.game.players, self.player)
        return {player: whole(figure, -LARGEST_SCORE, LARGEST_SCORE) for player, figure in figures.items()}

    def _rulings(self, lines: Sequence[Line]) -> None:
        deal = self.game.find_deal(self.deal)
        verdicts: dict[Infraction, str] = {}
        despite_doubts: list[Infraction] = []
        for line in lines:
            with on(line):
                name, *details = items(line.value) or [""]
                player = self.player(name)
                matching = _matching(deal.infractions, player, details)
                verdicts |= dict.fromkeys(matching, line.keyword)
                if not matching and self.exact and line.keyword == "upheld":  # before its cards came to be doubted
                    matching = _matching(if_trusted(deal).infractions, player, details)
                    despite_doubts += matching
                if not matching:
                    raise InputError(f"the cards prove no such fault by {player}")
        for infraction, verdict in verdicts.items():
            self.game.rule(infraction, verdict)
        for each in despite_doubts:
            earlier = self.game.find_deal(self.deal).details.rulings
            self.game.mark(self.deal, rulings=(*earlier, Ruling(each.kind, each.plays, "upheld", each.basis)))
