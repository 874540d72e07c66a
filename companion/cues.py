"""What is worth a sound or a word, told from one state to the next."""

from collections.abc import Iterator
from dataclasses import replace

from companion.state import Cue, State, Table

LATEST = 8
CHECK = "Please check the screen."


def _asked(table: Table) -> set[str]:
    return {each.id for each in table.questions if not each.finding}


def _played(table: Table) -> int:
    return sum(spot.played for trick in table.tricks.grid for spot in trick) if table.tricks else 0


def _result(before: Table, table: Table) -> str:
    row = next((row for row in table.sheet.rows if row not in before.sheet.rows), table.sheet.rows[-1])
    names = (cell.text for cell in table.sheet.players)
    points = ", ".join(
        f"{name} {cell.text.split()[0].rstrip('*')}" for name, cell in zip(names, row.cells, strict=True) if cell.text
    )
    return " ".join([f"{row.label.text}: {points}.", *["That is not sure."] * (not row.sure), table.status])


def _news(old: State, new: State) -> Iterator[Cue]:
    before, table = old.table, new.table
    if not (before and table and before.id == table.id):
        return
    if table.alert and table.alert.id != (before.alert and before.alert.id):
        yield Cue(0, "alert", CHECK)
    elif _asked(table) - _asked(before):
        yield Cue(0, speech=CHECK)
    elif new.camera and _played(table) > _played(before):
        yield Cue(0, "card")
    if table.scored > before.scored:
        yield Cue(0, speech=_result(before, table))
    if new.camera and new.camera.warning and not (old.camera and old.camera.warning):
        yield Cue(0, "warning")


def cued(old: State, new: State, notices: list[str]) -> State:
    fresh = [*_news(old, new), *(Cue(0, notice=text) for text in notices)]
    first = old.cues[-1].id + 1 if old.cues else 1
    return replace(new, cues=(*old.cues, *(replace(cue, id=id) for id, cue in enumerate(fresh, first)))[-LATEST:])
