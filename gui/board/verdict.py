"""The verdict, and after it the points and how sure they are."""

from PySide6.QtWidgets import QFrame

from companion.board import DealBoard
from companion.design import DOUBT_SIGN, REVOKE_SIGN, SIZES
from gui.widgets.controls import Label, restyle
from gui.widgets.layouts import column, row
from scorekeeper.analysis.verdict import Verdict

# For each finding: the look of the panel and of the sentence, and the sign with its look.
LOOKS = {
    "revoke": ("alert", "revoke", REVOKE_SIGN, "revoke-sign"),
    "cannot tell": ("question", "title", DOUBT_SIGN, "doubt-sign"),
    "no revoke": ("panel", "title", "", ""),
}
NO_BREAK = "\u00a0"


class VerdictView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.sign = Label(wrap=False, optional=True)
        self.sentence = Label(role="title")
        self.reason = Label(optional=True)
        self.points = Label(role="strong", optional=True)
        words = column(self.sentence, self.reason, self.points, gap=2)
        self.setLayout(row(column(self.sign, None), (words, 1), margin=SIZES.gap))

    def show_verdict(self, verdict: Verdict, highlight: str = "") -> None:
        """`highlight` stands in place of the reason, where the verdict needs none."""
        panel, sentence, sign, sign_look = LOOKS[verdict.finding]
        restyle(self, panel)
        self.sign.say(sign, sign_look)
        self.sentence.say(verdict.sentence, sentence)
        self.reason.say(verdict.reason or highlight)

    def show_board(self, board: DealBoard) -> None:
        self.show_verdict(board.verdict, f"{board.highlight}." if board.highlight else "")
        scores = [f"{score.name} {score.points}".replace(" ", NO_BREAK) for score in board.scores]
        self.points.say(f"{' · '.join(scores)}     {board.how_sure}", "strong" if board.sure else "doubt")
