"""What the table of every game has: totals, the score sheet, undo, and a winner."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.actions import Action, Group
from companion.commands.table import Adjust, EndGame, Redo, Rematch, Undo
from companion.open_game import OpenGame
from companion.state import Table, Tile
from companion.views.counters import counter_view
from companion.views.seats import seat_places, side_tiles
from companion.views.sheet import Correction, sheet_grid
from scorekeeper.sheet import Sheet

DEAL, SHEET, GAME, SHOW, ENDING = "This deal", "The sheet", "The game", "Show", "End or void"  # the menu, in order


def undo_and_redo(open_game: OpenGame) -> tuple[Action, Action]:
    """The Undo and Redo keys. Two people who press at once take back one step."""
    undo, redo = open_game.game.next_undo, open_game.game.next_redo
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


def _series(kept: Sheet, sides: Iterable[Tile]) -> dict[str, tuple[int, ...]]:
    return {side.name: (0, *(row.totals.get(side.players[0], 0) for row in kept.rows)) for side in sides}


def rematch() -> Action:
    """What is offered once a game is won."""
    return Action("Rematch", Rematch(), name="rematch")


def bare_table(
    open_game: OpenGame, kept: Sheet, correct: Correction, notes: Mapping[str, str], insert: Action
) -> Table:
    """The parts of the table that every game has. Its status is empty until the game is won."""
    game = open_game.game
    won, sure = game.winners, all(row.sure for row in kept.rows)
    ending = "!" if sure else ", if the sheet is right."
    line = kept.who_won + ending if won else ""
    actions = (
        Action("Add a penalty or a remark…", Adjust(), name="penalty"),
        Action("Start from totals on paper…", Adjust(first=True), name="totals"),
        insert,
    )
    end = Action("End the game as it stands", None if won else EndGame(), name="end")
    sides = side_tiles(game, notes, sure)
    undo, redo = undo_and_redo(open_game)
    return Table(
        id=open_game.id,
        stored=open_game.stored,
        kind=game.kind,
        title=kept.title,
        players=game.players,
        sides=sides,
        grid=sheet_grid(open_game, kept, correct, actions),
        series=_series(kept, sides),
        winners=won,
        status=line,
        headline=line,
        seats=seat_places(open_game),
        watched=open_game.watched,
        paused=open_game.paused,
        between=True,
        counter=counter_view(open_game),
        undo=undo,
        redo=redo,
        menu=(Group(SHEET, actions), Group(ENDING, (end,), apart=True)),
    )
