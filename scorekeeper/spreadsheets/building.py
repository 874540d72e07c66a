"""Makes a game of a table: which game it is, under which rules, and whether it is over."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scorekeeper.entered import Points
from scorekeeper.errors import InputError
from scorekeeper.exchange import IncomingGame
from scorekeeper.games import KINDS, find_kind
from scorekeeper.header import DEFAULT_GAME, Header, Overrides
from scorekeeper.ledger import Game
from scorekeeper.lines import Line, names
from scorekeeper.options import HouseRules
from scorekeeper.pad.game import Pad
from scorekeeper.pad.rules import PadRules
from scorekeeper.pad.teams import members
from scorekeeper.phase10.game import Phase10
from scorekeeper.players import counted, listed
from scorekeeper.readings import AmbiguousError
from scorekeeper.spreadsheets.entering import EndsEarlyError, enter, first_players, is_unsure
from scorekeeper.spreadsheets.points import IsDeal, added_up, as_points, is_mostly_deals
from scorekeeper.spreadsheets.tables import Is, ScoreTable
from scorekeeper.spreadsheets.writing import NO_WINNER
from scorekeeper.tricks.game import TrickGame

_TELLING_FIGURES = 4  # with so many different ones, two games are not alike by chance


def _is_named(name: str, texts: str) -> bool:
    pattern = r"[\s-]?".join(map(re.escape, re.split(r"[\s-]", name)))
    return re.search(rf"\b{pattern}\b", texts, re.IGNORECASE) is not None


def _named_game(table: ScoreTable, overrides: Overrides) -> tuple[str | None, str | None]:
    """The kind of game that the table is said to be of, if any, and the preset of the pad that its title names."""
    texts = "\n".join([*table.titles, table.sheet_name])
    presets = [name for name in PadRules.PRESETS if name != "standard" and _is_named(name, texts)]
    preset = max(presets, key=len, default=None)
    if overrides.game:
        return find_kind(overrides.game), preset
    with suppress(InputError):
        return find_kind(table.details.get("Game", "")), preset
    if table.is_first_release and any(row.label.startswith("Hand") for row in table.rows):
        return Phase10.kind, None
    named = [kind for kind, each in KINDS.items() if _is_named(each.title, texts)]
    if len(named) == 1:
        return named[0], preset
    return (Pad.kind if preset else None), preset


def _rules(kind: str, preset: str | None, table: ScoreTable, overrides: Overrides) -> HouseRules:
    lines = []
    if table.own and table.details.get("Game") == kind:
        lines = [Line(1, key, table.details[key]) for key in ("Rules", "Set") if key in table.details]
    elif preset and kind == Pad.kind:
        lines = [Line(1, "rules", preset)]
    return Header(lines, overrides, kind).rules(KINDS[kind].rules)


def _deal_check(kind: str, rules: HouseRules, table: ScoreTable) -> IsDeal | None:
    """How to tell a deal's points, in a game whose cards have a fixed worth."""

    @lru_cache(maxsize=1024)
    def fits(figures: tuple[tuple[str, Points], ...]) -> bool:
        players = [player for player, _ in figures] if table.is_first_release else table.players
        with suppress(InputError):
            trial: Any = KINDS[kind].start(players, rules)
            trial.enter_points(dict(figures))
            return True
        return False

    with suppress(InputError):
        game = KINDS[kind].start(table.players, rules)
        if isinstance(game, TrickGame) and game.terms.values and not table.whole_game:
            return lambda figures: fits(tuple(figures.items()))
    return None


def _with_partners_opposite(table: ScoreTable, kind: str, rules: HouseRules) -> ScoreTable:
    """A sheet has a column for each side, as "Ann & Cat", or has partners next to each other."""
    sides = [members(name) for name in table.players]
    if table.own or not KINDS[kind].tricks:
        return table
    if [len(side) for side in sides] == [2, 2]:
        columns = {side[seat]: name for seat in (0, 1) for name, side in zip(table.players, sides, strict=True)}
    elif len(table.players) == 4:
        first, second, third, fourth = table.players
        pairs = [(first, second), (third, fourth)]
        if any(row.figures.get(one) != row.figures.get(other) for row in table.rows for one, other in pairs):
            return table
        columns = {name: name for name in (first, third, second, fourth)}
    else:
        return table
    with suppress(InputError):
        game: Any = KINDS[kind].start(list(columns), rules)
        if len(game.terms.side_of(game.players[0])) == 2:
            rows = [
                replace(row, figures={p: row.figures[name] for p, name in columns.items() if name in row.figures})
                for row in table.rows
            ]
            return replace(table, players=tuple(columns), rows=tuple(rows))
    return table


def _stated_winners(table: ScoreTable) -> list[str] | None:
    """Who won, by a sheet that Trickwatch wrote; nobody, for a game in play. Other sheets give None."""
    if not table.own:
        return None
    if not table.is_first_release:
        winners = table.details.get("Winners", NO_WINNER)
        return [] if winners == NO_WINNER else names(winners)
    outcome = re.match(r"(.*?) (?:wins|win|share the win)\.", table.rows[-1].remark)
    if not outcome:
        return []
    return [name for name in table.players if re.search(rf"(^|, | and ){re.escape(name)}(,| and |$)", outcome[1])]


def _without_early_end(rules: HouseRules, rounds: int) -> HouseRules:
    known = rules.described()
    endings = {"deals": str(rounds), "rounds": str(rounds), "floor": "none"}
    return rules.with_options({name: value for name, value in endings.items() if name in known})


