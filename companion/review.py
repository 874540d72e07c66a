"""Reviews one deal from its photographs: the deal as a game, with a picture for each play."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import scorekeeper
from scorekeeper import Deal, InputError
from scorekeeper.bridge.game import Bridge
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from scorekeeper.players import counted, find_player, listed
from scorekeeper.tricks.calls import Stage
from scorekeeper.tricks.chance import UNWEIGHED, rounded
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import CALLS
from vision.reader.health import FEWEST_CARDS
from vision.reader.marking import SINGLED_OUT, jpeg, mark, shrunk
from vision.review import labels, readings
from vision.review.assignment import namings
from vision.review.chain import chain
from vision.review.dealt_hands import DealtHands, SaidOfHands, dealt_hands
from vision.review.jokers import settle_either_way
from vision.review.layouts import Pictured, misfit, seeming_layout, tricks_in
from vision.review.orders import told_order
from vision.review.piles import Piles, count_piles
from vision.review.settling import Settled, settle
from vision.review.shots import MOST_NAMED, Shot, name_among, of_one_deck, unread_notes
from vision.review.turns import PictureTurn
from vision.sighting import Sighting

NO_ORDER = "Piles give the points but not the order of play, so they prove no revoke."
WHOSE_PILES = "Only the order in which the photographs came says whose pile is whose."
NO_BOTTOM = "No one seat is at the bottom of most photographs. Say who is at the bottom."
GUESSED_ORDER = "The order of the photographs is a guess. Check the tricks, and put them in order of play."
UNLIKELY = "The cards break too many rules: photographs may be turned, or the game may be another."
UNREADABLE = (
    "{} can be seen in these photographs but not read: take them nearer and sharper, "
    "or if this deck has no corner indices, type the score"
)
PICTURE_SIZE = 760


@dataclass
class Review:
    """One deal as its photographs show it, in a game of its own."""

    game: TrickGame
    pictures: dict[int, bytes] = field(default_factory=dict)  # by play
    notes: list[str] = field(default_factory=list)
    piles: Piles | None = None
    hands: DealtHands | None = None
    again: Callable[..., "Review"] | None = None
    missing: int = 0  # tricks with no photograph
    missing_note: str = ""  # says so; it is among the notes, or the deal's caveats, too
    gap_known: bool = True  # where in the deal a missing trick belongs
    shots_in_order: list[Shot] = field(default_factory=list)  # all that were given, in the order that was settled
    order_doubted: bool = False
    named: dict[Shot, Shot] = field(default_factory=dict)  # each that was given, as the letters of them all name it
    labelled: dict[Shot, bytes] = field(default_factory=dict)  # JPEGs, with the cards marked and the names drawn
    questions: list[dict[str, Any]] = field(default_factory=list)  # those that the game cannot ask, as in the report

    def ask(self, kind: str, question: str, answer: str | None = None) -> None:
        self.questions.append({"deal": 1, "trick": None, "kind": kind, "question": question, "answer": answer})

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = scorekeeper.report(self.game)
        report["notes"] = [*self.notes, *report["notes"]]
        report["questions"] = [*self.questions, *report["questions"]]
        report["questions"].sort(key=lambda question: question["kind"] != "points")  # its answer settles the rest
        return report

    def add_to(self, game: TrickGame) -> dict[int, bytes]:
        """Make this the next deal of another game, rulings and all. Returns the pictures by their new ids."""
        return self.adopted_by(game)[1]

    def adopted_by(self, game: TrickGame, instead_of: int | None = None) -> tuple[Deal, dict[int, bytes]]:
        """As `add_to`, or in place of one of that game's deals. Returns the new deal too."""
        if not self.game.deals or not self.game.deals[0].started:
            raise InputError("this review holds no deal, so there is nothing to add")
        deal = self.game.deals[0]
        if deal.unplayed and deal.details.caveats:
            raise InputError("known hands prove revokes, so these are added only once they are sure")
        if deal.unplayed and instead_of is not None:
            raise InputError("hands with no play and no result cannot take the place of a deal")
        place = -1 if instead_of is None else game.find_deal(instead_of).number - 1
        ids = game.adopt(deal, instead_of)
        return game.deals[place], {ids[play]: picture for play, picture in self.pictures.items() if play in ids}

    def revised(self) -> "Review":
        """The photographs thought through again, under the calls that have since been made."""
        if not self.again or not self.game.deals:
            return self
        return self.again(like=self.game.deals[0])


