import threading

import pytest
from PySide6.QtWidgets import QPushButton, QWidget

from companion import log
from gui import help


@pytest.fixture
def owner(qtbot):
    qtbot.addWidget(owner := QWidget())
    owner.show()
    return owner


def test_check_this_computer_lists_each_check_and_sums_them_up(qtbot, owner):
    notice = help.check_computer(owner)
    qtbot.waitUntil(lambda: notice.summary.text() != "Checking…", timeout=120_000)
    assert notice.summary.text() == "This computer can do the job."
    assert "Reader: ok. It read all 5 cards" in notice.text.toPlainText()


def test_errors_on_another_thread_give_one_notice_that_leads_to_the_log(qtbot, owner):
    with log.kept(lambda _: None):
        help.catch_errors(owner)
        for fail in (lambda: 1 / 0, lambda: {}["<b>key"]):
            (thread := threading.Thread(target=fail)).start()
            thread.join()
        qtbot.waitUntil(lambda: bool(owner.findChildren(help.Notice)))
    (notice,) = owner.findChildren(help.Notice)
    next(each for each in notice.findChildren(QPushButton) if each.text() == "Show the log").click()
    assert "KeyError: '<b>key'" in owner.findChildren(help.Notice)[1].text.toPlainText()
