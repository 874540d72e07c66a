"""A review of photographs: the photographs, the one thing that it asks, and the deal that comes of them."""

from dataclasses import replace

from companion import state
from companion.actions import Action, sentence
from companion.commands import offered_at
from companion.commands.calls import WhoLed
from companion.commands.counting import CountWonCards
from companion.commands.deals import LookThrough, Misdeal, RemoveDeal
from companion.commands.review import AddToGame, CloseReview, ConfirmOrder, MovePhoto, NameOwners, WhoseCard
from companion.open_game import OpenGame
from companion.reviewing import PhotoReview, PlayedDeal
from companion.reviewing.photos import Photograph
from companion.state import Question, Replay, ReplayedTrick
from companion.views.replay import replay
from scorekeeper.players import listed
from vision.review.layouts import LAYOUTS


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
    actions.append(Action("Close the review", CloseReview(review.id), name="close"))
    return state.Photos(
        review.layout,
        sentence(LAYOUTS[review.layout]),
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
    notes = []
    missing = review.result.missing if review.result else 0
    if missing == 1:
        notes.append("The photograph of one trick is missing.")
    elif missing:
        notes.append(f"The photographs of {missing} tricks are missing.")
    notes += [photo.shot.problem for photo in review.photos if photo.shot.problem]
    notes += review.result.notes if review.result else [review.problem]
    if review.result and review.edits.set_aside and not review.unconfirmed:
        notes.append(f"Earlier answers that do not apply to these photographs are set aside: {review.edits.set_aside}.")
    return " ".join(dict.fromkeys(note if note.endswith(".") else sentence(note) for note in notes if note))


def _illustrated(review: PhotoReview, trick: ReplayedTrick) -> ReplayedTrick:
    """Give a trick the photograph that shows most of its cards, with the players' names drawn on it."""
    cards = {slot.card for slot in trick.slots}

    def shared(photo: Photograph) -> int:
        return len(cards & {seen.card for seen in photo.shot.read})

    photo = max(review.photos, key=shared)
    if trick.picture and 2 * shared(photo) > len(cards):
        return replace(trick, picture=review.picture_id(photo))
    return trick


def _replay(review: PhotoReview, shown: Replay, asking: bool) -> Replay:
    shown = replace(shown, tricks=tuple(_illustrated(review, trick) for trick in shown.tricks))
    if not review.edits.can_undo:
        shown = replace(shown, undo=Action("Undo", None, name="undo"))
    if asking:  # the answer may change all the rest
        return replace(shown, alert=None, questions=())
    # These ways out are for a deal on the table. Where cards lie at their seats, the seats say who led.
    unfit = (LookThrough, CountWonCards, WhoLed) if review.layout == "seats" else (LookThrough, CountWonCards)
    questions = []
    for question in shown.questions:
        # While photographs are still coming, whether it was a deal at all is left for the table to ask.
        if any(isinstance(action.command, RemoveDeal) for action in question.actions):
            continue
        fitting = tuple(action for action in question.actions if not isinstance(action.command, unfit))
        questions.append(replace(question, actions=fitting))
    return replace(shown, questions=tuple(questions))


def photo_review(review: PhotoReview, table: OpenGame | None) -> state.ReviewScreen:
    shown = state.ReviewScreen(review.id, _photos(review), message=_message(review), question=_question(review))
    if not (open_game := review.open_game):
        return shown
    with offered_at(open_game.id):
        if not (deal := replay(open_game, 0, whole=False)):
            return shown
        actions = []
        if table and table.tracked:
            actions.append(Action("Add to the game", AddToGame(open_game.id), main=not shown.question, name="add"))
        void = open_game.tricks.find_deal(deal.deal).void
        actions.append(Action("Misdeal", None if void else Misdeal(deal.deal), name="misdeal"))
    return replace(shown, replay=_replay(review, deal, shown.question is not None), actions=tuple(actions))


def played_review(played: PlayedDeal) -> state.ReviewScreen:
    with offered_at(played.open_game.id):
        return state.ReviewScreen(played.id, None, replay(played.open_game, played.deal, whole=True))
