"""What the table of every game has: totals, the score sheet, undo, and a winner."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from companion.actions import Action, Group
from companion.commands import Command
from companion.commands.table import Adjust, EndGame, Redo, Rematch, Rename, Undo
from companion.open_game import OpenGame
from companion.state import Cell, ScoreSheet, SheetFigure, SheetRow, Table, Tile
from companion.views.counters import counter_view
from companion.views.seats import seat_places, side_tiles
from companion.views.sheet import Correction, sheet_grid
from scorekeeper.players import listed
from scorekeeper.sheet import TICKED_OFF, Row, Sheet

DEAL, SHEET, GAME, SHOW, ENDING = "This deal", "The sheet", "The game", "Show", "End or void"  # the menu, in order
Edit = Callable[[int, str | None], Command]  # what a click sends, given a row's id and a cell's player


def undo_and_redo(open_game: OpenGame) -> tuple[Action, Action]:
    """The Undo and Redo keys. Two people who press at once take back one step."""
    undo, redo = open_game.history.next_undo, open_game.history.next_redo
    id = open_game.asking(open_game.edits, undo, redo)
    return (
        Action(f"Undo {undo or ''}".strip(), Undo(answers=id) if undo else None, name="undo"),
        Action(f"Redo {redo or ''}".strip(), Redo(answers=id) if redo else None, name="redo"),
    )


def with_menu(table: Table, label: str, actions: Iterable[Action]) -> Table:
    """The table with more actions at the head of one group of its menu."""
    groups = {group.label: group.actions for group in table.menu}
    groups[label] = (*actions, *groups.get(label, ()))
    in_order = [name for name in (DEAL, SHEET, GAME, SHOW, ENDING) if groups.get(name)]
    return replace(table, menu=tuple(Group(name, groups[name], apart=name == ENDING) for name in in_order))


def _row(row: Row, players: list[str], edit: Edit) -> SheetRow:
    def click(player: str | None) -> Command:
        if not row.played:
            return Adjust(row=row.id)
        return edit(row.id, player if player in row.cells else None)

    stars = {figure.players[0]: "*" for figure in row.figures if figure.mark == TICKED_OFF}
    texts = {player: text + stars.get(player, "") for player, text in row.cells.items()}
    cells = tuple(Cell(texts.get(player, ""), click(player), player in row.written) for player in players)
    notes = tuple(note.text for note in row.notes)
    figures = tuple(SheetFigure(each.label, each.players, each.text, str(each)) for each in row.figures if each.text)
    return SheetRow(Cell(row.label, click(None)), cells, row.remark, notes, row.sure, figures)


def _sheet(kept: Sheet, edit: Edit, actions: tuple[Action, ...]) -> ScoreSheet:
    players = list(kept.totals)
    return ScoreSheet(
        tuple(Cell(player, Rename(player)) for player in players),
        tuple(_row(row, players, edit) for row in kept.rows),
        tuple(Cell(str(total), Adjust()) for total in kept.totals.values()),
        {player: (0, *(row.totals.get(player, 0) for row in kept.rows)) for player in players},
        kept.outcome,
        actions,
    )


def _won(kept: Sheet, partners: bool) -> str:
    if len(kept.winners) == 1:
        verb = "wins"
    elif partners:
        verb = "win"
    else:
        verb = "share the win"
    ending = "!" if all(row.sure for row in kept.rows) else ", if the sheet is right."
    return f"{listed(kept.winners)} {verb}{ending}"


def bare_table(
    open_game: OpenGame, kept: Sheet, edit: Edit, correct: Correction, notes: Mapping[str, str], insert: Action
) -> Table:
    """The parts of the table that every game has. Its status and buttons are empty until the game is won."""
    game = open_game.game
    won, sure = game.winners, all(row.sure for row in kept.rows)
    partners = bool(won and open_game.tracked) and set(won) == set(open_game.tricks.terms.side_of(won[0]))
    line = _won(kept, partners) if won else ""
    actions = (
        Action("Add a penalty or a remark…", Adjust(), name="penalty"),
        Action("Start from totals on paper…", Adjust(first=True), name="totals"),
        insert,
    )
    end = Action("End the game as it stands", None if won else EndGame(), name="end")
    return Table(
        open_game.id,
        open_game.stored,
        kept.title,
        game.players,
        tuple(Tile(p, kept.totals[p], notes.get(p, ""), p in won, sure) for p in game.players),
        line,
        line,
        _sheet(kept, edit, actions),
        *undo_and_redo(open_game),
        buttons=(Action("Rematch", Rematch(), True, name="rematch"),) if won else (),
        menu=(Group(SHEET, actions), Group(ENDING, (end,), apart=True)),
        kind=game.kind,
        paused=open_game.paused,
        between=True,
        winners=won,
        counter=counter_view(open_game),
        sides=side_tiles(game, notes, sure),
        seats=seat_places(open_game),
        grid=sheet_grid(open_game, kept, correct, actions),
        watched=open_game.watched,
    )
