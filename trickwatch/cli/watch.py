"""`trickwatch watch` and `trickwatch demo`."""

import signal
import threading
from argparse import Namespace
from contextlib import ExitStack, closing

from companion import home
from companion.feed import SourceSettings
from companion.following import Follower
from companion.scribe import Scribe
from scorekeeper import Hearts, report
from trickwatch.cli.arguments import game_of
from trickwatch.cli.output import complain, print_json
from trickwatch.cli.window import show
from vision.reader import Reader
from vision.sources import Frame, Source
from vision.sources.cameras import Live, open_source
from vision.sources.framing import Framing
from vision.sources.recorder import Recorder
from vision.tracker.watcher import LOOK_EVERY


def _opened(source_settings: SourceSettings) -> Source:
    source = open_source(source_settings.source, step=LOOK_EVERY)
    if isinstance(source, Live):
        source.wait()
    return source


def _follow(game: Hearts, source_settings: SourceSettings, save: bool) -> int:
    """Until the source ends, or Ctrl-C."""
    stopping = threading.Event()
    with ExitStack() as stack:
        source = stack.enter_context(closing(_opened(source_settings)))
        for name in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, name, signal.signal(name, lambda *_: stopping.set()))
        if source_settings.recorder:
            stack.callback(source_settings.recorder.close)
        follower, said = None, set[str]()
        for frame in source.frames():
            if stopping.is_set():
                break
            if frame:
                frame = Frame(source_settings.framing.cut(frame.picture), frame.time)
                if follower is None:
                    store = stack.enter_context(home.open_store()) if save else None
                    follower = Follower(Reader(), Scribe(game, store, store and store.add(game)).update, pictures=save)
                follower.see(frame)
                if source_settings.recorder:
                    source_settings.recorder.add(frame)
            if source.live and follower:
                now = {*filter(None, [source.problem]), *follower.advice}
                for warning in now - said:
                    complain(warning)
                said = now
        if follower:
            follower.finish()
    print_json(report(game))
    return 0


def watch(options: Namespace) -> int:
    game = game_of(options)
    if options.first:
        game.set_opening(first=options.first)
    framing = Framing.parse(options.area) if options.area is not None else Framing()
    source_settings = SourceSettings(
        options.source, framing, recorder=Recorder(options.record) if options.record else None
    )
    if options.json:
        return _follow(game, source_settings, options.save)
    _opened(source_settings).close()  # so that a wrong source gets its line here, and no window
    return show(lambda window: window.start(game, source_settings))


def demo(options: Namespace) -> int:
    if options.json:
        return _follow(Hearts(home.DEMO_PLAYERS), SourceSettings(str(home.DEMO_CLIP)), save=False)
    return show(lambda window: window.start_demo())
