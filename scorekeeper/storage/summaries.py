"""What the store keeps of a game beside its steps, so that the list and the standings need replay none."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from scorekeeper.entered import Points
from scorekeeper.ledger import Game, source_of
from scorekeeper.standings.results import counts, places


@dataclass(frozen=True)
class StoredGame:
    """One line in the list of stored games."""

    id: int
    kind: str
    started: datetime
    players: tuple[str, ...] = ()
    totals: dict[str, Points] | None = None
    winners: tuple[str, ...] = ()
    problem: str | None = None  # why it cannot be opened
    sure: bool = True
    dated: date | None = None  # where its date was set
    source: str = ""  # a digest of what it was imported from
    # These two are empty until it is over.
    places: Sequence[Sequence[Sequence[str]]] = ()
    counts: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    @property
    def date(self) -> date:
        """When it was played: the date that was set, or else the day on which it was begun."""
        return self.dated or self.started.astimezone().date()


def summarise(game: Game) -> str:
    """A game's summary, as JSON."""
    more: dict[str, object] = {}
    if game.date:
        more["date"] = game.date.isoformat()
    if source := source_of(game):
        more["source"] = source
    if game.winners:
        more |= {"places": places(game), "counts": counts(game)}
    return json.dumps([game.players, game.totals, game.winners, game.sure, more])


def is_whole(summary: object) -> bool:
    """Whether a summary has all its parts. Any other is made again from the game's steps."""
    return isinstance(summary, str) and summary.endswith("}]")


def listed_game(id: int, kind: str, started: datetime, summary: str) -> StoredGame:
    players, totals, winners, sure, more = json.loads(summary)
    return StoredGame(
        id,
        kind,
        started,
        tuple(players),
        totals,
        tuple(winners),
        sure=sure,
        dated=date.fromisoformat(more["date"]) if "date" in more else None,
        source=more.get("source", ""),
        places=more.get("places", ()),
        counts=more.get("counts", {}),
    )
