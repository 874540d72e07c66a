"""Files of Bridge records, into and out of the window."""

RECORD = '[Board "2"]\n[Declarer "N"]\n[Contract "4S"]\n[Result "10"]\n'


def test_a_pbn_file_and_a_lin_file_may_be_dropped_on_the_window(person, tmp_path):
    (tmp_path / "club.pbn").write_text(RECORD)
    person.drop(tmp_path / "club.pbn")
    assert [side.total for side in person.window.link.state.table.sides] == [620, 0]
    (tmp_path / "online.LIN").write_text("md|3|sv|o|mb|p|mb|3N|mb|p|mb|p|mb|p|mc|9|")
    person.drop(tmp_path / "online.LIN")
    assert [side.total for side in person.window.link.state.table.sides] == [0, 400]
