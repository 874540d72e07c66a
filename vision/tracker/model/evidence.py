"""Sorts a table's records into what the model observes, with one record for each time that a card was put down."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from vision.tracker.model.neighbours import TOGETHER
from vision.tracker.model.pushes import with_pushes_joined
from vision.tracker.model.refound import joined, picture_turns
from vision.tracker.records import Gap, Gather, Landing, Record, UnreadCard


class Evidence(NamedTuple):
    cards: list[Landing | UnreadCard]  # in order of time
    gathers: list[Gather]  # likewise
    gaps: list[Gap]


def evidence_of(records: Sequence[Record], constrained: Collection[int] = ()) -> Evidence:
    """A landing that a person has spoken of is `constrained`, and is never joined to an earlier one."""
    records = sorted(records, key=lambda record: (record.time, record.id))
    landings = [record.at_its_best() for record in records if isinstance(record, Landing)]
    landings = with_pushes_joined(landings, constrained)
    gaps = [record for record in records if isinstance(record, Gap)]
    noticed = [gap.end for gap in gaps if gap.shifted and gap.end is not None]
    gaps += [gap for gap in picture_turns(landings) if all(abs(gap.time - end) > TOGETHER for end in noticed)]
    cards: list[Landing | UnreadCard] = [*joined(landings, gaps, constrained)]
    cards += [record for record in records if isinstance(record, UnreadCard) and record.face_up]  # no play is face down
    cards.sort(key=lambda card: (card.time, card.id))
    return Evidence(cards, [record for record in records if isinstance(record, Gather)], gaps)
