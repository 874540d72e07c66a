"""Commands for the board and for kept reviews. None of them changes a game."""

from dataclasses import replace
from pathlib import Path

from companion.actions import Action, CommandResult, choose
from companion.commands import Command, GameCommand, command
from companion.commands.review_edits import ReviewEdits
from companion.reviewing.keeping import ReopenedReview
from companion.reviewing.page import as_page
from companion.reviews import OtherLine
from companion.state import ReviewScreen
from companion.workspace import Workspace
from scorekeeper import Card, InputError
from scorekeeper.analysis.line import recorded_line
from scorekeeper.text import write_text


@command
class TryLine(GameCommand):
    """Show what would have come of following the record for so many cards, and then playing these."""

    deal: int
    step: int
    cards: tuple[str, ...] = ()

    def carry_out(self, workspace: Workspace) -> None:
        open_game = self.checked_open_game(workspace)
        record = recorded_line(open_game.tricks.find_deal(self.deal))
        if not 0 <= self.step <= len(record.cards):
            raise InputError("that card is no longer there")
        line = record.after(self.step)
        for name in self.cards:
            line = line.play(Card.parse(name))
        workspace.reviews.other_lines[open_game] = OtherLine(record, self.step, line)


@command
class BackToRecord(GameCommand):
    """End a what-if."""

    def carry_out(self, workspace: Workspace) -> None:
        workspace.reviews.other_lines.pop(self.checked_open_game(workspace), None)


@command
class OpenKeptReview(Command):
    """Open a kept review, as a played deal is opened."""

    kept: str

    def carry_out(self, workspace: Workspace) -> CommandResult:
        reviews = workspace.reviews
        if reviews.photographs and reviews.photographs.kept_id == self.kept:
            return "That review is open already, with its photographs."
        reviews.reopen(ReopenedReview(self.kept, reviews.kept.load(self.kept), ReviewEdits()))
        return None


@command
class DeleteKeptReview(Command):
    """Delete a kept review and its pictures, once a person has agreed."""

    kept: str
    agreed: bool = False

    def carry_out(self, workspace: Workspace) -> CommandResult:
        if not self.agreed:
            delete = Action("Delete it", replace(self, agreed=True), name="delete")
            return choose("Delete this review?", [delete], "Its pictures go too. A game that it was added to keeps it.")
        workspace.reviews.delete(self.kept)
        return None


@command
class SaveReviewPage(Command):
    """Write a review, as the state shows it, to one web page."""

    laptop_only = True

    path: Path
    review: ReviewScreen

    def carry_out(self, workspace: Workspace) -> CommandResult:
        write_text(self.path, as_page(self.review, workspace.picture))
        return f"Saved as {self.path.name}."