def _count_piles(shots: Sequence[Shot], owners: Sequence[str], game: TrickGame) -> Piles:
    players = game.players
    try:
        if len(shots) != len(players):
            raise InputError(
                f"piles takes one photograph for each of {listed(players)}, in that order, not {len(shots)}; "
                "for a player who took nothing, photograph the bare table"
            )
        if sorted(owners) != sorted(players):
            raise InputError(f"each of {listed(players)} has one pile")
        piles = [shots[owners.index(player)].sightings for player in players]
        return count_piles(piles, game.terms, unread=any(shot.unread for shot in shots))
    except InputError:
        seems = seeming_layout(shots, len(players))
        if seems != "piles":
            raise misfit("piles", seems) from None
        raise


def _taken_in_this_order(shots: Sequence[Shot]) -> bool:
    """Whether the photographs' times or numbers bear out the order in which they came."""
    told = told_order(shots)
    return told is not None and told.places == told.batches == tuple(range(len(shots)))


def _review_piles(review: Review, shots: Sequence[Shot], owners: Sequence[str] | None, order_confirmed: bool) -> None:
    game = review.game
    if len(shots) != len(game.players):
        shots = [shot for shot in shots if not shot.problem]
    named = [find_player(owner, game.players) for owner in owners or game.players]
    piles = _count_piles(shots, named, game)
    if not (owners or order_confirmed or _taken_in_this_order(shots)):
        piles = replace(piles, doubts=(WHOSE_PILES, *piles.doubts), chance=piles.chance * UNWEIGHED)
        review.ask("owners", "Whose pile is whose?", listed(named))
    review.piles = piles
    piles.enter(game)
    for card in sorted(piles.guessed):
        review.ask("points", f"Who took {card.symbol}?", piles.takers[card])
    for shot, owner in zip(shots, named, strict=True):
        if not shot.problem:
            review.labelled[shot] = jpeg(labels.with_owner(shot, owner))
    whose = listed(f"{name_among(shot, shots)} is {owner}'s" for shot, owner in zip(shots, named, strict=True))
    review.notes += [f"Of the piles, {whose}.", NO_ORDER]


def _review_hands(review: Review, shots: Sequence[Shot], said: SaidOfHands) -> None:
    game = review.game
    if not isinstance(game, Bridge):
        raise InputError("the hands layout is for Bridge")
    review.hands = dealt = dealt_hands(shots, game.players, said)
    dealt.enter(game)
    review.notes += dealt.notes(shots)
    if not dealt.seats_known:
        review.ask("owners", "Whose hand is whose?")
    if not dealt.needs_photographs:
        for card in dealt.held.doubted:
            review.ask("hand", f"Who holds {card.symbol}?", dealt.holder(card))
    shown = {player: dealt.shown.hands[place] for player, place in dealt.places.items()}
    for shot in shots:
        if hands := {player: hand.cards for player, hand in shown.items() if hand.shot is shot}:
            review.labelled[shot] = jpeg(labels.with_hands(shot, hands))
    if len(review.labelled) > 1:
        whose = (f"{name_among(hand.shot, shots)} is {player}'s" for player, hand in shown.items() if hand.shot)
        review.notes.append(f"Of the hands, {listed(whose)}.")


def _missing_sentence(settled: Settled) -> str:
    gaps = list(settled.best.gaps)
    if len(gaps) > 1:
        return f"The photographs of {len(gaps)} tricks are missing."
    if settled.gap_known:
        return f"The photograph of trick {gaps[0] + 1} is missing."
    return "The photograph of one trick is missing."


