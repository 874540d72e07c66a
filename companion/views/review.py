"""A review of photographs: the photographs, the one thing that it asks, and the deal that comes of them."""

from dataclasses import replace

from companion import state
from companion.actions import Action, sentence
from companion.commands import offered_at
from companion.commands.calls import WhoLed
from companion.commands.counting import CountWonCards
from companion.commands.deals import LookThrough, Misdeal, RemoveDeal
from companion.commands.review import AddToGame, CloseReview, ConfirmOrder, MovePhoto, NameOwners, WhoseCard
from companion.reviewing import Reviewing
from companion.reviewing.photos import Photo
from companion.sitting import Sitting
from companion.state import Question, Replay, ReplayedTrick
from companion.views.replay import replay
from scorekeeper.players import listed
from vision.review.layouts import LAYOUTS


def _photo(made: Reviewing, at: int, photo: Photo) -> state.Photo:
    actions = (
        Action("Earlier", MovePhoto(photo.id, at - 1) if at else None, name="earlier"),
        Action("Later", MovePhoto(photo.id, at + 1) if at < len(made.photos) - 1 else None, name="later"),
        Action("Take out", MovePhoto(photo.id, None), name="remove"),
    )
    shown = state.Photo(photo.id, photo.name, made.picture_id(photo), actions)
    if photo.id not in made.piles:
        return shown
    owner = made.owners.get(photo.id)
    owners = tuple(Action(p, NameOwners((photo.id,), (p,)), checked=p == owner) for p in made.players)
    if owner is None:
        return replace(shown, owners=owners)
    whose = f"{owner}'s pile?" if photo.id in made.guessed_piles else f"{owner}'s pile"
    return replace(shown, whose=whose, owners=owners)


def _photos(made: Reviewing) -> state.Photos:
    actions = []
    if made.layout == "seats" and made.sitting and "seats" not in made.unsaid:
        actions.append(Action("The names are wrong", WhoseCard(), hint="Say again who sits where", name="seats"))
    actions.append(Action("Close the review", CloseReview(made.id), name="close"))
    return state.Photos(
        made.layout,
        sentence(LAYOUTS[made.layout]),
        made.kind,
        made.players,
        made.rules.options(),
        made.first,
        tuple(_photo(made, at, photo) for at, photo in enumerate(made.photos)),
        made.unread,
        tuple(actions),
    )


def _whose_pile(made: Reviewing) -> Question:
    photo = next(each for each in made.photos if each.id == made.guessed_piles[0])
    actions = [Action(player, NameOwners((photo.id,), (player,))) for player in made.players]
    owners = tuple(made.owners[pile] for pile in made.piles)
    actions.append(Action("All are as listed", NameOwners(tuple(made.piles), owners), hint=listed(owners), name="all"))
    text = f"Whose won cards are these? ({photo.name})"
    return Question(f"pile-{photo.id}", text, tuple(actions), made.picture_id(photo, names=False))


def _question(made: Reviewing) -> Question | None:
    if card := made.asked_card:
        actions = [Action(player, WhoseCard(card.id, player)) for player in made.players]
        name = card.place.card.symbol if card.place.card else "this card"
        return Question(f"card-{card.id}", f"Who played {name}?", tuple(actions), f"card-{card.id}")
    if not (made.review and made.sitting):
        return None
    if "owners" in made.unsaid:
        return _whose_pile(made)
    if "order" in made.unsaid or made.review.order_doubted:
        actions = [Action("This order is right", ConfirmOrder(made.sitting.id), name="order")]
        if "order" in made.unsaid:
            actions.append(Action("Let the cards choose", ConfirmOrder(made.sitting.id, right=False), name="cards"))
        text = "Are the photographs listed in the order of play? Move any that is out of place."
        return Question(f"order-{made.sitting.id}", text, tuple(actions))
    return None


def _message(made: Reviewing) -> str:
    notes = []
    missing = made.review.missing if made.review else 0
    if missing == 1:
        notes.append("The photograph of one trick is missing.")
    elif missing:
        notes.append(f"The photographs of {missing} tricks are missing.")
    notes += [photo.shot.problem for photo in made.photos if photo.shot.problem]
    notes += made.review.notes if made.review else [made.problem]
    if made.review and made.edits.set_aside and not made.unsaid:
        notes.append(f"Earlier answers that do not apply to these photographs are set aside: {made.edits.set_aside}.")
    return " ".join(dict.fromkeys(note if note.endswith(".") else sentence(note) for note in notes if note))


def _illustrated(made: Reviewing, trick: ReplayedTrick) -> ReplayedTrick:
    """With its photograph that has the names drawn on it."""
    cards = {spot.card for spot in trick.spots}

    def shared(photo: Photo) -> int:
        return len(cards & {seen.card for seen in photo.shot.read})

    photo = max(made.photos, key=shared)
    if trick.picture and 2 * shared(photo) > len(cards):
        return replace(trick, picture=made.picture_id(photo))
    return trick


def _replay(made: Reviewing, shown: Replay, asking: bool) -> Replay:
    shown = replace(shown, tricks=tuple(_illustrated(made, trick) for trick in shown.tricks))
    if not made.edits.can_undo:
        shown = replace(shown, undo=Action("Undo", None, name="undo"))
    if asking:  # the answer may change all the rest
        return replace(shown, alert=None, questions=())
    # These ways out are for a deal on the table. Where cards lie at their seats, the seats say who led.
    unfit = (LookThrough, CountWonCards, WhoLed) if made.layout == "seats" else (LookThrough, CountWonCards)
    questions = (
        replace(question, actions=tuple(each for each in question.actions if not isinstance(each.command, unfit)))
        for question in shown.questions
        # While photographs are still coming, whether it was a deal at all is left for the table to ask.
        if not any(isinstance(each.command, RemoveDeal) for each in question.actions)
    )
    return replace(shown, questions=tuple(questions))


def review(made: Reviewing, table: Sitting | None) -> state.Review:
    shown = state.Review(made.id, _photos(made), message=_message(made), question=_question(made))
    if not (sitting := made.sitting):
        return shown
    with offered_at(sitting.id):
        if not (deal := replay(sitting, 0, whole=False)):
            return shown
        actions = []
        if table and table.scribe:
            actions.append(Action("Add to the game", AddToGame(sitting.id), not shown.question, name="add"))
        void = sitting.tricks.find_deal(deal.deal).void
        actions.append(Action("Misdeal", None if void else Misdeal(deal.deal), name="misdeal"))
    return replace(shown, replay=_replay(made, deal, shown.question is not None), actions=tuple(actions))
