"""Reviews one deal from its photographs: the deal as a game, with a picture for each play."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import scorekeeper
from scorekeeper import Deal, InputError
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from scorekeeper.players import find_player, listed
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import CALLS
from vision.reader.marking import SINGLED_OUT, annotated, jpeg, mark, shrunk
from vision.review.chain import chain
from vision.review.labels import with_owner, with_players, with_seats
from vision.review.layouts import misfit, seeming_layout, tricks_in
from vision.review.piles import Piles, count_piles
from vision.review.shots import Shot

NO_ORDER = "Piles give the points but not the order of play, so they prove no revoke."
PICTURE_SIZE = 760


@dataclass
class Review:
    game: TrickGame
    pictures: dict[int, bytes] = field(default_factory=dict)  # by play
    notes: list[str] = field(default_factory=list)
    piles: Piles | None = None
    again: Callable[..., "Review"] | None = None
    missing: int = 0  # tricks with no photograph
    shots_in_order: list[Shot] = field(default_factory=list)  # all that were given, in the order that was settled
    order_doubted: bool = False
    labelled: dict[Shot, bytes] = field(default_factory=dict)  # JPEGs, with the cards marked and the names drawn

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = scorekeeper.report(self.game)
        report["notes"] = [*self.notes, *report["notes"]]
        for card in sorted(self.piles.guessed) if self.piles else ():
            answer = self.piles.takers[card] if self.piles else None
            question = {"deal": 1, "trick": None, "kind": "points", "question": f"Who took {card.symbol}?"}
            report["questions"].append(question | {"answer": answer})
        return report

    def add_to(self, game: TrickGame) -> dict[int, bytes]:
        """Make this the next deal of another game, rulings and all. Returns the pictures by their new ids."""
        if not self.game.deals or not self.game.deals[0].started:
            raise InputError("this review holds no deal, so there is nothing to add")
        ids = game.adopt(self.game.deals[0])
        return {ids[play]: picture for play, picture in self.pictures.items() if play in ids}

    def revised(self) -> "Review":
        """The photographs thought through again, under the trump or maker that has since been called."""
        return self.again(like=self.game.deals[0]) if self.again else self


def _piles(review: Review, shots: Sequence[Shot], owners: Sequence[str] | None) -> None:
    players = review.game.players
    seems = seeming_layout(shots, len(players))
    if len(shots) != len(players):
        if seems != "piles":
            raise misfit("piles", seems)
        raise InputError(
            f"piles takes one photograph for each of {listed(players)}, in that order, not {len(shots)}; "
            "for a player who took nothing, photograph the bare table"
        )
    named = [find_player(owner, players) for owner in owners or players]
    if sorted(named) != sorted(players):
        raise InputError(f"each of {listed(players)} has one pile")
    for shot, owner in zip(shots, named, strict=True):
        if not shot.problem:
            review.labelled[shot] = jpeg(with_owner(annotated(shot.picture, shot.read), owner))
    try:
        review.piles = count_piles([shots[named.index(player)].sightings for player in players], review.game.terms)
    except InputError:
        if seems != "piles":
            raise misfit("piles", seems) from None
        raise
    review.piles.enter(review.game)
    review.notes.append(NO_ORDER)


def _tricks(review: Review, shots: Sequence[Shot], layout: str, sized: bool, bottom: int) -> None:
    game, out = review.game, review.game.terms.out
    tricks = tricks_in(shots, layout, len(game.players), game.players.index(out) if out else None)
    if not sized and len(tricks) != game.terms.each:
        with suppress(InputError):  # only some games' hands change in size
            game.set_cards(len(tricks))
            review.notes.append(f"The hand is taken to be of {len(tricks)} cards, one for each trick shown.")
    if layout == "seats":
        tricks = [replace(t, ways=tuple(way[-bottom:] + way[:-bottom] for way in t.ways)) for t in tricks]
    review.missing = max(game.terms.each - len(tricks), 0)
    chained = chain(game.current_deal, tricks, layout == "seats")
    ids = game.set_plays([play for play, _ in chained.placed])
    game.mark(game.deals[0].id, caveats=chained.doubts)
    if not game.deals[0].complete:
        game.end_deal()
    plays = {seen: (id, play) for id, (play, seen) in zip(ids, chained.placed, strict=True) if seen}
    for trick in tricks:
        picture, scale = shrunk(trick.shot.picture, PICTURE_SIZE)
        for seen in trick.sightings:
            mark(picture, seen.poses * scale)
        for seen in trick.sightings:
            mark(own := picture.copy(), seen.poses * scale, colour=SINGLED_OUT)
            review.pictures[plays[seen][0]] = jpeg(own)
    review.order_doubted = any("order" in doubt for doubt in chained.doubts)
    for shot in shots:
        if not shot.problem:
            picture = annotated(shot.picture, shot.read)
            if named := {seen: plays[seen][1].player or "" for seen in shot.sightings if seen in plays}:
                picture = (with_seats if layout == "seats" else with_players)(picture, named)
            review.labelled[shot] = jpeg(picture)
    used = {trick.shot for trick in tricks}
    review.notes += [
        f"{s.path.name} shows no new trick, and is left out." for s in shots if s not in used and not s.problem
    ]


def _repeat_calls(game: TrickGame, like: Deal) -> None:
    marks, terms = {name: getattr(like.marks, name) for name in CALLS}, like.terms
    if terms.trump_known:
        marks |= {"trump": terms.trump, "no_trump": terms.trump is None}
    game.mark(
        game.begin_deal().id,
        **marks | {"dealer": like.dealer, "cards": terms.each if terms.each != game.terms.each else like.marks.cards},
    )


def review_shots(
    shots: Sequence[Shot],
    players: Sequence[str],
    rules: HouseRules,
    layout: str,
    first: str | None = None,
    *,
    like: Deal | None = None,
    bottom: str | None = None,
    order_confirmed: bool = False,
    owners: Sequence[str] | None = None,
) -> Review:
    """`like` is the deal that the photographs are of, with its dealer, its hand and any calls.

    `bottom` sits at the bottom of the usual picture, and is otherwise the first of the players. With `order_confirmed`
    a person has said that the order is right. `owners` gives each pile photograph's player.
    """
    game = next(kind for kind in KINDS.values() if isinstance(rules, kind.rules)).start(players, rules)
    if not isinstance(game, TrickGame):
        raise InputError("only a game of tricks can be reviewed from photographs")
    if like and like.working.variant.calls:
        _repeat_calls(game, like)
    if first:
        game.set_opening(first=first)
    review = Review(game, notes=[shot.problem for shot in shots if shot.problem])
    review.shots_in_order = list(shots)
    review.again = partial(
        review_shots,
        shots,
        players,
        rules,
        layout,
        first,
        bottom=bottom,
        order_confirmed=order_confirmed,
        owners=owners,
    )
    if order_confirmed and any(shot.batch is not None for shot in shots):
        shots = review.shots_in_order = [replace(shot, batch=None) for shot in shots]
    if not any(shot.read for shot in shots):
        raise InputError(
            review.notes[0] if len(review.notes) == len(shots) else "no cards can be read in these photographs"
        )
    if layout == "piles":
        readable = [shot for shot in shots if not shot.problem]
        _piles(review, shots if len(shots) == len(players) else readable, owners)
    else:
        _tricks(
            review, shots, layout, like is not None, game.players.index(find_player(bottom or players[0], game.players))
        )
    return review
