"""The command line on other systems, and on one where something is broken."""

import errno
import io
import json
import os
import shutil
import sys
import threading

import pytest
from tables import SAMPLES

from companion import doctor, log
from scorekeeper import InputError
from trickwatch.cli import main, screen
from trickwatch.cli.arguments import parse

SCORE = ["score", str(SAMPLES / "hearts.txt")]
PLAYERS = ["--players", "Ann,Ben,Cat,Dan"]


def test_a_windows_pipe_gets_utf8(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(SCORE) == 0
    assert set(pipe.buffer.getvalue().decode()) & set("♠♥♦♣")


@pytest.mark.parametrize(
    ("number", "status", "said"), [(errno.EINVAL, 141, ""), (errno.EPIPE, 141, ""), (errno.ENOSPC, 2, "No space")]
)
def test_output_that_cannot_be_written_gives_no_traceback(capsys, monkeypatch, tmp_path, number, status, said):
    def fail(_):
        raise OSError(number, os.strerror(number))

    with (tmp_path / "pipe").open("w") as pipe, monkeypatch.context() as patched:
        pipe.write = fail
        patched.setattr(sys, "stdout", pipe)
        assert main(SCORE) == status
    err = capsys.readouterr().err
    assert (said in err, err.count("\n")) == (True, bool(said))


def test_a_windowed_launcher_has_no_streams_and_logs_its_complaint(monkeypatch):
    for name in ("stdout", "stderr", "__stderr__"):
        monkeypatch.setattr(sys, name, None)
    assert (main(SCORE), main(["score", "gone.txt"])) == (0, 2)
    assert "gone.txt" in log.read()


def test_wildcards_are_expanded_where_the_shell_did_not(tmp_path):
    (folder := tmp_path / "Zoë [1]").mkdir()
    for name in ("B.jpg", "a.jpg", "c.png"):
        (folder / name).touch()
    found = parse(["read", str(folder / "*.jpg"), "none*.jpg"]).images
    assert found == [str(folder / "a.jpg"), str(folder / "B.jpg"), "none*.jpg"]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ([], {"phones": None}),
        (["--phones"], {"phones": "", "run": "window.window"}),
        (["--phones", "demo"], {"phones": "", "run": "watch.demo"}),
        (["demo", "--phones", "127.0.0.1:0"], {"phones": "127.0.0.1:0"}),
        (["watch", "--phones", "0", *PLAYERS], {"phones": "", "source": "0", "wait": None}),
        (["watch", "b.mp4", "a.mp4", *PLAYERS, "--game", "Oh Hell"], {"source": ("b.mp4", "a.mp4"), "game": "oh-hell"}),
    ],
)
def test_flags_are_read_wherever_they_stand(words, meant):
    assert {name: getattr(parse(words), name) for name in meant} == meant


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["watch", "0", *PLAYERS, "--wait", "nan"], "not a number of seconds"),
        (["watch", "0", *PLAYERS, "--game", "snap"], "euchre"),
        (["--phones", "games"], "--phones goes with"),
        (["games", "import"], "which file"),
        (["games", "export", "last"], "not a game's number"),
    ],
)
def test_a_bad_flag_is_explained(words, said):
    with pytest.raises(InputError, match=said):
        parse(words)


@pytest.mark.parametrize(
    ("system", "installer", "said"),
    [
        ("linux", "dnf", "dnf install"),
        ("linux", "pacman", "pacman -S"),
        ("linux", None, "your system's packages"),
        ("win32", None, "Visual C++"),
    ],
)
def test_advice_on_libraries_fits_the_system(monkeypatch, system, installer, said):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", system)
        patched.setattr(shutil, "which", lambda name: name == installer)
        advice = screen.advice()
    assert (said in advice, "apt" in advice) == (True, False)


def test_doctor_names_each_failure_and_what_to_do(monkeypatch, home, capsys):
    home.write_text("a file where the folder should be")
    monkeypatch.setattr(doctor.Reader, "read", lambda *_: [])
    monkeypatch.setattr(doctor.home, "DEMO_CLIP", home)
    monkeypatch.setattr(doctor, "list_cameras", list)
    monkeypatch.setenv("QT_QPA_PLATFORM", "none-such")
    assert main(["doctor", "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    failed = {check["name"]: check["detail"] for check in report["checks"] if not check["ok"]}
    assert (report["ok"], list(failed)) == (False, ["reader", "video", "storage", "window"])
    assert "saw no card" in failed["reader"]
    assert "TRICKWATCH_HOME" in failed["storage"]
    assert screen.advice() in failed["window"]


def test_a_reader_that_sees_nothing_is_never_silent(monkeypatch, capsys):
    monkeypatch.setattr(doctor.Reader, "look", lambda *_, **__: [])
    for words in (
        ["demo", "--json"],
        ["read", str(doctor.PICTURE)],
        ["review", str(doctor.PICTURE), *PLAYERS, "--json"],
    ):
        assert (main(words), "reader does not work" in capsys.readouterr().err) == (2, True), words


def test_an_unexpected_error_is_one_line_and_its_traceback_is_in_the_log(monkeypatch, capsys):
    monkeypatch.setattr("trickwatch.cli.score.score", lambda _: 1 / 0)
    assert main(SCORE) == 1
    err = capsys.readouterr().err
    assert (err.count("\n"), str(log.path()) in err, "Traceback" in log.read()) == (1, True, True)


def test_an_error_on_any_thread_is_told_once_and_logged_without_passwords():
    def fail():
        raise ValueError(" ".join(secrets))

    secrets, told = ["rtsp://gran:hush@cam:554/x?pwd=hush", "and\ngran:hush@127.0.0.1:8080/hush"], []
    with log.kept(told.append):
        for _ in range(3):
            (thread := threading.Thread(target=fail)).start()
            thread.join()
            with log.surviving():
                fail()
    text = log.read()
    assert (len(told), text.count("Traceback"), "rtsp://cam:554" in text, "hush" in text) == (1, 1, True, False)


def test_the_log_rotates(monkeypatch, home):
    monkeypatch.setattr(log, "LARGEST", 1000)
    with log.kept(print):
        for number in range(100):
            log.logging.getLogger("test").warning("entry %d", number)
    assert sorted(file.name for file in home.iterdir()) == ["trickwatch.log", "trickwatch.log.1", "trickwatch.log.2"]
    assert log.read().endswith("entry 99\n")
