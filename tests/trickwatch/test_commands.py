import json
import signal
import subprocess
import sys

import cv2
import pytest
from scenes import Phone, photographed, picture, save_all, trick_picture
from tables import DEMO_POINTS, LEGAL, ROOT, SAMPLES, clicked
from waiting import soon

from companion import home as folders

PLAYERS = ("--players", "Ann,Ben,Cat,Dan")


def test_the_demo_scores_its_deal_and_flags_the_revoke(demo_run):
    status, err, report = demo_run["status"], demo_run["err"], json.loads(demo_run["out"])
    (revoke,) = report["deals"][0]["infractions"]
    assert (status, err, report["totals"], report["questions"]) == (0, "", DEMO_POINTS, [])
    assert {key: value for key, value in revoke.items() if key != "explanation"} == {
        "kind": "revoke",
        "player": "Ben",
        "trick": 2,
        "card": "7H",
        "proof": {"by": "card", "trick": 5, "card": "8S"},
        "status": "suspected",
    }
    assert not demo_run["made_home"]
    assert folders.DEMO_CLIP.stat().st_size < 3_000_000


@pytest.mark.long
def test_a_watched_game_is_saved_recorded_exported_and_replayed(run, tmp_path):
    film = tmp_path / "evening.mkv"
    first = run("watch", folders.DEMO_CLIP, *PLAYERS, "--area", "250,0,1030,720", "--record", film, "--json", "--save")[
        1
    ]
    assert json.loads(first)["totals"] == DEMO_POINTS
    assert json.loads(run("watch", film, *PLAYERS, "--json")[1]) == json.loads(first)
    assert run("games", "export", 1, "--format", "html")[1].count("<img") == 15
    run("games", "export", 1, "-o", tmp_path / "game.txt")
    assert json.loads(run("score", tmp_path / "game.txt", "--json")[1]) == json.loads(first)


def a_deal_is_stored():
    if not folders.games().exists():
        return False
    with folders.open_store() as store:
        return bool(store.games() and store.open(1).deals)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_a_live_source_ends_on_ctrl_c_with_its_report():
    with Phone(picture(("2C", 0, 80))) as phone:
        command = [sys.executable, "-m", "trickwatch", "watch", phone.address, *PLAYERS, "--json", "--save"]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
            try:
                soon(a_deal_is_stored, every=0.1)
            finally:
                process.send_signal(signal.SIGINT)
            out = process.communicate(timeout=30)[0]
    assert (process.returncode, json.loads(out)["deals"][0]["tricks"][0]["cards"]) == (0, ["2C"])


def test_read_gives_each_card_once_with_its_boxes_and_goes_on_past_a_bad_image(run, tmp_path):
    cv2.imwrite(str(good := tmp_path / "a.jpg"), trick_picture())
    (bad := tmp_path / "b.jpg").write_text("no picture")
    status, out, err = run("read", bad, good, "--json", "--annotate", tmp_path)
    broken, entry = json.loads(out)
    assert (status, err.count("\n"), broken["image"], "not an image" in broken["error"]) == (2, 1, str(bad), True)
    assert sorted(card["card"] for card in entry["cards"]) == ["10H", "2C", "AD", "QS"]
    (queen,) = [card for card in entry["cards"] if card["card"] == "QS"]
    x0, y0, x1, y1 = min(queen["indices"])
    assert x0 < 589 < x1 < 640
    assert y0 < 465 < y1 < 520
    assert (tmp_path / "a-2.jpg").exists()


def test_review_names_an_unreadable_file_and_goes_on(run, tmp_path, pictures_read_once):
    dealt, pictures = photographed("seats", seats=4)
    folder = save_all(pictures, tmp_path / "hand")
    (folder / "photo 14.jpg").write_bytes(b"\xff\xd8\xff cut short")
    status, out, err = run("review", folder, *PLAYERS, "--json", "--save")
    assert (status, json.loads(out)["totals"], "photo 14.jpg" in err) == (0, dealt.game().totals, True)
    assert json.loads(run("games", "--json")[1])[0]["totals"] == dealt.game().totals


def test_score_prints_a_sheet_and_takes_house_rules(run, tmp_path, home):
    (game := tmp_path / "game.txt").write_text("\n".join(LEGAL))
    home.mkdir()
    folders.presets().write_text('[ours]\nbonus = "JD"\n')
    assert run("score", game, *PLAYERS, "--rules", "ours", "--set", "target=10")[1].splitlines()[-1].split() == [
        "Total",
        "5",
        "1",
        "0",
        "10",
        "Cat",
        "wins.",
    ]


def test_games_are_listed_and_deleted(run):
    assert run("games")[1] == "No games are stored.\n"
    with folders.open_store() as store:
        store.add(clicked(*LEGAL))
    assert "Ann 15, Ben 1, Cat 0, Dan 10; in play" in run("games")[1]
    assert run("games", "delete", 1)[0] == 0
    assert run("games", "--json")[1] == "[]\n"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("watch", "No Such Cam", *PLAYERS, "--json"), "No Such Cam"),
        (("watch", "987", *PLAYERS), "camera 987"),
        (("watch", "missing.mp4", *PLAYERS, "--json"), "missing.mp4"),
        (("watch", ROOT / "LICENSE", *PLAYERS, "--json"), "LICENSE is not a video"),
        (("watch", folders.DEMO_CLIP, *PLAYERS, "--first", "Zed", "--json"), "Zed"),
        (("watch", folders.DEMO_CLIP, *PLAYERS, "--area", "5,5,1", "--json"), "not an area"),
        (("watch", folders.DEMO_CLIP, "--players", "Ann", "--json"), "2 to 7 players"),
        (("watch", folders.DEMO_CLIP, "--json"), "--players"),
        (("read", ROOT / "LICENSE", "--json"), "LICENSE is not an image"),
        (("read", "missing\n.jpg"), "missing"),
        (("review", SAMPLES, *PLAYERS, "--json"), "no photographs"),
        (("score", SAMPLES), "samples"),
        (("score", SAMPLES / "hearts.txt", "--set", "target"), "OPTION=VALUE"),
        (("score", SAMPLES / "hearts.txt", "--rules", "missing.toml"), "missing.toml"),
        (("games", "export", 7), "no stored game 7"),
    ],
)
def test_bad_input_gets_one_clear_line(run, arguments, named):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert named in err


def test_bench_prints_this_machines_figures(run, tmp_path, monkeypatch):
    writer = cv2.VideoWriter(str(clip := tmp_path / "short.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (1280, 720))
    for frame in [picture(("2C", 0, 80))] * 75:
        writer.write(frame)
    writer.release()
    monkeypatch.setattr(folders, "DEMO_CLIP", clip)
    status, out, _ = run("bench")
    assert (status, "1080p frame" in out, "times real time" in out) == (0, True, True)
