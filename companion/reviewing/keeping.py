"""Turns an open review into one that is kept, and a kept one into one that is open again."""

from dataclasses import replace

from companion.actions import CommandResult
from companion.command import Command
from companion.open_game import OpenGame
from companion.review import Review
from companion.reviewing.disputing import OpenDispute
from companion.reviewing.kept import KeptPhotograph, KeptReview, Summary
from companion.reviewing.photo_review import Edits, PhotoReview, PlayedDeal
from scorekeeper import Deal
from scorekeeper.analysis.dispute import EARLIER, LATER
from scorekeeper.analysis.verdict import Verdict, verdict
from scorekeeper.games import KINDS
from scorekeeper.players import listed


def verdict_of_review(deal: Deal, gap_known: bool = True) -> Verdict:
    """Of hands with no play, it says whether they are all known."""
    if not deal.unplayed:
        return verdict(deal, gap_known)
    if deal.details.caveats:
        return Verdict("cannot tell", "The deal is not sure yet", " ".join(deal.details.caveats))
    return Verdict("no revoke", "All 52 cards are in their hands")


def _title(review: PhotoReview) -> str:
    return f"{KINDS[review.kind].title}: {listed(review.players)}"


def _of_dispute(review: PhotoReview, opened: OpenDispute) -> KeptReview | None:
    if opened.dispute.verdict is None:
        return None
    listing, jpegs = [], []
    for trick in (EARLIER, LATER):
        cards = tuple((str(shown.card), opened.note(shown)) for shown in opened.dispute.tricks[trick])
        listing.append(KeptPhotograph(opened.caption(trick), cards))
        jpegs.append(opened.draw(trick))
    summary = Summary(review.made, _title(review), opened.dispute.verdict, tuple(listing), is_dispute=True)
    return KeptReview(summary, opened.game, tuple(jpegs))


def to_keep(review: PhotoReview) -> KeptReview | None:
    """Return what there is to keep of a review of photographs. None while they give no deal and no verdict."""
    if review.dispute:
        return _of_dispute(review, review.dispute)
    if not (review.result and review.open_game and review.open_game.deals):
        return None
    listing, jpegs = [], []
    for photo in review.photos:
        if jpeg := review.picture(review.picture_id(photo) or ""):
            listing.append(KeptPhotograph(photo.name, tuple((str(card), "") for card in review.cards_in(photo))))
            jpegs.append(jpeg)
    gap_known = review.result.gap_known
    judged = verdict_of_review(review.open_game.deals[0], gap_known)
    summary = Summary(review.made, _title(review), judged, tuple(listing), tuple(review.digests), gap_known=gap_known)
    return KeptReview(summary, review.open_game.tricks, tuple(jpegs), review.result.pictures)


class ReopenedReview(PlayedDeal):
    """A kept review. Its cards can be corrected, but its photographs are not read again."""

    def __init__(self, kept_id: str, kept: KeptReview, edits: Edits) -> None:
        super().__init__(OpenGame(kept.game))
        self.kept_id = kept_id
        self.kept = kept
        self.edits = edits
        self.kind = kept.game.kind
        self.digests = set(kept.summary.digests)
        self.open_game.keep_pictures(kept.pictures)

    def edit(self, command: Command) -> CommandResult:
        return self.edits.make(command, self.open_game, ())

    def follow_calls(self) -> None:
        """A call changes only the score, since who played each card is kept."""

    def add_to(self, table: OpenGame, instead_of: int | None = None) -> Deal:
        added, pictures = Review(self.kept.game, self.kept.pictures).adopted_by(table.tricks, instead_of)
        table.keep_pictures(pictures)
        return added

    def to_keep(self) -> KeptReview:
        """Return it as it now stands."""
        summary = self.kept.summary
        if deals := self.open_game.deals:
            summary = replace(summary, verdict=verdict_of_review(deals[0], summary.gap_known))
        return replace(self.kept, summary=summary)

    def picture_id(self, number: int) -> str:
        return f"kept-{self.open_game.id}-{number}"

    def picture(self, id: str) -> bytes | None:
        by_id = {self.picture_id(number): jpeg for number, jpeg in enumerate(self.kept.photographs)}
        return by_id.get(id)
