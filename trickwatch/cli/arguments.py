"""The command line's grammar."""

import argparse
import glob
import math
import os
import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from companion import home
from scorekeeper import InputError
from scorekeeper.dates import read_date
from scorekeeper.errors import quoted
from scorekeeper.formats import WRITTEN
from scorekeeper.games import KINDS
from scorekeeper.lines import names
from scorekeeper.options import assignment
from scorekeeper.presets import find_rules
from scorekeeper.readings import READINGS
from scorekeeper.tricks.game import TrickGame

DECKS = ("standard", "phase10")
_GAMES_USAGE = {
    "list": "",
    "export": "export ID|all",
    "import": "import FILE...",
    "date": "date ID DATE",
    "merge": "merge OLD-NAME NEW-NAME",
    "standings": "",
    "delete": "delete ID",
    "restore": "",
}
_ADDRESS = re.compile(r".*:\d+|\d+(\.\d+){3}|localhost")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds")


def _kind(text: str) -> str:
    """Return a game's name, however it is spelt: Oh Hell, oh_hell, "Phase 10"."""
    kinds = {re.sub(r"[\W_]", "", kind): kind for kind in KINDS}
    return kinds.get(re.sub(r"[\W_]", "", text.lower()), text)


def _add_game(command: argparse.ArgumentParser, from_pictures: bool) -> None:
    command.add_argument("--game", choices=tuple(KINDS), type=_kind, help="the default is hearts")
    command.add_argument("--players", metavar="A,B,C,D", help="clockwise from the bottom of the picture")
    command.add_argument("--rules", metavar="PRESET|FILE", help="one of the game's presets, or your own")
    command.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE", help="change one house rule")
    command.add_argument("--json", action="store_true", help="print the report as JSON")
    if from_pictures:
        command.add_argument("--first", metavar="NAME", help="who makes the first lead")
        command.add_argument("--save", action="store_true", help="with --json, store a game from files too")


def _add_phones(command: argparse.ArgumentParser, default: str | None = argparse.SUPPRESS) -> None:
    """A command sets no default, so that the flag may also stand before its name."""
    purpose = "serve phones, and print their address"
    command.add_argument("--phones", nargs="?", const="", default=default, metavar="HOST:PORT", help=purpose)


def _date(text: str) -> date:
    try:
        return read_date(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _add_reading(command: argparse.ArgumentParser) -> None:
    purpose = "how to read a spreadsheet that is ambiguous; its message names the choices"
    command.add_argument("--reading", action="append", default=[], choices=READINGS, metavar="NAME", help=purpose)


def _add_games(games: argparse.ArgumentParser) -> None:
    games.add_argument("action", nargs="?", choices=_GAMES_USAGE, default="list")
    games.add_argument("which", nargs="*", metavar="WHAT", help="; ".join(filter(None, _GAMES_USAGE.values())))
    games.add_argument("--format", choices=WRITTEN, type=str.lower, help="else by the file's name, or notation")
    games.add_argument("--output", "-o", type=Path, metavar="FILE", help="else standard output; for standings, a page")
    games.add_argument("--json", action="store_true", help="print JSON")
    games.add_argument("--game", choices=tuple(KINDS), type=_kind, help="the kind to import, to list or to rank")
    games.add_argument("--from", dest="start", type=_date, metavar="DATE", help="the first day of the standings")
    games.add_argument("--to", dest="end", type=_date, metavar="DATE", help="their last day")
    games.add_argument("--players", metavar="A,B,C,D", help="to import: in place of the file's own")
    games.add_argument("--rules", metavar="PRESET|FILE", help="to import: one of the game's presets, or your own")
    games.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE", help="to import: one house rule")
    _add_reading(games)


def _game_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a game's number; see trickwatch games") from None


def _read_games_words(options: argparse.Namespace) -> None:
    """Give `games` its `files`, `id` and `day`. To export every game, `id` is None."""
    action, words = options.action, options.which
    if action == "import":
        if not words:
            raise InputError("say which file to import: trickwatch games import FILE")
        options.files = [Path(each) for each in _expanded(words)]
        return
    if action in ("export", "delete") and not words:
        raise InputError(f"say which game to {action}, by its number in trickwatch games")
    usage = _GAMES_USAGE[action] or action
    if len(words) != len(usage.split()) - 1:
        raise InputError(f"write it like this: trickwatch games {usage}")
    options.id = None
    if action in ("delete", "date") or (action == "export" and words[0].lower() != "all"):
        options.id = _game_number(words[0])
    if action == "date":
        options.day = read_date(words[1])


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="trickwatch",
        description="Keeps score for card games played with real cards. With no command, opens the window.",
    )
    top.add_argument("--version", action="version", version=f"trickwatch {home.version()}")
    _add_phones(top, None)
    top.set_defaults(run="window.window")
    commands = top.add_subparsers(metavar="COMMAND")

    def add(name: str, module: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(run=f"{module}.{name}", refuse=command.error)
        return command

    demo = add("demo", "watch", "score a bundled clip of one deal with a revoke")
    demo.add_argument("--json", action="store_true", help="print the report as JSON, with no window")
    _add_phones(demo)

    watch = add("watch", "watch", "follow a game of tricks")
    watch.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a camera's number or name, a stream's address, `phone`, or the video files of one recording",
    )
    _add_game(watch, True)
    watch.add_argument("--area", metavar="X0,Y0,X1,Y1", help="the playing area, in pixels or as shares of the picture")
    watch.add_argument("--record", type=Path, metavar="FILE", help="keep a video of the playing area")
    watch.add_argument("--wait", type=_seconds, metavar="SECONDS", help="keep trying a camera that is not there yet")
    _add_phones(watch)

    replay = add("replay", "replay", "run the tracker again on a saved problem report")
    replay.add_argument("report", type=Path, metavar="REPORT")
    shown = replay.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true", help="print the report as JSON")
    shown.add_argument("--why", action="store_true", help="show each deal's chance and its rival explanations")

    review = add("review", "review", "score one deal from photographs")
    review.add_argument("photos", nargs="+", metavar="PHOTO|DIR|ZIP")
    _add_game(review, True)
    review.add_argument("--layout", choices=("seats", "row", "piles", "hands"), default="seats", type=str.lower)

    score = add("score", "score", "score a game written in the notation or in a spreadsheet")
    score.add_argument("file", type=Path)
    _add_game(score, False)
    _add_reading(score)

    analyse = add("analyse", "analyse", "give each deal's verdict, its hands and the cards that cost tricks")
    analyse.add_argument("file", type=Path, help="whatever score reads")
    _add_game(analyse, False)

    read = add("read", "read", "name the cards in pictures")
    read.add_argument("images", nargs="+", metavar="IMAGE")
    read.add_argument("--deck", choices=DECKS, default=DECKS[0], type=str.lower)
    read.add_argument("--learned", metavar="NAME", help="a deck that was learned in the window")
    read.add_argument("--json", action="store_true")
    read.add_argument("--annotate", type=Path, metavar="DIR", help="write copies with the cards marked")

    _add_games(add("games", "games", "list, import, export and mend stored games, or show the standings"))

    doctor = add("doctor", "doctor", "check that this computer can do the job")
    doctor.add_argument("--json", action="store_true", help="print the checks as JSON")
    doctor.add_argument("--only-qt", action="store_true", help=argparse.SUPPRESS)

    add("bench", "bench", "measure speed on this machine")
    return top


