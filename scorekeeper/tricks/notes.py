"""Reads the lines of a deal that are not tricks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.ledger import LARGEST_SCORE
from scorekeeper.lines import Line, items, on, pairs, unquote
from scorekeeper.options import whole, words
from scorekeeper.players import listed, match, tidy
from scorekeeper.tricks.findings import VERDICTS, Infraction, Kind
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import Play, Ruling, Watch
from scorekeeper.tricks.referee import if_trusted

OPENING = ("dealer", "first", "pass")
BARE = ("claim", "misdeal", "passed", "unfinished", "checked", "exact", "unconfirmed")
# Each in the order in which they take effect.
BEFORE_PLAY = (*OPENING, "cards", "turned", "trump", "out", "maker", "bids", "plays")
AFTER_PLAY = (
    *("kitty", "clock", "claim", "points", "taken", *VERDICTS, "moon"),
    *("written", "remark", "unsure", "checked", "misdeal", "passed", "unfinished", "unconfirmed"),
)
_FIGURE = r"[+-]?\d+|\?|nil|blind-nil"
_PLAY = re.compile(r"(?:(.*?)\s+)??(\S+)(\s+back)?(\s+gathered)?")


def read_play(word: str) -> Play:
    card = None if word == "?" else Card.parse(word.removesuffix("?"))
    return Play(card, source="file", doubted=bool(card) and word.endswith("?"))


def _matching(found: Sequence[Infraction], player: str, details: Sequence[str]) -> list[Infraction]:
    """A player's faults, of the kind and in the trick that the details of a ruling name."""
    matching = [each for each in found if each.player == player and each.status != "corrected"]
    for detail in (detail.lower() for detail in details):
        if detail in get_args(Kind):
            matching = [each for each in matching if each.kind == detail]
        else:
            trick = whole(detail.removeprefix("trick"), 1, 26)
            matching = [each for each in matching if each.trick == trick]
    return matching


@dataclass(frozen=True)
class Notes:
    game: TrickGame
    deal: int
    lines: Sequence[Line]
    player: Callable[[str], str]  # from a name as it is written

    @property
    def exact(self) -> bool:
        """Whether the deal is to be taken as it stands, even where its lines disagree."""
        return any(line.keyword == "exact" for line in self.lines)

    def _set(self, checked: Callable[[], None], **marks: Any) -> None:
        self.game.mark(self.deal, **marks) if self.exact else checked()

    def _plays(self, text: str) -> None:
        """Read `Ann 2C, 3C?, Ben 4C back, ? gathered`."""
        plays = list(self.game.find_deal(self.deal).plays)
        for item in items(text):
            parts = _PLAY.fullmatch(item)
            assert parts
            player = self.player(parts[1]) if parts[1] else None
            plays.append(replace(read_play(parts[2]), player=player, withdrawn=bool(parts[3]), gathered=bool(parts[4])))
        self.game.restore_plays(plays, self.deal)

    def apply(self, keywords: Sequence[str]) -> None:
        for keyword in keywords:
            if keyword == VERDICTS[0]:
                self._rulings([line for line in self.lines if line.keyword in VERDICTS])
            for line in (line for line in self.lines if line.keyword == keyword and keyword not in VERDICTS):
                with on(line):
                    (self._before if keyword in BEFORE_PLAY else self._after)(keyword, line.value)

    def _before(self, keyword: str, value: str) -> None:
        game, deal = self.game, self.deal
        match keyword:
            case "dealer":
                game.set_opening(dealer=self.player(value), deal=deal)
            case "first":
                game.set_opening(first=self.player(value), deal=deal)
            case "pass":
                game.set_opening(passing=value, deal=deal)
            case "cards":
                each = whole(value, 1, 26)
                self._set(lambda: game.set_cards(each, deal), cards=each)
            case "plays":
                self._plays(value)
            case "turned":
                game.mark(deal, turned=Card.parse(value))
            case "trump":
                game.set_trump(value, deal)
            case "out":
                game.mark(deal, absent=self.player(value))
            case "maker":
                name = value if match(unquote(value), game.players) else re.sub(r"(?i)[\s,;]+\(?alone\)?$", "", value)
                game.set_maker(self.player(name), deal, alone=name != value)
            case "bids":
                bids = self._figures(re.sub(r"(?i)\bblind[\s-]*nil\b", "blind-nil", value), "bids", everyone=True)
                for player in (player for player in bids if bids[player] != "?"):
                    if self.exact and bids[player].isdecimal():
                        game.mark(deal, bids=(*game.find_deal(deal).marks.bids, (player, whole(bids[player], 0, 26))))
                    else:
                        game.bid(player, bids[player], deal)

    def _after(self, keyword: str, value: str) -> None:
        game, deal = self.game, self.deal
        match keyword:
            case "kitty":
                self._set(lambda: game.show_kitty(words(value), deal), kitty=tuple(map(Card.parse, words(value))))
            case "clock":
                game.mark(deal, time=float(whole(value, 0, LARGEST_SCORE)))
            case "claim":
                claimer, played_out = self.player(value) if value else None, game.find_deal(deal).complete
                self._set(lambda: None if played_out else game.claim(claimer, deal), claimed=True, claimer=claimer)
            case "points":
                taker = next((self.player(line.value) for line in self.lines if line.keyword == "bonus"), None)
                game.enter_points(self._numbers(value, "points"), deal, bonus_taker=taker)
            case "taken":
                taken = self._numbers(value, "tricks")
                counts = tuple(min(max(taken.get(player, 0), 0), 26) for player in game.players)
                self._set(lambda: game.enter_tricks(taken, deal), taken=counts)
            case "moon":
                game.choose_moon(value, deal)
            case "written":
                written = self._numbers(value, "points")
                self._set(lambda: game.write_points(written, deal), written=tuple(written.items()))
            case "remark":
                game.remark(unquote(value), deal)
            case "unsure":
                game.mark(deal, caveats=(*game.find_deal(deal).marks.caveats, tidy(unquote(value))))
            case "checked":
                game.mark(deal, checked=True)
            case "misdeal":
                game.misdeal(deal)
            case "passed":
                self._set(lambda: game.pass_out(deal), void=True, passed=True)
            case "unfinished":
                game.end_deal()
            case "unconfirmed":  # so its claim is nobody's word either
                game.mark(deal, watch=Watch(improbable=True), guessed=game.find_deal(deal).claimer is not None)

    def _figures(self, text: str, what: str, everyone: bool = False) -> dict[str, str]:
        """Read `Ann 3, Ben 4`, or one figure for each seat in order."""
        players = self.game.players
        if all(re.fullmatch(_FIGURE, word, re.IGNORECASE) for word in words(text)):
            if len(words(text)) != len(players):
                raise InputError(f"give the {what} of {listed(players)}, in that order")
            return dict(zip(players, words(text), strict=True))
        given = [(self.player(name or value), value) for name, value in pairs(text)]
        if len(dict(given)) < len(given):
            raise InputError(f"a player is given {what} twice")
        if everyone and (silent := [player for player in players if player not in dict(given)]):
            raise InputError(f"the {what} leave out {listed(silent)}; write ? for one that is not known")
        return dict(given)

    def _numbers(self, text: str, what: str) -> dict[str, int]:
        return {player: whole(n, -LARGEST_SCORE, LARGEST_SCORE) for player, n in self._figures(text, what).items()}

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
            earlier = self.game.find_deal(self.deal).marks.rulings
            self.game.mark(self.deal, rulings=(*earlier, Ruling(each.kind, each.plays, "upheld", each.basis)))