def _doubt(review: Review, settled: Settled, shots: Sequence[Shot], bottom_said: bool) -> list[str]:
    """Ask what would settle the doubts, and return them as sentences."""
    doubts = []
    if settled.order_doubted:
        doubts.append(GUESSED_ORDER)
    if settled.turns_doubted:
        names = listed((name_among(shot, shots) for shot in settled.turns_doubted[:MOST_NAMED]), "or")
        doubts.append(f"{names} may be turned, or taken from another seat. Check whose cards are whose.")
    if settled.unlikely:
        doubts.append(UNLIKELY)
    if settled.bottom_doubted and not bottom_said:
        doubts.append(NO_BOTTOM)
        review.ask("bottom", "Who is at the bottom of the photographs?", review.game.players[0])
    if review.missing:
        review.missing_note, review.gap_known = _missing_sentence(settled), settled.gap_known
    if settled.gap_doubted:
        doubts.insert(0, review.missing_note)
    elif review.missing:
        review.notes.append(review.missing_note)
    unfinished = review.missing > 1  # the game asks for the points itself
    if (settled.gap_doubted or settled.turns_doubted or settled.unlikely) and not unfinished:
        review.ask("points", "What did each player take?")
    if settled.order_doubted:
        review.ask("order", "In what order were the tricks played?")
    return doubts


def _in_order(shots: Sequence[Shot], tricks: Sequence[Pictured], as_given: Sequence[Pictured]) -> list[Shot]:
    """All the photographs in the order of these tricks. If that is a new order, those with no trick go last."""
    before, after = (list(dict.fromkeys(trick.shot for trick in each)) for each in (as_given, tricks))
    if before == after:
        return list(shots)
    return list(dict.fromkeys([*(shot for trick in tricks for shot in trick.copies), *shots]))


def _draw_plays(tricks: Sequence[Pictured], ids: Mapping[Sighting, int]) -> dict[int, bytes]:
    """For each play, its trick's photograph with that card singled out."""
    pictures = {}
    for trick in tricks:
        picture, scale = shrunk(trick.shot.picture, PICTURE_SIZE)
        for seen in trick.sightings:
            mark(picture, seen.poses * scale)
        for seen in trick.sightings:
            own = picture.copy()
            mark(own, seen.poses * scale, colour=SINGLED_OUT)
            pictures[ids[seen]] = jpeg(own)
    return pictures


def _review_tricks(
    review: Review, shots: Sequence[Shot], layout: str, sized: bool, bottom: str | None, order_confirmed: bool
) -> None:
    game, by_seat = review.game, layout == "seats"
    players, playing = game.players, len(game.terms.playing)
    tricks = tricks_in(shots, layout, len(players) if by_seat else playing, playing)
    if not sized and len(tricks) != game.terms.each:
        with suppress(InputError):  # only some games' hands change in size
            game.set_cards(len(tricks))
            review.notes.append(f"The hand is taken to be of {len(tricks)} cards, one for each trick shown.")
    terms = game.current_deal.terms
    if len(tricks) > terms.each:
        raise InputError(f"the photographs show {len(tricks)} tricks, but a deal has {terms.each}")
    if by_seat:
        at_bottom = players.index(find_player(bottom, players)) if bottom else 0
        ways = readings.of_rings(tricks, len(players), at_bottom, [players.index(player) for player in terms.playing])
    else:
        ways = readings.of_rows(tricks, len(terms.playing))
    named = namings([seen for trick in tricks for seen in trick.sightings], sorted(terms.cards))
    settled, names = settle_either_way(lambda each: settle(terms, ways, each, by_seat, order_confirmed), named, tricks)
    review.missing, review.order_doubted = terms.each - len(tricks), settled.order_doubted
    review.shots_in_order = _in_order(shots, settled.tricks, tricks)
    doubts = _doubt(review, settled, shots, bottom is not None)

    chained = chain(game.current_deal, settled, names, by_seat, in_doubt=bool(doubts or review.missing))
    ids = game.set_plays([play for play, _ in chained.placed])
    chance = settled.chance * chained.chance
    if NO_BOTTOM in doubts:
        chance *= UNWEIGHED
    game.mark(game.deals[0].id, caveats=(*doubts, *chained.doubts), chance=rounded(chance))
    if not game.deals[0].complete:
        game.end_deal()

    play_ids = {seen: id for id, (_, seen) in zip(ids, chained.placed, strict=True) if seen}
    review.pictures = _draw_plays(settled.tricks, play_ids)
    played_by = {seen: play.player for play, seen in chained.placed if seen and play.player}
    turns = settled.turns
    for shot in shots:
        if shot.problem:
            continue
        review.labelled[shot] = jpeg(labels.with_players(shot, played_by, by_seat))
        if shot not in turns:
            review.notes.append(f"{name_among(shot, shots)} shows no new trick, and is left out.")
    if turned := [name_among(shot, shots) for shot, turn in turns.items() if turn != PictureTurn()]:
        review.notes.append(f"Taken to face another way than the rest: {listed(turned)}.")
    if review.shots_in_order != list(shots):
        review.notes.append("The photographs were not in order of play, and have been put in another order.")


