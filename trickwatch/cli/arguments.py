"""The command line's grammar."""

import argparse
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NoReturn

from companion import home
from scorekeeper import Hearts, InputError, Rules
from scorekeeper.games import FORMATS
from scorekeeper.lines import names
from scorekeeper.options import assignment
from scorekeeper.presets import find_rules


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def _version() -> str:
    try:
        return version("trickwatch")
    except PackageNotFoundError:
        return "(not installed)"


def _add_game(command: argparse.ArgumentParser, required: bool) -> None:
    command.add_argument(
        "--players", required=required, metavar="A,B,C,D", help="clockwise from the bottom of the picture"
    )
    command.add_argument("--rules", metavar="PRESET|FILE", help="standard, omnibus, family, or your own")
    command.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE", help="change one house rule")
    command.add_argument("--json", action="store_true", help="print the report as JSON")
    if required:
        command.add_argument("--first", metavar="NAME", help="who makes the first lead")
        command.add_argument("--save", action="store_true", help="with --json, store the game too")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="trickwatch",
        description="Keeps score for card games played with real cards. With no command, opens the window.",
    )
    top.add_argument("--version", action="version", version=f"trickwatch {_version()}")
    top.set_defaults(run="window.window")
    commands = top.add_subparsers(metavar="COMMAND")

    def add(name: str, module: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(run=f"{module}.{name}")
        return command

    demo = add("demo", "watch", "score a bundled clip of one deal with a revoke")
    demo.add_argument("--json", action="store_true", help="print the report as JSON, with no window")

    watch = add("watch", "watch", "follow a game of Hearts")
    watch.add_argument("source", help="a camera number or name, a video file, or an http or rtsp address")
    _add_game(watch, True)
    watch.add_argument("--area", metavar="X0,Y0,X1,Y1", help="the playing area, in pixels or as shares of the picture")
    watch.add_argument("--record", type=Path, metavar="FILE", help="keep a video of the playing area")

    review = add("review", "review", "score one deal from photographs")
    review.add_argument("photos", nargs="+", type=Path, metavar="PHOTO|DIR")
    _add_game(review, True)
    review.add_argument("--layout", choices=("seats", "row", "piles"), default="seats", type=str.lower)

    score = add("score", "score", "score a game written in the notation")
    score.add_argument("file", type=Path)
    _add_game(score, False)

    read = add("read", "read", "name the cards in pictures")
    read.add_argument("images", nargs="+", metavar="IMAGE")
    read.add_argument("--json", action="store_true")
    read.add_argument("--annotate", type=Path, metavar="DIR", help="write copies with the cards marked")

    games = add("games", "games", "list, export and delete stored games")
    games.add_argument("action", nargs="?", choices=("list", "export", "delete"), default="list")
    games.add_argument("id", nargs="?", type=int, help="a game's number in the list")
    games.add_argument("--format", choices=FORMATS, type=str.lower, help="else by the file's name, or notation")
    games.add_argument("--output", "-o", type=Path, metavar="FILE", help="else standard output")
    games.add_argument("--json", action="store_true", help="list, or export, as JSON")

    add("bench", "bench", "measure speed on this machine")
    return top


def players_of(options: argparse.Namespace) -> list[str] | None:
    if options.players is None:
        return None
    if not (players := names(options.players)) or ",," in options.players.replace(" ", ""):
        raise InputError("--players leaves a name empty; write them like Ann,Ben,Cat,Dan")
    return players


def settings_of(options: argparse.Namespace) -> dict[str, str]:
    return dict(map(assignment, options.set))


def game_of(options: argparse.Namespace) -> Hearts:
    rules = find_rules(Rules, options.rules or "standard", home.presets())
    return Hearts(players_of(options) or (), rules.with_options(settings_of(options)))
