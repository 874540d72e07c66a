"""`--json` with phones: they are the only screens, and the report comes at the end."""

import json
import os
import signal
import sys
import threading
import time
from contextlib import ExitStack, closing

from companion.commands.laptop import Start
from companion.feed import Preview, SourceSettings
from companion.headless import Headless
from phones.camera import SOURCE
from phones.listen import HINT, HINT_AFTER, Listen
from phones.server import Server
from scorekeeper import InputError
from scorekeeper.ledger import Game
from trickwatch.cli.output import complain, print_json
from trickwatch.cli.storing import exit_status, storage_warnings


class _Source:
    """What has become of the source, as the feed tells it."""

    def __init__(self) -> None:
        self.gave_picture = False
        self.over = threading.Event()
        self.failure = ""

    def on_preview(self, preview: Preview) -> None:
        if preview.picture is not None:
            self.gave_picture = True
        if preview.ended:
            self.failure = preview.problem or ""
            self.over.set()


def _is_live(settings: SourceSettings) -> bool:
    """Whether the source is a camera, a stream or a phone. Only files can be watched again."""
    if not isinstance(settings.source, str):
        return False
    return settings.source == SOURCE or not os.path.isfile(settings.source)  # noqa: PTH113 (an address may be too long for Path)


def _attend(companion: Headless, server: Server, source: _Source, wait: float | None) -> None:
    """Says who connects and what is amiss, until the source ends or Ctrl-C."""
    began = time.monotonic()
    said: set[str] = set()
    connected: set[str] = set()  # a line for each phone that ever has
    addresses = server.addresses
    while not source.over.wait(0.25):
        waited, camera = time.monotonic() - began, companion.state.camera
        if wait is not None and waited > wait and not source.gave_picture:
            source.failure = f"no picture came from {camera.name if camera else SOURCE} in {wait:g} seconds"
            return
        if server.addresses != addresses:  # the computer is on another network
            addresses = server.addresses
            print(server.invitation, file=sys.stderr, flush=True)
        connected |= {f"Connected: {name}" for name in server.connected}
        lines = connected | storage_warnings(companion.saved_games)
        if camera and camera.warning and source.gave_picture:
            lines.add(camera.warning)
        if server.problem:
            lines.add(server.problem)
        if waited > HINT_AFTER and not connected:
            lines.add(HINT)
        for line in sorted(lines - said):
            complain(line)
        said = lines


def follow_with_phones(
    game: Game, source_settings: SourceSettings, address: str, save: bool = False, wait: float | None = None
) -> int:
    source = _Source()
    with ExitStack() as stack:
        companion = stack.enter_context(Headless(_is_live(source_settings), save))
        server = stack.enter_context(closing(Server(companion, Listen.parse(address))))
        for name in (signal.SIGINT, signal.SIGTERM):
            earlier_handler = signal.signal(name, lambda *_: source.over.set())
            stack.callback(signal.signal, name, earlier_handler)
        unsubscribe = companion.subscribe_preview(source.on_preview)
        if refusal := companion.send(Start(game, source_settings, stored=False)).result().refusal:
            raise InputError(refusal)
        print(server.invitation, file=sys.stderr, flush=True)
        _attend(companion, server, source, wait)
        unsubscribe()
        if not source.failure:
            companion.finish()
        report = json.loads(companion.export("json").result())
    status = exit_status(companion.saved_games, companion.table)
    if companion.saved_games.unsaved or not source.failure:
        print_json(report)
    if source.failure:
        raise InputError(source.failure)
    return status
