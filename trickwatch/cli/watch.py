"""`trickwatch watch` and `trickwatch demo`."""

import signal
import threading
from argparse import Namespace
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from companion import home
from companion.doctor import check_reader
from companion.feed import SourceSettings
from companion.following import Follower, Seen
from companion.headless import Keeper
from companion.open_game import OpenGame
from companion.saved_games import SavedGames
from scorekeeper import Hearts
from scorekeeper.tricks.game import TrickGame
from trickwatch.cli.arguments import game_of
from trickwatch.cli.output import complain, print_json
from trickwatch.cli.storing import exit_status, storage_warnings
from trickwatch.cli.window import show
from vision.reader import Reader
from vision.sources import Source
from vision.sources.cameras import open_source
from vision.sources.framing import Framing
from vision.sources.live import Live
from vision.sources.recorder import Recorder
from vision.tracker.observing.watcher import LOOK_EVERY

PHONE = "phone"  # the source that is a paired phone's camera


def _opened(settings: SourceSettings, wait: float | None) -> Source:
    source = open_source(settings.source, step=LOOK_EVERY, patient=wait is not None)
    if isinstance(source, Live):
        source.wait(wait)
    return source


def _take(keeper: Keeper, open_game: OpenGame, seen: Seen) -> None:
    """Put what the camera saw into the game, and the game into the store if it belongs there."""
    assert open_game.tracked
    with keeper.saved_games.surviving_failure(open_game):
        open_game.tracked.update(seen)
    if keeper.saved_games.save_changes(open_game):
        keeper.consider(open_game)


def _follow(game: TrickGame, settings: SourceSettings, save: bool = False, wait: float | None = None) -> int:
    """Follow a game with no phones, until the source ends or Ctrl-C."""
    stopping, open_game = threading.Event(), OpenGame(game)
    assert open_game.tracked
    with ExitStack() as stack:
        source = stack.enter_context(closing(_opened(settings, wait)))
        for name in (signal.SIGINT, signal.SIGTERM):
            earlier_handler = signal.signal(name, lambda *_: stopping.set())
            stack.callback(signal.signal, name, earlier_handler)
        if settings.recorder:
            stack.callback(settings.recorder.close)
        reader = Reader()
        check_reader(reader)
        saved_games = stack.enter_context(closing(SavedGames()))
        keeper = Keeper(saved_games, source.live, save)
        keeper.consider(open_game)
        follower = Follower(reader, partial(_take, keeper, open_game), pictures=save or source.live)
        follower.jokers = open_game.has_jokers
        said: set[str] = set()
        for frame in source.frames():
            if stopping.is_set():
                break
            if frame:
                frame = replace(frame, picture=settings.framing.cut(frame.picture))
                follower.see(frame)
                if settings.recorder:
                    settings.recorder.add(frame)
            warnings = storage_warnings(saved_games)
            if source.live:
                warnings.update(follower.advice)
                if source.problem:
                    warnings.add(source.problem)
                if trouble := open_game.tracked.trouble:
                    warnings.add(trouble.text)
            for warning in sorted(warnings - said):
                complain(warning)
            said = warnings
        follower.finish()
    status = exit_status(saved_games, open_game)
    print_json(open_game.tracked.report())
    return status


def _follow_and_report(
    game: TrickGame, settings: SourceSettings, phones: str | None, save: bool, wait: float | None
) -> int:
    if phones is None:
        return _follow(game, settings, save, wait)
    from trickwatch.cli.phones import follow_with_phones

    return follow_with_phones(game, settings, phones, save, wait)


def watch(options: Namespace) -> int:
    game, by_phone = game_of(options), options.source == PHONE
    if options.first:
        game.set_opening(first=options.first)
    framing = Framing.parse(options.area) if options.area is not None else Framing()
    recorder = Recorder(options.record) if options.record else None
    settings = SourceSettings(options.source, framing, recorder=recorder)
    phones = options.phones
    if by_phone and phones is None:
        phones = ""  # serve them, at the usual address
    if options.json:
        return _follow_and_report(game, settings, phones, options.save, options.wait)
    if not by_phone:  # a wrong source gets its line here, and no window; one that is only late is waited for there
        open_source(settings.source, patient=options.wait is not None).close()
    return show(lambda window: window.start(game, settings), phones)


def demo(options: Namespace) -> int:
    if options.json:
        settings = SourceSettings(str(home.DEMO_CLIP))
        return _follow_and_report(Hearts(home.DEMO_PLAYERS), settings, options.phones, save=False, wait=None)
    return show(lambda window: window.start_demo(), options.phones)
