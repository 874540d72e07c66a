"""A signal ends the program whatever is open, and loses no game."""

import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from tables import LEGAL, ROOT, clicked

from scorekeeper import StorageError, Store
from scorekeeper.formats import read_games
from scorekeeper.header import Overrides

ASKING_BEFORE_CLOSING = """
from companion.commands.laptop import Start
from gui.app import run
from scorekeeper import Hearts, StorageError, Store

def full(*_, **__):
    raise StorageError("the disk is full")

def play(window):
    def close(_):
        window.close()
        print("asking", flush=True)

    game = Hearts(["Ann", "Ben", "Cat"])
    game.adjust({"Ben": 7}, "Late")
    window.link.send(Start(game), close)

Store.add = full
raise SystemExit(run(play))
"""


def totals_in(sentence):
    (path,) = re.findall(r"written in (.*game\.txt)", sentence)
    (incoming,) = read_games(Path(path), Overrides())
    return incoming.game.totals


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_program_and_says_where_its_unsaved_game_is(number):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ASKING_BEFORE_CLOSING], cwd=ROOT, **pipes) as program:
        try:
            assert program.stdout.readline() == "asking\n"
            program.send_signal(number)
            _, said = program.communicate(timeout=60)
        finally:
            program.kill()
    assert (program.returncode, totals_in(said)) == (0, {"Ann": 0, "Ben": 7, "Cat": 0})


@pytest.fixture
def unsaved(person, monkeypatch):
    def full(*_, **__):
        raise StorageError("the disk is full")

    monkeypatch.setattr(Store, "add", full)
    person.sit(clicked(*LEGAL))


def test_the_next_start_says_where_a_rescued_game_is_until_that_has_been_read(person, unsaved):
    person.window.closing.shut_down()
    person.restart()
    assert totals_in(person.dialog.text.toPlainText())["Ann"] == 15
    person.click("Close")
    person.restart()
    assert person.dialog is None


def test_where_no_file_can_be_written_the_game_itself_is_told(person, unsaved, monkeypatch):
    def refuse(**_):
        raise OSError

    monkeypatch.setattr(tempfile, "mkdtemp", refuse)
    (said,) = person.window.closing.shut_down()
    assert "No file could be written" in said and "Ann: 8C 7C QC AC" in said
