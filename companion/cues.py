"""What is worth a sound or a word, told from one state to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.actions import Action
from companion.state import Cue, State, Table
from scorekeeper.players import listed

LATEST = 8  # cues that a state holds
CHECK = "Please check the screen."


def _open_questions(table: Table) -> set[str]:
    return {question.id for question in (table.question, *table.waiting) if question and not question.finding}


def _cards_played(table: Table) -> int:
    if table.tricks is None:
        return 0
    return len([slot for trick in table.tricks.grid for slot in trick if slot.played])


def _spoken_result(before: Table, table: Table) -> str:
    said_before = {row.spoken for row in before.grid.rows}
    scored = [row for row in table.grid.rows if row.spoken]
    if not scored:
        return table.status
    row = next((row for row in scored if row.spoken not in said_before), scored[-1])
    parts = [row.spoken]
    if not row.sure:
        parts.append("That is not sure.")
    parts.append(table.status)
    return " ".join(parts)


def _sounds_and_speech(old: State, new: State) -> Iterator[Cue]:
    before, table = old.table, new.table
    if not (before and table and before.id == table.id):
        return
    earlier_alert = before.alert.id if before.alert else None
    if table.alert and table.alert.id != earlier_alert:
        yield Cue(0, "alert", CHECK)
    elif _open_questions(table) - _open_questions(before):
        yield Cue(0, speech=CHECK)
    elif new.camera and _cards_played(table) > _cards_played(before):
        yield Cue(0, "card")
    if table.scored > before.scored:
        yield Cue(0, speech=_spoken_result(before, table))
    if new.camera and new.camera.warning and not (old.camera and old.camera.warning):
        yield Cue(0, "warning")


def _totals(table: Table) -> dict[str, str]:
    return {player: group.total for group in table.grid.groups for player in group.players}


def changed_totals(before: Table | None, table: Table | None) -> str:
    """Such as "Ann and Cat 0 → 41, Ben 14 → 27."; empty where no total has changed."""
    if not (before and table and before.id == table.id):
        return ""
    earlier_totals = _totals(before)
    players_by_change: dict[str, list[str]] = {}
    for player, total in _totals(table).items():
        earlier = earlier_totals.get(player, total)  # a newcomer's total is no change
        if earlier != total:
            players_by_change.setdefault(f"{earlier} → {total}", []).append(player)
    if not players_by_change:
        return ""
    return ", ".join(f"{listed(players)} {change}" for change, players in players_by_change.items()) + "."


def cued(old: State, new: State, notices: Sequence[str], way_back: Action | None = None) -> State:
    """The new state with cues for all that has changed. `way_back` undoes the edit that changed it, if one did."""
    fresh = []
    # One notice holds all the words, since a screen shows only the latest.
    notice = " ".join(filter(None, [changed_totals(old.table, new.table), *notices]))
    if notice:
        fresh.append(Cue(0, notice=notice, way_back=way_back))
    fresh += _sounds_and_speech(old, new)
    first_id = old.cues[-1].id + 1 if old.cues else 1
    numbered = [replace(cue, id=id) for id, cue in enumerate(fresh, first_id)]
    return replace(new, cues=(*old.cues, *numbered)[-LATEST:])