def _entered(kind: str, rules: HouseRules, table: ScoreTable, overrides: Overrides, notes: list[str]) -> Game:
    in_play = _stated_winners(table) == [] or "unfinished" in overrides.readings
    game = KINDS[kind].start(first_players(table), rules)
    with suppress(EndsEarlyError):
        enter(game, table, overrides.readings)
        if not (in_play and game.winners):
            return game
    rounds = sum(row.kind is Is.ROUND for row in table.rows)
    if in_play:
        rounds += 1
    game = KINDS[kind].start(first_players(table), _without_early_end(rules, rounds))
    enter(game, table, overrides.readings)
    notes.append(f"It goes on past the end that its rules give, so it is a game of {counted(rounds, 'round')}.")
    return game


def _pad_rules(rules: HouseRules, table: ScoreTable, overrides: Overrides) -> HouseRules:
    """The pad's rules, with the way of winning that was chosen, or that the sheet's winners show."""
    for way in ("highest", "lowest"):
        if way in overrides.readings:
            return rules.with_options({"wins": way})
    if table.is_first_release and (winners := _stated_winners(table)):
        totals = added_up(table.rows, table.players)
        last = next((row for row in reversed(table.rows) if row.kind is Is.ROUND), table.rows[-1])
        if totals[winners[0]] < max(totals[player] for player in last.figures):
            return rules.with_options({"wins": "lowest"})
    return rules


def _game(kind: str, rules: HouseRules, table: ScoreTable, overrides: Overrides, notes: list[str]) -> Game:
    """The game; or where the table cannot be one of that kind, and nobody has said that it is, a game on the pad."""
    if kind != Pad.kind:
        try:
            return _entered(kind, rules, _with_partners_opposite(table, kind, rules), overrides, notes)
        except InputError as error:
            if overrides.game or isinstance(error, AmbiguousError):
                raise
            notes.append(f"It is kept on the score pad, since it is no game of {KINDS[kind].title}: {error}.")
        start: Any = KINDS[kind].start
        lowest_wins = start.variant.lowest_wins if KINDS[kind].tricks else True
        rules = PadRules().with_options({"wins": "lowest" if lowest_wins else "highest"})
    return _entered(Pad.kind, _pad_rules(rules, table, overrides), table, overrides, notes)


def _sentences(game: Game, table: ScoreTable) -> tuple[str, ...]:
    rounds = counted(sum(row.kind is Is.ROUND for row in table.rows), "round")
    line = "column" if table.turned else "row"
    when = f"played on {game.date}" if game.date else "with no date"
    sentences = [
        f"{KINDS[game.kind].title}, {when}, between {listed(game.totals)}.",
        f"It has {rounds}. Each {line} holds {'the totals so far' if table.running else 'the points of one'}.",
    ]
    if any(row.kind is Is.TOTALS and row.figures for row in table.rows):
        sentences.append("The sheet's own totals agree.")
    totals = ", ".join(f"{player} {total}" for player, total in game.totals.items())
    outcome = f"It is over, and won by {listed(game.winners)}." if game.winners else "It is still in play."
    return (*sentences, f"The totals are {totals}. {outcome}")


def _source(table: ScoreTable) -> str:
    figures: list[Mapping[str, float]] = [row.figures for row in table.rows if row.figures]
    return repr((table.sheet_name, table.titles, table.day, [sorted(each.items()) for each in figures]))


def _kind_and_points(written: ScoreTable, overrides: Overrides) -> tuple[str | None, HouseRules, ScoreTable]:
    """The kind of game, or None where nothing shows it; its rules; and the table as each round's points."""
    kind, preset = _named_game(written, overrides)
    if kind:
        rules = _rules(kind, preset, written, overrides)
        return kind, rules, as_points(written, overrides.readings, _deal_check(kind, rules, written))
    rules = _rules(DEFAULT_GAME, None, written, overrides)
    # With two players, cards stay undealt, and almost any small figures could be a deal.
    is_deal = _deal_check(DEFAULT_GAME, rules, written) if len(written.players) > 2 else None
    table = as_points(written, overrides.readings, is_deal)
    is_own_pad = table.own and any(row.label.startswith("Round") for row in table.rows)
    if overrides.rules or overrides.options or (is_deal and is_mostly_deals(table, is_deal) and not is_own_pad):
        return DEFAULT_GAME, rules, table
    return None, PadRules(), table


def build(written: ScoreTable, overrides: Overrides) -> IncomingGame:
    kind, rules, table = _kind_and_points(written, overrides)
    chosen, notes = overrides.readings, list(table.notes)
    game: Any = _game(kind or Pad.kind, rules, table, overrides, notes)
    stated = _stated_winners(table)
    way_is_chosen = isinstance(game, Pad) and not chosen.isdisjoint(("highest", "lowest"))
    is_record = stated is None and overrides.finished and "unfinished" not in chosen
    others = []
    if not game.winners and (stated or way_is_chosen or (is_record and kind)):
        game.end()
        others += [] if stated else ["unfinished"]
    if is_record and isinstance(game, Pad):
        others += [way for way in ("highest", "lowest") if not (game.winners and way == game.rules.wins)]
    if kind is None and not game.winners:
        notes.append("It names no game, so it is on the score pad, and has no winner until you say which total wins.")
    if stated and set(stated) != set(game.winners):
        notes.append(f"The sheet says that {listed(stated)} won, but by its points it is {listed(game.winners)}.")
    if unsure := [row.label for row in table.rows if is_unsure(table, row)]:
        notes.append(f"Not sure on the sheet: {listed(unsure)}.")
    if table.day:
        game.set_date(table.day)
    figures = {figure for row in table.rows if row.kind is Is.ROUND for figure in row.figures.values()}
    known_by_points = table.own or len(figures) >= _TELLING_FIGURES
    return IncomingGame(game, tuple(notes), _sentences(game, table), tuple(others), _source(written), known_by_points)
