"""A dispute of two photographs: how far it has come, the one thing that it asks, and its verdict."""

from companion.actions import Action
from companion.board import DisputeBoard, DisputedCard, DisputedTrick, DisputeStep
from companion.commands.dispute import (
    NameShownCard,
    SayEarlier,
    SayLead,
    SayOneSatOut,
    SayPlayer,
    SayTrumps,
    TakeBackAnswer,
)
from companion.reviewing import PhotoReview
from companion.reviewing.disputing import OpenDispute
from companion.reviewing.keeping import ReopenedReview
from companion.state import Question
from scorekeeper import Card, Suit
from scorekeeper.analysis.dispute import EARLIER, LATER, Asking

STEPS = ("Photograph the two tricks", "Say which came first", "Say whose card is whose")


def _steps(done: int) -> tuple[DisputeStep, ...]:
    return tuple(DisputeStep(text, number < done) for number, text in enumerate(STEPS))


def _unread(opened: OpenDispute, trick: int) -> Action:
    return Action("A card was not read…", NameShownCard(opened.revision, trick), name="unread")


def _answers(opened: OpenDispute, asking: Asking) -> list[Action]:
    dispute, revision, trick = opened.dispute, opened.revision, asking.trick or EARLIER
    if asking.kind == "order":
        return [Action("Yes", SayEarlier(revision, EARLIER)), Action("No, the later", SayEarlier(revision, LATER))]
    if asking.kind == "trump":
        return [Action(f"{suit.symbol} {suit.plural.capitalize()}", SayTrumps(revision, suit.value)) for suit in Suit]
    if asking.kind == "sat out":
        return [Action("Yes", SayOneSatOut(revision)), _unread(opened, trick)]
    if asking.card:
        rename = NameShownCard(revision, trick, asking.card.id)
        if asking.kind == "name":
            agreed = NameShownCard(revision, trick, asking.card.id, str(asking.card.card))
            return [Action("Yes", agreed), Action("No…", rename)]
        players = [Action(player, SayPlayer(revision, asking.card.id, player)) for player in dispute.terms.players]
        return [*players, Action("That card was misread…", rename)]
    cards = []
    for shown in dispute.tricks[trick]:
        chosen = SayPlayer(revision, shown.id, asking.player) if asking.player else SayLead(revision, shown.id)
        cards.append(Action(shown.card.symbol, chosen))
    return [*cards, _unread(opened, trick)]


def dispute_question(opened: OpenDispute) -> Question | None:
    asking = opened.dispute.asking
    if asking is None:
        return None
    picture = opened.picture_id(asking.trick or EARLIER)
    return Question(f"dispute-{opened.revision}", asking.text, tuple(_answers(opened, asking)), picture)


def _trick(opened: OpenDispute, trick: int) -> DisputedTrick:
    cards = tuple(
        DisputedCard(shown.card, opened.note(shown), not shown.sure, NameShownCard(opened.revision, trick, shown.id))
        for shown in opened.dispute.tricks[trick]
    )
    return DisputedTrick(opened.caption(trick), opened.picture_id(trick), cards, (_unread(opened, trick),))


def dispute_board(opened: OpenDispute | None) -> DisputeBoard:
    if opened is None:
        return DisputeBoard(_steps(0))
    dispute = opened.dispute
    done = 2 if dispute.ordered else 1
    if dispute.verdict and dispute.verdict.finding != "cannot tell":
        done = len(STEPS)
    take_back = TakeBackAnswer(opened.revision) if opened.can_take_back else None
    back = Action("Take back the last answer", take_back, name="back")
    return DisputeBoard(_steps(done), (_trick(opened, EARLIER), _trick(opened, LATER)), dispute.verdict, (back,))


def dispute_message(review: PhotoReview) -> str:
    """What to do next, until there are two photographs."""
    if review.problem:
        return review.problem
    if review.dispute:
        return ""
    count = len([photo for photo in review.photos if photo.marked])
    if count == 0:
        return "Photograph the trick in which somebody did not follow suit, and the later one that seems to prove it."
    if count == 1:
        return "Now photograph the other trick."
    return f"A dispute takes two photographs, and there are {count}. Take the others out."


def kept_dispute(review: ReopenedReview) -> DisputeBoard:
    summary, tricks = review.kept.summary, []
    for number, photograph in enumerate(summary.photographs):
        cards = tuple(DisputedCard(Card.parse(name), note) for name, note in photograph.cards)
        tricks.append(DisputedTrick(photograph.caption, review.picture_id(number), cards))
    return DisputeBoard(_steps(len(STEPS)), tuple(tricks), summary.verdict)