def _expanded(patterns: Sequence[str]) -> list[str]:
    """Windows' shells leave `*.jpg` to the program. A bracket in a name is only a bracket."""
    found = []
    for pattern in patterns:
        matches = []
        if re.search(r"[*?]", pattern) and "://" not in pattern and not os.path.lexists(pattern):
            matches = sorted(glob.glob(pattern.replace("[", "[[]")), key=str.casefold)  # noqa: PTH207
        found += matches or [pattern]
    return found


def _with_bare_phones_flag(arguments: Sequence[str]) -> list[str]:
    """Keep `--phones` from taking a word that is no address, as in `--phones demo` and `watch --phones 0`."""
    words = []
    for word, following in pairwise([*arguments, ""]):
        if word == "--phones" and not _ADDRESS.fullmatch(following):
            word = "--phones="
        words.append(word)
    return words


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """`watch` gets `source`, a string or a tuple of several, and `games` gets `id` and `files`."""
    top = parser()
    options, rest = top.parse_known_args(_with_bare_phones_flag(arguments))
    if "which" in options and not any(word.startswith("-") for word in rest):
        options.which += rest  # argparse gives up on these words once a flag has come between them
    elif rest:
        top.error(f"unrecognized arguments: {' '.join(rest)}")
    if options.phones is not None and options.run not in ("window.window", "watch.demo", "watch.watch"):
        top.error("--phones goes with no command, demo or watch")
    if "layout" in options and options.layout == "hands":
        options.game = options.game or "bridge"
        options.players = options.players or "North,East,South,West"
    if ("sources" in options or "photos" in options) and options.players is None:
        options.refuse("the following arguments are required: --players")
    if "sources" in options:
        sources = _expanded(options.sources)
        options.source = sources[0] if len(sources) == 1 else tuple(sources)
    if "photos" in options:
        options.photos = [Path(each) for each in _expanded(options.photos)]
    if "images" in options:
        options.images = _expanded(options.images)
    if "which" in options:
        _read_games_words(options)
    return options


def players_of(options: argparse.Namespace) -> list[str] | None:
    if options.players is None:
        return None
    players = names(options.players)
    if not players or ",," in options.players.replace(" ", ""):
        raise InputError("--players leaves a name empty; write them like Ann,Ben,Cat,Dan")
    return players


def settings_of(options: argparse.Namespace) -> dict[str, str]:
    return dict(map(assignment, options.set))


def game_of(options: argparse.Namespace) -> TrickGame:
    """A new game for the commands that look at tricks."""
    name = options.game or "hearts"
    kind = KINDS[name]
    rules = find_rules(kind.rules, options.rules or "standard", home.presets(name))
    game = kind.start(players_of(options) or (), rules.with_options(settings_of(options)))
    if not isinstance(game, TrickGame):
        raise InputError(
            f"{kind.title} has no tricks to look at; keep its score in the window, or use trickwatch score"
        )
    return game
