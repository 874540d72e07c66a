"""Reads the lines of a deal that are not tricks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import get_args

from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.ledger import LARGEST_SCORE
from scorekeeper.lines import Line, items, on, pairs, unquote
from scorekeeper.options import whole, words
from scorekeeper.players import listed, match, tidy
from scorekeeper.tricks.findings import VERDICTS, Infraction, Kind
from scorekeeper.tricks.game import TrickGame

OPENING = ("dealer", "first", "pass")
BARE = ("claim", "misdeal", "passed", "unfinished", "checked")
# Each in the order in which they take effect.
BEFORE_PLAY = (*OPENING, "cards", "turned", "trump", "out", "maker", "bids")
AFTER_PLAY = (
    *("kitty", "clock", "claim", "points", "taken", *VERDICTS, "moon"),
    *("written", "remark", "unsure", "checked", "misdeal", "passed", "unfinished"),
)
_FIGURE = r"[+-]?\d+|\?|nil|blind-nil"


@dataclass(frozen=True)
class Notes:
    game: TrickGame
    deal: int
    lines: Sequence[Line]
    player: Callable[[str], str]  # from a name as it is written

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
                game.set_cards(whole(value, 1, 26), deal)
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
                    game.bid(player, bids[player], deal)

    def _after(self, keyword: str, value: str) -> None:
        game, deal = self.game, self.deal
        match keyword:
            case "kitty":
                game.show_kitty(words(value), deal)
            case "clock":
                game.mark(deal, time=float(whole(value, 0, LARGEST_SCORE)))
            case "claim":
                game.claim(self.player(value) if value else None, deal)
            case "points":
                taker = next((self.player(line.value) for line in self.lines if line.keyword == "bonus"), None)
                game.enter_points(self._numbers(value, "points"), deal, bonus_taker=taker)
            case "taken":
                game.enter_tricks(self._numbers(value, "tricks"), deal)
            case "moon":
                game.choose_moon(value, deal)
            case "written":
                game.write_points(self._numbers(value, "points"), deal)
            case "remark":
                game.remark(unquote(value), deal)
            case "unsure":
                game.mark(deal, caveats=(*game.find_deal(deal).marks.caveats, tidy(unquote(value))))
            case "checked":
                game.mark(deal, checked=True)
            case "misdeal":
                game.misdeal(deal)
            case "passed":
                game.pass_out(deal)
            case "unfinished":
                game.end_deal()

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
        found = [x for x in self.game.find_deal(self.deal).infractions if x.player and x.status != "corrected"]
        verdicts: dict[Infraction, str] = {}
        for line in lines:
            with on(line):
                name, *details = items(line.value) or [""]
                matching = [each for each in found if each.player == self.player(name)]
                for detail in (detail.lower() for detail in details):
                    if detail in get_args(Kind):
                        matching = [each for each in matching if each.kind == detail]
                    else:
                        trick = whole(detail.removeprefix("trick"), 1, 26)
                        matching = [each for each in matching if each.trick == trick]
                if not matching:
                    raise InputError(f"the cards prove no such fault by {self.player(name)}")
                verdicts |= dict.fromkeys(matching, line.keyword)
        for infraction, verdict in verdicts.items():
            self.game.rule(infraction, verdict)
