"""The list of the reviews that are kept."""

from companion.actions import Action
from companion.board import KeptReviewRow
from companion.commands.board import DeleteKeptReview, OpenKeptReview
from companion.reviewing.kept import KeptReviews, Summary


def _row(id: str, summary: Summary) -> KeptReviewRow:
    made = summary.made.astimezone() if summary.made.year > 1970 else None
    when = f"{made.day} {made:%B %Y, %H:%M}" if made else ""
    title = f"A dispute in {summary.title}" if summary.is_dispute else summary.title
    actions = (
        Action("Open", OpenKeptReview(id), main=True, name="open"),
        Action("Delete…", DeleteKeptReview(id), name="delete"),
    )
    return KeptReviewRow(id, title, when, summary.verdict.sentence, summary.verdict.finding, actions)


def kept_reviews(kept: KeptReviews) -> tuple[KeptReviewRow, ...]:
    """Newest first."""
    by_time = sorted(kept.summaries.items(), key=lambda each: each[1].made.timestamp(), reverse=True)
    return tuple(_row(id, summary) for id, summary in by_time)
