"""The reviews that may be open at once: one of photographs, and one of a deal that was played."""

from companion.state import ReviewScreen, State


def photographs(state: State) -> ReviewScreen | None:
    """The review of photographs, if one is open."""
    return state.review if state.review and state.review.photos else None


def played_deal(state: State) -> ReviewScreen | None:
    """The played deal that is being looked through, if any."""
    return state.played if photographs(state) else state.review


def has_photographs(state: State) -> bool:
    photos = state.review.photos if state.review else None
    return bool(photos and (photos.photos or photos.unread))


def would_lose_photographs(state: State) -> bool:
    """Whether closing now would lose a review: one that is not kept, or photographs that are not in it yet."""
    review = photographs(state)
    if not (review and review.photos and has_photographs(state)):
        return False
    return bool(review.photos.unread) or not review.kept
