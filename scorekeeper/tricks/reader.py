"""Reads the notation of a trick-taking game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.adjustment_lines import ADJUSTMENTS, read_adjustment
from scorekeeper.cards import Card, find_card
from scorekeeper.entered import LARGEST_SCORE
from scorekeeper.errors import InputError, quoted
from scorekeeper.header import Header
from scorekeeper.lines import Line, items, names, on, unquote
from scorekeeper.options import whole, words
from scorekeeper.players import find_player, left_of, listed, match
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.deal_lines import BARE, DealKeywords, DealLines, read_play
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import Play

_BARE = (*BARE, "uncounted", "end")
_BETWEEN = ("seats", "players", "rules", "set", *ADJUSTMENTS, "end")
_OF_A_TRICK = ("order", "back")
_DEAL = re.compile(r"deal[\s,;]*(\d+)?\.?", re.IGNORECASE)
_NUMBERED = re.compile(r"^(?:trick\s*\d+[.):]?|\d+[.)]|[-*•])\s+(?=\S)", re.IGNORECASE)


def keywords_of(kind: type[TrickGame]) -> tuple[str, ...]:
    """Every keyword in the notation of a game."""
    return ("deal", *DealKeywords(kind.variant).all, *_BARE, *_BETWEEN, *_OF_A_TRICK)


def _is_cards(text: str) -> bool:
    found = words(text)
    return bool(found) and all(word in "?-" or find_card(word.rstrip("?")) for word in found)


def _total_or_name(text: str) -> int | str:
    """What a newcomer joins with: a total, or the name of the player whose total they take over."""
    if re.fullmatch(r"-?\d+", text):
        return whole(text, -LARGEST_SCORE, LARGEST_SCORE)
    return unquote(text)


@dataclass
class _Trick:
    line: Line
    leader: str | None
    plays: list[Play | None]  # in turn from the leader; None where a player has yet to play
    notes: list[Line] = field(default_factory=list)


@dataclass
class _Block:
    """The lines of one deal."""

    line: Line
    tricks: list[_Trick] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)

    def has(self, keyword: str) -> bool:
        return any(note.keyword == keyword for note in self.notes)


class NotationReader:
    """Gathers the lines of each deal, and enters them in a game once the deal's last line has come."""

    def __init__(self, kind: type[TrickGame], header: Header) -> None:
        self._header = header
        self._of_deal = DealKeywords(kind.variant)
        self._keywords = keywords_of(kind)
        players, rules = header.players, header.rules(kind.variant.Rules)
        if line := header.players_line:
            with on(line):
                self.game = kind(players, rules)
        else:
            self.game = kind(players, rules)
        self._block: _Block | None = None
        self._last: _Block | None = None
        self._waiting: list[Line] = []  # openings, for the next deal
        self._changes: list[Line] = []  # of the rules

    def _player(self, name: str) -> str:
        return find_player(self._header.seated(unquote(name)), self.game.players)

    def _plain(self, line: Line) -> Line:
        """The line in its usual form: a bare keyword becomes a key, and a trick's number is dropped."""
        if line.key and match(line.key, self.game.players) and _is_cards(line.value):
            return replace(line, key=f'"{line.key}"') if line.keyword in self._keywords else line
        if _DEAL.fullmatch(line.key or line.value):
            return Line(line.number, "deal", line.value if line.key else "")
        if not line.key and line.value.lower() in _BARE:
            return Line(line.number, line.value, "")
        if re.fullmatch(r"(trick\s*)?\d+", line.keyword) and not match(line.key, self.game.players):
            name, _, cards = line.value.rpartition(":")
            return Line(line.number, name.strip(), cards)
        if line.key:
            return replace(line, key=_NUMBERED.sub("", line.key))
        return line if _is_cards(line.value) else replace(line, value=_NUMBERED.sub("", line.value))

    def read(self, line: Line) -> None:
        line = self._plain(line)
        if self._changes and line.keyword not in ("rules", "set"):
            self._change_rules()
        if line.keyword == "deal" or line.keyword in _BETWEEN:
            self.finish(last=line.keyword in ("end", *ADJUSTMENTS))
            self._between(line)
        elif line.keyword in self._of_deal.opening and not self._block:
            self._waiting.append(line)
        else:
            block = self._block = self._block or _Block(line)
            if line.keyword in _OF_A_TRICK:
                if not block.tricks:
                    raise InputError(f"{line.key} belongs under a trick")
                block.tricks[-1].notes.append(line)
            elif line.keyword in self._keywords:
                block.notes.append(line)
            else:
                block.tricks.append(self._trick(line))

    def take(self, lines: Sequence[Line]) -> None:
        """Read these lines, and enter any deal among them."""
        try:
            for line in lines:
                with on(line):
                    self.read(line)
            self.finish(last=True)
        finally:
            self._block, self._waiting = None, []

    def _between(self, line: Line) -> None:
        if line.keyword == "deal":
            self._block = _Block(line)
            if line.value and not line.value.isdecimal():
                name, _, cards = line.value.rpartition(":")
                self._block.tricks.append(self._trick(Line(line.number, name.strip(), cards)))
        elif line.keyword == "end":
            self.game.end()
        elif line.keyword in ADJUSTMENTS:
            read_adjustment(self.game, self._header, line)
        elif line.keyword in ("rules", "set"):
            self._changes.append(line)
        else:
            seats = [items(seat, "=") or [""] for seat in items(line.value)]
            scores: dict[str, int | str] = {}
            for name, *score in seats:
                if score:
                    scores[unquote(name)] = _total_or_name(score[0])
            self.game.reseat([self._header.seated(unquote(seat[0])) for seat in seats], scores)

    def _change_rules(self) -> None:
        changes, self._changes = self._changes, []
        with on(changes[0]):
            self.game.change_rules(self._header.amended(self.game.rules, changes))

    def _is_card(self, word: str) -> bool:
        """BJ and LJ are cards only where there are jokers. Anywhere else they may be a player."""
        card = find_card(word)
        if card and card.is_joker:
            return self.game.terms.has_jokers
        return _is_cards(word)

    def _trick(self, line: Line) -> _Trick:
        leader = self._player(line.key) if line.key else None
        cards = words(line.value)
        if not leader and cards and not self._is_card(cards[0]):
            leader = match(self._header.seated(cards[0]), self.game.players)
            if leader:
                cards = cards[1:]
        if not cards:
            raise InputError(f"no cards follow {quoted(line.key or line.value)}")
        plays = [None if word == "-" else read_play(word) for word in cards]
        return _Trick(line, leader, plays)

    def _plays(self, block: _Block, deal: Deal) -> list[Play]:
        seats, terms = len(deal.terms.playing), deal.terms
        plays: list[Play] = []
        seen: dict[Card, int] = {}
        for number, trick in enumerate(block.tricks, 1):
            with on(trick.line):
                count = sum(play is not None for play in trick.plays)
                if len(trick.plays) > seats or (count < seats and trick is not block.tricks[-1]):
                    raise InputError(f"this trick has {count} cards, but {seats} players play to it")
                if number > terms.each:
                    raise InputError(f"a deal has {terms.each} tricks; begin the next with a line: deal")
                for card in (play.card for play in trick.plays if play and play.card):
                    if card not in terms.cards:
                        raise InputError(terms.why_not_in_pack(card))
                    if card in seen:
                        raise InputError(f"{card} is played twice: it is also on line {seen[card]}")
                    seen[card] = trick.line.number
                if number == 1 and not (trick.leader or deal.turn):
                    example = f"{deal.players[0]}: {trick.line.value}"
                    raise InputError(f"name who makes the first lead, like this: {example}")
                plays += self._in_order(trick, terms.playing)
        return plays

    def _in_order(self, trick: _Trick, players: Sequence[str]) -> list[Play]:
        """A trick's plays as they were made, going by any `order` and `back` lines under it."""
        plays = [play for play in trick.plays if play]
        if not trick.notes and len(plays) == len(trick.plays):
            return [replace(plays[0], player=trick.leader), *plays[1:]]
        if trick.leader is None:
            raise InputError("name who leads this trick")
        find_player(trick.leader, players)
        around = [left_of(trick.leader, players, n) for n in range(len(trick.plays))]
        seated = {name: replace(p, player=name) for name, p in zip(around, trick.plays, strict=True) if p}
        plays, withdrawn = list(seated.values()), []
        for note in trick.notes:
            with on(note):
                if note.keyword == "order":
                    order = [self._player(name) for name in names(note.value)]
                    if sorted(order) != sorted(seated):
                        raise InputError(f"give the order of {listed(seated)}, each once")
                    plays = [seated[name] for name in order]
                else:
                    *name, card = items(note.value, r"\s,;") or [""]
                    back = replace(read_play(card), player=self._player(" ".join(name)), withdrawn=True)
                    withdrawn.append(back)
        own = [play for play in withdrawn if play.player == trick.leader]
        if own and plays and plays[0].player != trick.leader:  # a changed lead, which is its leader's by the free seat
            plays = [replace(play, player=None) if play.player == trick.leader else play for play in plays]
        return [*own, *plays[:1], *(play for play in withdrawn if play.player != trick.leader), *plays[1:]]

    def finish(self, last: bool) -> None:
        """Enter the deal whose lines have been gathered."""
        if self._changes and last:
            self._change_rules()
        block, self._block = self._block, None
        if block is None or not (block.tricks or block.notes):
            return
        game = self.game
        with on(block.line), game.step("deal"):
            if game.winners and not block.has("uncounted"):
                raise InputError(
                    f"this deal comes after the game's end, which {listed(game.winners)} won; "
                    "if the game went on, give a higher target with --set target=SCORE"
                )
            if (deal := game.open_deal) and deal.started:
                self._refuse_unfinished(self._last or block, deal)
            id = game.begin_deal(late=True).id
            notes = DealLines(game, id, self._waiting + block.notes, self._player)
            self._last = block
            self._waiting = []
            notes.apply(self._of_deal.before_play)
            if block.tricks:
                game.set_plays(self._plays(block, game.find_deal(id)), id)
            self._check_leaders(block, game.find_deal(id))
            notes.apply(self._of_deal.after_play)
            deal = game.find_deal(id)
            if deal.unplayed and not last:
                game.end_deal()
            elif deal.started and not (last or deal.finished):
                self._refuse_unfinished(block, deal)

    @staticmethod
    def _check_leaders(block: _Block, deal: Deal) -> None:
        for before, trick in zip(deal.tricks, block.tricks[1:], strict=False):
            if not before.settled and not trick.leader:
                raise InputError(
                    f"line {trick.line.number}: name who leads, since the cards that are certain "
                    f"do not show who took trick {before.number}"
                )

    @staticmethod
    def _refuse_unfinished(block: _Block, deal: Deal) -> None:
        if block.tricks and not deal.tricks[-1].winner:
            count, line = len(deal.tricks[-1].order), block.tricks[-1].line.number
            raise InputError(
                f"line {line}: this trick has {count} cards, but {len(deal.terms.playing)} players play to it"
            )
        raise InputError(
            f"this deal has {len(deal.tricks)} of its {deal.terms.each} tricks, and only the last deal "
            "may be unfinished; add the rest, or a line such as claim: NAME or misdeal"
        )


def read(kind: type[TrickGame], header: Header, lines: Sequence[Line]) -> TrickGame:
    reader = NotationReader(kind, header)
    # A `deal` with nothing under it, at the very end, begins nothing.
    while lines and not lines[-1].key and _DEAL.fullmatch(lines[-1].value):
        lines = lines[:-1]
    reader.take(lines)
    return reader.game
