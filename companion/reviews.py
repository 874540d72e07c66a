"""The photographs under review, the played deal that is being looked through, and the commands for both."""

from collections.abc import Callable
from dataclasses import replace

from companion import state
from companion.actions import Action, Form, Outcome, choose, counted
from companion.commands import Command, review
from companion.reviewing import Replaying, Reviewing
from companion.reviewing.repeats import Added, same_figures
from companion.sitting import Sitting
from companion.views import review as view
from scorekeeper import InputError

GONE = "that review is no longer there"


class Reviews:
    """Photographs leave only by being added to a game, or when a person has agreed to throw them away."""

    def __init__(self, edited: Callable[[Sitting], None]) -> None:
        """`edited` is called with a game that a deal was added to."""
        self.photographs: Reviewing | None = None
        self.played: Replaying | None = None
        self._edited, self._added = edited, Added()

    @property
    def sittings(self) -> list[Sitting]:
        return [each.sitting for each in (self.photographs, self.played) if each and each.sitting]

    def views(self, table: Sitting | None) -> tuple[state.Review | None, state.Review | None]:
        """Return `State.review` and `State.played`."""
        played = self.played.view() if self.played else None
        if self.photographs:
            return view.review(self.photographs, table), played
        return played, None

    def look_through(self, sitting: Sitting, deal: int = 0) -> None:
        if self.photographs and self.photographs.sitting is sitting:
            return
        self.played = Replaying(sitting, deal)  # with a new id, so that a client that had left it turns to it again

    def table_changed(self) -> None:
        self.played = None
        if self.photographs and self.photographs.is_empty:
            self.close()

    def close(self) -> None:
        if self.photographs:
            self.photographs.closed = True
        self.photographs = self.played = None

    def begun(self, table: Sitting | None) -> Reviewing:
        """The review of photographs, which is begun if there is none."""
        if self.photographs is None:
            self.photographs, self.played = Reviewing(table.tricks if table and table.scribe else None), None
        return self.photographs

    def do(self, command: Command, table: Sitting | None) -> Outcome:
        made = self.photographs
        match command:
            case review.BeginReview():
                if made and not made.is_empty and command.discard != made.id:
                    return _ask_first(made, replace(command, discard=made.id))
                self.close()
                return self.begun(table).set(review.SetReview(command.layout or "seats"))
            case review.SetReview():
                return self.begun(table).set(command)
            case review.CloseReview():
                return self._close(command)
            case review.MovePhoto() if made:
                return made.move(command)
            case review.ConfirmOrder() if made:
                return made.confirm_order(command)
            case review.WhoseCard() if made:
                return made.seat(command)
            case review.NameOwners() if made:
                return made.name_owners(command)
            case review.AddToGame() if made:
                return self._add(made, command, table)
        raise InputError(GONE)

    def _close(self, asked: review.CloseReview) -> Outcome:
        made = self.photographs
        if made and asked.review in (0, made.id):
            if not made.is_empty and not (asked.discard and asked.review):
                return _ask_first(made, replace(asked, review=made.id, discard=True))
            self.close()
        elif self.played and asked.review in (0, self.played.id):
            self.played = None
        return None

    def _add(self, made: Reviewing, asked: review.AddToGame, table: Sitting | None) -> Outcome:
        if table is None:
            raise InputError("there is no game on the table")
        if not (made.sitting and made.sitting.id == asked.replay):
            raise InputError("the review has changed; look at it again")
        if made.kind != table.game.kind:
            raise InputError("that review is not of this game")
        if not (deals := made.sitting.tricks.deals):
            raise InputError("this review holds no deal, so there is nothing to add")
        if old := self._added.already(table, deals[0], made.digests):
            raise InputError(f"these photographs are of deal {old.number}, which is in the game already")
        if not asked.another and (old := same_figures(table, deals[0])):
            another = Action("It is another deal: add it", replace(asked, another=True))
            return choose("Is this another deal?", [another], f"Deal {old.number} came out just the same.")
        self._added.note(table, made.add_to(table).id, made.digests)
        self.close()
        self._edited(table)
        return None


def _ask_first(made: Reviewing, confirmed: Command) -> Form:
    count = counted(len(made.photos) + made.unread, "photograph")
    about = f"It has {count}, and is not in a game. All that was said of them goes too."
    return choose("Throw this review away?", [Action("Throw it away", confirmed, name="discard")], about)
