"""A review of photographs: the photographs, the one thing that it asks, and the deal that comes of them."""

from collections.abc import Mapping
from dataclasses import replace

from companion import state
from companion.actions import Action, sentence
from companion.board import BoardTrick
from companion.commands import offered_at
from companion.commands.calls import WhoLed
from companion.commands.counting import CountWonCards
from companion.commands.deals import LookThrough, Misdeal, RemoveDeal
from companion.commands.dispute import SettleDispute
from companion.commands.review import (
    AddToGame,
    CloseReview,
    ConfirmOrder,
    MovePhoto,
    NameOwners,
    ReplaceDeal,
    WhoseCard,
    lost_deals,
)
from companion.open_game import OpenGame
from companion.reviewing import PhotoReview, PlayedDeal
from companion.reviewing.keeping import ReopenedReview
from companion.reviewing.photos import Photograph
from companion.reviews import Reviews
from companion.state import Question, Replay, ReviewScreen
from companion.views.board import board
from companion.views.dispute import dispute_board, dispute_message, dispute_question, kept_dispute
from companion.views.hands import board_of_hands, hands_actions, hands_question
from companion.views.replay import replay
from companion.workspace import Workspace
from scorekeeper import Deal
from scorekeeper.players import listed
from vision.review.layouts import LAYOUTS
from vision.review.shots import unread_notes

Photographs = Mapping[str, set[str]]  # each picture's id, with the cards in it, written like "QS"


def _photo(review: PhotoReview, place: int, photo: Photograph) -> state.Photo:
    actions = (
        Action("Earlier", MovePhoto(photo.id, place - 1) if place > 0 else None, name="earlier"),
        Action("Later", MovePhoto(photo.id, place + 1) if place < len(review.photos) - 1 else None, name="later"),
        Action("Take out", MovePhoto(photo.id, None), name="remove"),
    )
    shown = state.Photo(photo.id, photo.name, review.picture_id(photo), actions)
    if photo.id not in review.piles:
        return shown
    owner = review.owners.get(photo.id)
    owners = tuple(Action(p, NameOwners((photo.id,), (p,)), checked=p == owner) for p in review.players)
    if owner is None:
        return replace(shown, owners=owners)
    whose = f"{owner}'s pile?" if photo.id in review.guessed_piles else f"{owner}'s pile"
    return replace(shown, whose=whose, owners=owners)


def _photos(review: PhotoReview) -> state.Photos:
    actions = []
    if review.layout == "seats" and review.open_game and "seats" not in review.unconfirmed:
        actions.append(Action("The names are wrong", WhoseCard(), hint="Say again who sits where", name="seats"))
    if review.result and review.result.hands and review.open_game:
        actions += hands_actions(review.result.hands, review.open_game.id)
    if review.disputing:
        actions.append(Action("Review a whole deal", SettleDispute(on=False), name="whole"))
    elif len(review.photos) <= 2 and review.layout != "hands":
        hint = "From photographs of just the two tricks in question"
        actions.append(Action("Settle one dispute", SettleDispute(), hint=hint, name="dispute"))
    actions.append(Action("Close the review", CloseReview(review.id), name="close"))
    return state.Photos(
        review.layout,
        "One photograph of each of the two tricks." if review.disputing else sentence(LAYOUTS[review.layout]),
        review.kind,
        review.players,
        review.rules.options(),
        review.first,
        tuple(_photo(review, place, photo) for place, photo in enumerate(review.photos)),
        review.unread,
        tuple(actions),
    )


def _whose_pile(review: PhotoReview) -> Question:
    photo = next(each for each in review.photos if each.id == review.guessed_piles[0])
    actions = [Action(player, NameOwners((photo.id,), (player,))) for player in review.players]
    owners = tuple(review.owners[pile] for pile in review.piles)
    actions.append(
        Action("All are as listed", NameOwners(tuple(review.piles), owners), hint=listed(owners), name="all")
    )
    text = f"Whose won cards are these? ({photo.name})"
    return Question(f"pile-{photo.id}", text, tuple(actions), review.picture_id(photo, names=False))


def _question(review: PhotoReview) -> Question | None:
    if card := review.asked_card:
        actions = [Action(player, WhoseCard(card.id, player)) for player in review.players]
        name = card.place.card.symbol if card.place.card else "this card"
        return Question(f"card-{card.id}", f"Who played {name}?", tuple(actions), f"card-{card.id}")
    if not (review.result and review.open_game):
        return None
    if review.result.hands:
        return hands_question(review.result.hands, review.open_game.id)
    if "owners" in review.unconfirmed:
        return _whose_pile(review)
    if "order" in review.unconfirmed or review.result.order_doubted:
        actions = [Action("This order is right", ConfirmOrder(review.open_game.id), name="order")]
        if "order" in review.unconfirmed:
            actions.append(Action("Let the cards choose", ConfirmOrder(review.open_game.id, right=False), name="cards"))
        text = "Are the photographs listed in the order of play? Move any that is out of place."
        return Question(f"order-{review.open_game.id}", text, tuple(actions))
    return None


def _message(review: PhotoReview) -> str:
    notes = [review.result.missing_note] if review.result else []
    notes += [photo.shot.problem for photo in review.photos if photo.shot.problem]
    notes += review.result.notes if review.result else [review.problem]
    if review.result and review.edits.set_aside and not review.unconfirmed:
        notes.append(f"Earlier answers that do not apply to these photographs are set aside: {review.edits.set_aside}.")
    return " ".join(dict.fromkeys(note if note.endswith(".") else sentence(note) for note in notes if note))


