"""The page of standings, for one kind of game and a span of dates."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Signal
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QBoxLayout, QFileDialog, QHeaderView, QLineEdit, QWidget

from companion.actions import Reply, sentence
from companion.command import Command
from companion.commands.standings import ShowStandings
from companion.design import SIZES
from companion.history_state import StandingsForm
from gui.history.choices import ActionList
from gui.history.rating_chart import RatingChartView
from gui.link import Link
from gui.sheet.sharing import SHARPNESS
from gui.widgets.controls import Label, button, named
from gui.widgets.layouts import Scrolling, boxed, column, empty, panel, row
from gui.widgets.listing import Listing
from scorekeeper import TrickwatchError
from scorekeeper.standings.chart import CHART_TITLE
from scorekeeper.standings.report import StandingsTable
from scorekeeper.text import write_bytes

PAGE_FILTER, PICTURE_FILTER = "Web page (*.html)", "Picture (*.png)"
ROW_HEIGHT = 36  # pixels
ROOM_FOR_HALVES = 1200  # pixels of width; with fewer, all stands in one column
MOST_ROWS = 12  # that are in view; a longer table scrolls


def picture(form: StandingsForm) -> QImage:
    drawing = QSvgRenderer(form.drawing.encode())
    image = QImage(drawing.defaultSize() * SHARPNESS, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawing.render(painter)
    return image


def _png(image: QImage) -> bytes:
    memory = QBuffer()
    memory.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(memory, "PNG")  # type: ignore[call-overload]
    return bytes(memory.data().data())


def _table_panel(table: StandingsTable) -> QWidget:
    listing = Listing(table.title, row_height=ROW_HEIGHT)
    listing.fill(table.heading, table.rows, to_the_left=[0])
    header = listing.horizontalHeader()
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    listing.ensurePolished()
    rows = min(len(table.rows), MOST_ROWS)
    listing.setFixedHeight(header.sizeHint().height() + rows * ROW_HEIGHT + SIZES.gap_large)
    return panel(Label(table.title, "heading"), listing, Label(table.note, "small", optional=True))


class StandingsPage(QWidget):
    left = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self.form = StandingsForm("")
        self.kinds = ActionList("Game", self.ask)
        self.spans = ActionList("When", self.ask)
        self.dates = [named(QLineEdit(placeholderText="Any date"), name) for name in ("From", "To")]
        choices = row(self.kinds, self.spans)
        for line in self.dates:
            line.returnPressed.connect(self._ask_for_dates)
            line.setMinimumWidth(125)
            choices.addWidget(Label(line.accessibleName(), wrap=False))
            choices.addWidget(line)
        choices.addWidget(button("Show", self._ask_for_dates))
        self._choices = boxed(choices)
        self.about = Label(role="quiet")
        self.problem = Label(role="warning")
        self.chart = RatingChartView()
        self._chart_panel = panel(Label(CHART_TITLE, "heading"), self.chart)
        self._chart_panel.setMaximumHeight(340)
        self._left, self._right = column(), column()
        self._halves = row((column(self._left, None), 6), (column(self._chart_panel, self._right, None), 5))
        self._sharing = [button("Copy as a picture", self._copy), button("Save…", self._save)]
        top = row(Label("Standings", "title", wrap=False), (self.about, 1), gap=SIZES.gap_large)
        top.addLayout(row(*self._sharing, button("Back", self.left.emit)))
        body = Scrolling(self._halves, "Standings")
        self.setLayout(column(top, self._choices, self.problem, (body, 1), margin=SIZES.gap_large))

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= ROOM_FOR_HALVES
        self._halves.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)

    def open(self) -> None:
        """Work the standings out afresh, for whatever was chosen last."""
        self._show(StandingsForm("", self.form.command))
        self.ask(self.form.command or ShowStandings())

    def ask(self, command: Command | None) -> None:
        if command:
            self.about.say("Working them out…")
            self._link.send(replace(command, id=""), self._answered)  # with no id, a choice may follow a choice

    def _ask_for_dates(self) -> None:
        self.ask(self.form.filled([line.text() for line in self.dates]))

    def _answered(self, reply: Reply) -> None:
        self.problem.say(reply.refusal)
        if isinstance(reply.form, StandingsForm):
            self._show(reply.form)
        else:
            self.about.say(self.form.about)

    def _show(self, form: StandingsForm) -> None:
        self.form = form
        self.about.say(form.about)
        self._choices.setVisible(bool(form.groups))
        for choices, group in zip((self.kinds, self.spans), form.groups, strict=False):
            choices.offer(group.actions)
        for line, field in zip(self.dates, form.fields, strict=False):
            line.setText(str(field.value))
        for sharing in self._sharing:
            sharing.setEnabled(bool(form.tables))
        self._chart_panel.setVisible(form.chart is not None)
        if form.chart:
            self.chart.show_chart(form.chart, form.colours)
        empty(self._left)
        empty(self._right)
        for table in form.tables:
            side = self._left if table.heading[0] == "Player" else self._right
            side.addWidget(_table_panel(table))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setImage(picture(self.form))
        self._link.told.emit("The standings are copied as a picture. Paste it into a chat.")

    def _save(self) -> None:
        filters = f"{PAGE_FILTER};;{PICTURE_FILTER}"
        name, chosen = QFileDialog.getSaveFileName(self, "Save the standings", f"{self.form.file_name}.html", filters)
        if not name:
            return
        path = Path(name)
        ending = path.suffix.lower()
        is_picture = ending == ".png" or (ending != ".html" and chosen == PICTURE_FILTER)
        try:
            write_bytes(path, _png(picture(self.form)) if is_picture else self.form.page.encode())
        except TrickwatchError as error:
            self._link.told.emit(sentence(error))
        else:
            self._link.told.emit(f"Saved as {path.name}.")