def _repeat_calls(game: TrickGame, like: Deal) -> None:
    details, terms = {name: getattr(like.details, name) for name in CALLS}, like.terms
    del details["hands"]  # that deal may still be in play, and the board would show them
    if terms.trump_known:
        details |= {"trump": terms.trump, "no_trump": terms.trump is None}
    if terms.each != game.terms.each:
        details["cards"] = terms.each
    game.mark(game.begin_deal().id, dealer=like.dealer, **details)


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
    of_hands: SaidOfHands | None = None,
) -> Review:
    """`like` is the deal that the photographs are of, with its dealer, its hand and any calls.

    `bottom` sits at the bottom of the usual picture, and is otherwise the first of the players. With `order_confirmed`
    a person has said that the order is right. `owners` gives each pile photograph's player. `of_hands` is
    what has been said of photographs of the hands.
    """
    game = next(kind for kind in KINDS.values() if isinstance(rules, kind.rules)).start(players, rules)
    if not isinstance(game, TrickGame):
        raise InputError("only a game of tricks can be reviewed from photographs")
    if like and like.variant.calls_at(Stage.BEFORE_PLAY):
        _repeat_calls(game, like)
    if first and layout != "hands":
        game.set_opening(first=first)
    problems = [shot.problem for shot in shots if shot.problem]
    if problems and len(problems) == len(shots):
        raise InputError(problems[0])
    unread, read = sum(shot.unread for shot in shots), sum(len(shot.read) for shot in shots)
    if unread >= FEWEST_CARDS and unread > read:
        raise InputError(UNREADABLE.format(counted(unread, "card")))
    if not read:
        raise InputError("no cards can be read in these photographs")
    review = Review(game, notes=problems, shots_in_order=list(shots))
    if read < len(game.terms.cards):  # once the whole pack is read, any other outline is no card of it
        review.notes += unread_notes(shots)
    said: dict[str, Any] = {
        "bottom": bottom,
        "order_confirmed": order_confirmed,
        "owners": owners,
        "of_hands": of_hands,
    }
    review.again = partial(review_shots, shots, players, rules, layout, first, **said)
    review.named = dict(zip(shots, of_one_deck(shots, game.terms.has_jokers), strict=True))
    as_given = {named: shot for shot, named in review.named.items()}
    shots = review.shots_in_order = [review.named[shot] for shot in shots]
    if layout == "piles":
        _review_piles(review, shots, owners, order_confirmed)
    elif layout == "hands":
        _review_hands(review, shots, of_hands or SaidOfHands())
    else:
        _review_tricks(review, shots, layout, like is not None, bottom, order_confirmed)
    review.shots_in_order = [as_given[shot] for shot in review.shots_in_order]
    review.labelled = {as_given[shot]: picture for shot, picture in review.labelled.items()}
    return review
