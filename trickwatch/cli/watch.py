"""`trickwatch watch` and `trickwatch demo`."""

import signal
import threading
from argparse import Namespace
from contextlib import ExitStack, closing

from scorekeeper import Hearts, report
from trickwatch import home
from trickwatch.cli.arguments import game_of
from trickwatch.cli.output import complain, print_json
from trickwatch.cli.window import show
from trickwatch.companion import Companion
from trickwatch.feed import Tuning
from trickwatch.sitting import Sitting
from vision.cameras import Live, open_source
from vision.framing import Framing
from vision.reader import Reader
from vision.recorder import Recorder
from vision.sources import Frame, Source
from vision.watcher import LOOK_EVERY


def _opened(tuning: Tuning) -> Source:
    source = open_source(tuning.source, step=LOOK_EVERY)
    if isinstance(source, Live):
        source.wait()
    return source


def _follow(game: Hearts, tuning: Tuning, save: bool) -> int:
    """Until the source ends, or Ctrl-C."""
    stopping = threading.Event()
    with ExitStack() as stack:
        source = stack.enter_context(closing(_opened(tuning)))
        for name in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, name, signal.signal(name, lambda *_: stopping.set()))
        if tuning.recorder:
            stack.callback(tuning.recorder.close)
        companion, said = None, set[str]()
        for frame in source.frames():
            if stopping.is_set():
                break
            if frame:
                frame = Frame(tuning.framing.cut(frame.picture), frame.time)
                companion = companion or Companion(
                    Sitting(game, stack.enter_context(home.open_store()) if save else None), Reader()
                )
                companion.see(frame)
                if tuning.recorder:
                    tuning.recorder.add(frame)
            if source.live and companion:
                now = {*filter(None, [source.problem]), *companion.advice}
                for warning in now - said:
                    complain(warning)
                said = now
        if companion:
            companion.finish()
    print_json(report(game))
    return 0


def watch(options: Namespace) -> int:
    game = game_of(options)
    if options.first:
        game.set_opening(first=options.first)
    framing = Framing.parse(options.area) if options.area is not None else Framing()
    tuning = Tuning(options.source, framing, recorder=Recorder(options.record) if options.record else None)
    if options.json:
        return _follow(game, tuning, options.save)
    _opened(tuning).close()  # so that a wrong source gets its line here, and no window
    return show(lambda window: window.start(game, tuning))


def demo(options: Namespace) -> int:
    if options.json:
        return _follow(Hearts(home.DEMO_PLAYERS), Tuning(str(home.DEMO_CLIP)), save=False)
    return show(lambda window: window.start_demo())