def _illustrated(trick: BoardTrick, photographs: Photographs) -> BoardTrick:
    """Give a trick the photograph that shows most of its cards, with the players' names drawn on it."""
    cards = {str(played.card) for played in trick.cards}
    for picture, shown in photographs.items():
        if trick.picture and 2 * len(cards & shown) > len(cards):
            return replace(trick, picture=picture)
    return trick


def _replay(review: PhotoReview | ReopenedReview, shown: Replay) -> Replay:
    if not review.edits.can_undo:
        shown = replace(shown, undo=Action("Undo", None, name="undo"))
    # These ways out are for a deal on the table. Where cards lie at their seats, the seats say who led.
    unfit: tuple[type, ...] = (LookThrough, CountWonCards)
    if isinstance(review, PhotoReview) and review.layout == "seats":
        unfit += (WhoLed,)
    questions = []
    for question in shown.questions:
        # While photographs are still coming, whether it was a deal at all is left for the table to ask.
        if any(isinstance(action.command, RemoveDeal) for action in question.actions):
            continue
        fitting = tuple(action for action in question.actions if not isinstance(action.command, unfit))
        questions.append(replace(question, actions=fitting))
    return replace(shown, questions=tuple(questions))


def _deal_actions(open_game: OpenGame, deal: Deal, table: OpenGame | None, asking: bool) -> tuple[Action, ...]:
    actions = []
    if deal.unplayed:  # only its hands are known
        if table and table.tracked and not deal.details.caveats:
            actions.append(Action("Add to the game", AddToGame(open_game.id), main=True, name="add"))
        return tuple(actions)
    if table and table.tracked:
        actions.append(Action("Add to the game", AddToGame(open_game.id), main=not asking, name="add"))
        if lost_deals(table):
            actions.append(Action("In place of a deal…", ReplaceDeal(open_game.id, table.id), name="replace"))
    actions.append(Action("Misdeal", None if deal.void else Misdeal(deal.id), name="misdeal"))
    return tuple(actions)


def _with_deal(
    shown: ReviewScreen,
    review: PhotoReview | ReopenedReview,
    photographs: Photographs,
    gap_known: bool,
    workspace: Workspace,
) -> ReviewScreen:
    """Add the deal that came of the photographs, if one did."""
    open_game = review.open_game
    if open_game is None or not open_game.tricks.deals:
        return shown
    deal = open_game.tricks.deals[0]
    with offered_at(open_game.id):
        replayed = _replay(review, replay(open_game, deal, whole=False))
        if shown.question:  # the answer may change all the rest
            replayed = replace(replayed, alert=None, questions=())
        drawn = board(open_game, deal, workspace.reviews, gap_known)
        tricks = tuple(_illustrated(trick, photographs) for trick in drawn.tricks)
        drawn = replace(drawn, title="From photographs", tricks=tricks)
        if not deal.tricks:
            drawn = replace(drawn, photographs=tuple(photographs))
        actions = _deal_actions(open_game, deal, workspace.table, asking=shown.question is not None)
    if deal.unplayed:
        dealt = review.result.hands if isinstance(review, PhotoReview) and review.result else None
        drawn = board_of_hands(drawn, deal, dealt)
        replayed = replace(replayed, questions=(), calling=None)
    return replace(shown, replay=replayed, board=drawn, actions=actions)


def _with_keeping(shown: ReviewScreen, kept_id: str, reviews: Reviews) -> ReviewScreen:
    if why := reviews.not_kept.get(kept_id):
        return replace(shown, message=f"{shown.message} This review could not be kept: {why}.".strip())
    return replace(shown, kept=reviews.is_kept(kept_id))


def _dispute(review: PhotoReview) -> ReviewScreen:
    problems = [sentence(photo.shot.problem) for photo in review.photos if photo.shot.problem]
    message = " ".join(
        [*problems, *unread_notes([photo.shot for photo in review.photos]), dispute_message(review)]
    ).strip()
    question = dispute_question(review.dispute) if review.dispute else None
    drawn = dispute_board(review.dispute)
    return ReviewScreen(review.id, _photos(review), message=message, question=question, dispute=drawn)


def photo_review(review: PhotoReview, workspace: Workspace) -> ReviewScreen:
    if review.disputing:
        return _with_keeping(_dispute(review), review.kept_id, workspace.reviews)
    shown = ReviewScreen(review.id, _photos(review), message=_message(review), question=_question(review))
    photographs = {}
    for photo in review.photos:
        if picture := review.picture_id(photo):
            photographs[picture] = set(map(str, review.cards_in(photo)))
    gap_known = review.result is None or review.result.gap_known
    return _with_keeping(
        _with_deal(shown, review, photographs, gap_known, workspace), review.kept_id, workspace.reviews
    )


def _reopened(review: ReopenedReview, workspace: Workspace) -> ReviewScreen:
    summary = review.kept.summary
    if summary.is_dispute:
        return ReviewScreen(review.id, None, dispute=kept_dispute(review))
    photographs = {}
    for number, photograph in enumerate(summary.photographs):
        photographs[review.picture_id(number)] = {card for card, _ in photograph.cards}
    return _with_deal(ReviewScreen(review.id, None), review, photographs, summary.gap_known, workspace)


def played_review(played: PlayedDeal, workspace: Workspace) -> ReviewScreen:
    if isinstance(played, ReopenedReview):
        return _with_keeping(_reopened(played, workspace), played.kept_id, workspace.reviews)
    open_game = played.open_game
    deals = open_game.tricks.deals
    if not deals:
        return ReviewScreen(played.id, None)
    deal = next((each for each in deals if each.id == played.deal), deals[0])
    with offered_at(open_game.id):
        drawn = board(open_game, deal, workspace.reviews)
        return ReviewScreen(played.id, None, replay(open_game, deal, whole=True), board=drawn)
