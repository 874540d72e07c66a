"""Reviews one deal from its photographs: the deal as a game, with a picture for each play."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import scorekeeper
from scorekeeper import Hearts, InputError, Rules
from scorekeeper.players import find_player, listed
from vision.reader.marking import SINGLED_OUT, jpeg, mark, shrunk
from vision.review.chain import chain
from vision.review.layouts import misfit, seeming_layout, tricks_in
from vision.review.piles import Piles, count_piles
from vision.review.shots import Shot

NO_ORDER = "Piles give the points but not the order of play, so they prove no revoke."
PICTURE_SIZE = 760


@dataclass
class Review:
    game: Hearts
    pictures: dict[int, bytes] = field(default_factory=dict)  # by play
    notes: list[str] = field(default_factory=list)
    piles: Piles | None = None

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = scorekeeper.report(self.game) | {"notes": self.notes}
        for card in sorted(self.piles.guessed) if self.piles else ():
            answer = self.piles.takers[card] if self.piles else None
            question = {"deal": 1, "trick": None, "kind": "points", "question": f"Who took {card.symbol}?"}
            report["questions"].append(question | {"answer": answer})
        return report

    def add_to(self, game: Hearts) -> dict[int, bytes]:
        """Make this the next deal of another game, rulings and all. Returns the pictures by their new ids."""
        deal = self.game.deals[0]
        if set(deal.players) != set(game.players):
            raise InputError(f"this deal is between {listed(deal.players)}, who are not that game's players")
        if deal.players not in [game.players[n:] + game.players[:n] for n in range(len(game.players))]:
            raise InputError("the players sit in another order in that game")
        with game.step("reviewed deal"):
            game._between_deals()
            id = game._chosen(None).id
            new = game.set_plays([replace(play, id=0) for play in deal.plays], id)
            ids, marks = dict(zip((play.id for play in deal.plays), new, strict=True)), deal._record.marks
            rulings = tuple(
                replace(
                    r,
                    plays=tuple(ids[p] for p in r.plays),
                    basis=tuple((ids[p], card, who) for p, card, who in r.basis),
                )
                for r in marks.rulings
                if all(p in ids for p, *_ in r.basis)
            )
            game._mark(game._deal(id), rulings=rulings, claimed=marks.claimed, claimer=marks.claimer, moon=marks.moon)
            if marks.entered is not None:
                game.enter_points(
                    dict(zip(deal.players, marks.entered, strict=True)), id, bonus_taker=marks.bonus_taker
                )
        return {ids[play]: picture for play, picture in self.pictures.items() if play in ids}


def _piles(review: Review, shots: Sequence[Shot]) -> None:
    players = review.game.players
    seems = seeming_layout(shots, len(players))
    if len(shots) != len(players):
        if seems != "piles":
            raise misfit("piles", seems)
        raise InputError(
            f"piles takes one photograph for each of {listed(players)}, in that order, not {len(shots)}; "
            "for a player who took nothing, photograph the bare table"
        )
    try:
        review.piles = count_piles([shot.sightings for shot in shots], players, review.game.rules)
    except InputError:
        if seems != "piles":
            raise misfit("piles", seems) from None
        raise
    review.piles.enter(review.game)
    review.notes.append(NO_ORDER)


def _tricks(review: Review, shots: Sequence[Shot], layout: str, first: str | None) -> None:
    game = review.game
    tricks = tricks_in(shots, layout, len(game.players))
    placed = chain(game, tricks, layout == "seats", first and find_player(first, game.players))
    ids = game.set_plays([play for play, _ in placed])
    if not game.deals[0].complete:
        game.end_deal()
    plays = {seen: (id, play) for id, (play, seen) in zip(ids, placed, strict=True) if seen}
    for trick in tricks:
        picture, scale = shrunk(trick.shot.picture, PICTURE_SIZE)
        for seen in trick.sightings:
            mark(picture, seen.poses * scale)
        for seen in trick.sightings:
            mark(own := picture.copy(), seen.poses * scale, colour=SINGLED_OUT)
            review.pictures[plays[seen][0]] = jpeg(own)
    used = {trick.shot for trick in tricks}
    review.notes += [
        f"{s.path.name} shows no new trick, and is left out." for s in shots if s not in used and not s.problem
    ]


def review_shots(
    shots: Sequence[Shot], players: Sequence[str], rules: Rules, layout: str, first: str | None = None
) -> Review:
    review = Review(Hearts(players, rules), notes=[shot.problem for shot in shots if shot.problem])
    if not any(shot.read for shot in shots):
        raise InputError(
            review.notes[0] if len(review.notes) == len(shots) else "no cards can be read in these photographs"
        )
    if layout == "piles":
        readable = [shot for shot in shots if not shot.problem]
        _piles(review, shots if len(shots) == len(players) else readable)
    else:
        _tricks(review, shots, layout, first)
    return review
