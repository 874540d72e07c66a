"""Commands for the review of a deal from photographs."""

from collections.abc import Mapping
from dataclasses import replace

from companion.actions import Action, CommandResult, Field, Form, choose, sentence
from companion.commands import Command, command
from companion.commands.review_edits import ReviewEdits
from companion.commands.rule_forms import rule_fields, rule_values
from companion.open_game import OpenGame
from companion.reviewing import PhotoReview
from companion.reviewing.duplicates import same_figures
from companion.reviewing.keeping import ReopenedReview
from companion.workspace import Workspace
from scorekeeper import Deal, InputError
from scorekeeper.bridge.game import Bridge
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from scorekeeper.players import counted, listed, match, tidy
from scorekeeper.tricks.questions import is_sure
from vision.review.layouts import LAYOUTS

BY_THE_RULES = "As the rules give it"


def ensure_review(workspace: Workspace) -> PhotoReview:
    """Return the review of photographs. If there is none, begin one with the table's players and rules."""
    review = workspace.reviews.photographs
    if review is None:
        game = workspace.table.tricks if workspace.table and workspace.table.tracked else None
        review = PhotoReview(game, ReviewEdits())
        workspace.reviews.begin(review)
    return review


def _open_review(workspace: Workspace) -> PhotoReview:
    if workspace.reviews.photographs is None:
        raise InputError("that review is no longer there")
    return workspace.reviews.photographs


def _ask_to_discard(workspace: Workspace, review: PhotoReview, discarding: Command, keeping: Command) -> Form:
    count = counted(len(review.photos) + review.unread, "photograph")
    discard = Action("Throw it away", discarding, name="discard")
    if not workspace.reviews.is_kept(review.kept_id):
        about = f"It has {count}, and is not in a game. All that was said of them goes too."
        return choose("Throw this review away?", [discard], about)
    about = f"It has {count}. If you keep it, it can be opened again and corrected, but takes no more photographs."
    return choose("Throw this review away?", [Action("No, keep it", keeping, main=True, name="keep"), discard], about)


def _trick_game_titles() -> tuple[str, ...]:
    return tuple(kind.title for kind in KINDS.values() if kind.tricks)


def _find_trick_game(name_or_title: str) -> str:
    for name, kind in KINDS.items():
        if kind.tricks and name_or_title in (name, kind.title):
            return name
    raise InputError(f"photographs can review {listed(_trick_game_titles(), 'or')}")


@command
class BeginReview(Command):
    """Begin an empty review, with the players and rules of the game on the table if there is one.

    Where a review has photographs already, the reply asks whether to keep it or throw it away.
    """

    layout: str | None = None
    discard: int = 0  # the id of the review that may be thrown away
    keep: int = 0  # or of the one that may be closed, since it is kept

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review = workspace.reviews.photographs
        if review is None or review.is_empty or self.discard == review.id:
            workspace.reviews.throw_away()
        elif self.keep == review.id and workspace.reviews.is_kept(review.kept_id):
            workspace.reviews.close()
        else:
            return _ask_to_discard(workspace, review, replace(self, discard=review.id), replace(self, keep=review.id))
        return SetReview(self.layout or "seats").carry_out(workspace)


@command
class SetReview(Command):
    """Say how the photographs are to be taken. What is left out stays; with nothing at all, the reply is a form."""

    layout: str | None = None
    players: tuple[str, ...] | None = None
    kind: str | None = None  # of game
    options: Mapping[str, str] | None = None  # its rules, as `HouseRules.options` gives them
    first: str | None = None  # who led first; anyone but a player means as the rules give it
    bottom: str | None = None  # who sits at the bottom of the photographs

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review = ensure_review(workspace)
        if self == SetReview():
            return self._form(review)
        kind = _find_trick_game(self.kind or (Bridge.kind if self.layout == "hands" else review.kind))
        layout = self.layout or review.layout
        if layout not in LAYOUTS:
            raise InputError(f"the photographs' layout is {listed(LAYOUTS, 'or')}")
        rules = self._rules(review, kind)
        players = review.players if self.players is None else tuple(tidy(name) for name in self.players)
        leader = review.first if self.first is None else self.first
        return review.set_up(kind, rules, players, layout, match(leader or "", players), self.bottom)

    def _rules(self, review: PhotoReview, kind: str) -> HouseRules:
        rules = review.rules if kind == review.kind else KINDS[kind].rules()
        present, given = rules.options(), rule_values(rules, self.options or {})
        if kind != review.kind and not given.keys() <= present.keys():
            return rules  # a form that changes the game still holds the rules of the last
        return rules.with_options({name: text for name, text in given.items() if text != present.get(name)})

    def _form(self, review: PhotoReview) -> Form:
        hint = " ".join(sentence(f"{name}: {text}") for name, text in LAYOUTS.items())
        leaders = (BY_THE_RULES, *review.players)
        fields = (
            Field("layout", "choice", "The photographs show", review.layout, hint=hint, choices=tuple(LAYOUTS)),
            Field("kind", "choice", "Game", KINDS[review.kind].title, choices=_trick_game_titles()),
            Field("players", "players", "Players, clockwise", review.players),
            Field("first", "choice", "First lead", review.first or BY_THE_RULES, choices=leaders),
            *rule_fields(review.rules),
        )
        return Form("How to take the photographs", SetReview(), fields, "Review")


@command
class MovePhoto(Command):
    photo: int
    to: int | None  # its new place, from 0; None takes it out

    def carry_out(self, workspace: Workspace) -> CommandResult:
        return _open_review(workspace).move(self.photo, self.to)


@command
class ConfirmOrder(Command):
    """The photographs are listed in the order of play; or else the cards are to choose it."""

    replay: int  # the one that was shown with that list
    right: bool = True

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review = _open_review(workspace)
        if not (review.open_game and review.open_game.id == self.replay):
            raise InputError("the photographs have changed; look at their order again")
        return review.confirm_order(self.right)


@command
class WhoseCard(Command):
    """Who played the card that was shown, which settles every seat. With no player, it is asked again."""

    card: int = 0  # the id of the question
    player: str | None = None

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review = _open_review(workspace)
        if self.player is None:
            return review.forget_seats()
        return review.seat(self.card, self.player)


@command
class NameOwners(Command):
    """Whose won cards these photographs show."""

    photos: tuple[int, ...]
    players: tuple[str, ...]

    def carry_out(self, workspace: Workspace) -> CommandResult:
        return _open_review(workspace).name_owners(self.photos, self.players)


def _review_to_add(workspace: Workspace, replay: int) -> tuple[PhotoReview | ReopenedReview, Deal]:
    """Return the review whose replay has this id, and its deal, if that is of the game on the table."""
    open_game = next((each for each in workspace.reviews.open_games if each.id == replay), None)
    review = workspace.reviews.review_of(open_game) if open_game else None
    if not (open_game and review):
        raise InputError("the review has changed; look at it again")
    if review.kind != workspace.open_game().game.kind:
        raise InputError("that review is not of this game")
    if not open_game.deals:
        raise InputError("this review holds no deal, so there is nothing to add")
    return review, open_game.deals[0]


def _refuse_duplicate(
    workspace: Workspace, review: PhotoReview | ReopenedReview, deal: Deal, instead_of: int | None
) -> None:
    duplicate = workspace.reviews.added.find_duplicate(workspace.open_game(), deal, review.digests)
    if duplicate and duplicate.id != instead_of:
        raise InputError(f"these photographs are of deal {duplicate.number}, which is in the game already")


def _add(workspace: Workspace, review: PhotoReview | ReopenedReview, instead_of: int | None = None) -> None:
    table = workspace.open_game()
    added = review.add_to(table, instead_of)
    workspace.reviews.added.note(table, added.id, review.digests)
    if review is workspace.reviews.photographs:
        workspace.reviews.close()
    else:
        workspace.reviews.played = None
    workspace.note_edit(table)
    workspace.way_back = "undo"


def lost_deals(table: OpenGame) -> list[Deal]:
    """Return the deals that a review may take the place of: all but those that were seen, and are sure."""
    return [deal for deal in table.deals if deal.void or deal.typed or not is_sure(deal)]


def _points(deal: Deal) -> str:
    if deal.void or not deal.scored:
        return "no points"
    return ", ".join(f"{player} {points}" for player, points in deal.points.items())


@command
class AddToGame(Command):
    """Make the reviewed deal the next deal of the game on the table."""

    replay: int
    another: bool = False  # it is another deal, though one in the game has the same points

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review, deal = _review_to_add(workspace, self.replay)
        _refuse_duplicate(workspace, review, deal, None)
        if not self.another and (alike := same_figures(workspace.open_game(), deal)):
            another = Action("It is another deal: add it", replace(self, another=True))
            return choose("Is this another deal?", [another], f"Deal {alike.number} came out just the same.")
        _add(workspace, review)
        return None


@command
class ReplaceDeal(Command):
    """Put the reviewed deal in place of one that the camera lost. With no `deal`, the reply asks which."""

    replay: int
    table: int  # the id of the game that it was offered for
    deal: int | None = None

    def carry_out(self, workspace: Workspace) -> CommandResult:
        review, deal = _review_to_add(workspace, self.replay)
        if workspace.open_game().id != self.table:
            raise InputError("that game is no longer on the table")
        lost = lost_deals(workspace.open_game())
        if self.deal is None:
            actions = [Action(f"Deal {old.number}: {_points(old)}", replace(self, deal=old.id)) for old in lost[::-1]]
            return choose("In place of which deal?", actions, f"The review has {_points(deal)}.")
        if self.deal not in [old.id for old in lost]:
            raise InputError("that deal has been settled meanwhile")
        _refuse_duplicate(workspace, review, deal, self.deal)
        _add(workspace, review, self.deal)
        return None


@command
class CloseReview(Command):
    """Close a review. Where it has photographs, the reply asks whether to keep it or throw it away."""

    review: int = 0  # its id; 0 is `State.review`
    discard: bool = False
    keep: bool = False

    def carry_out(self, workspace: Workspace) -> CommandResult:
        photographs, played = workspace.reviews.photographs, workspace.reviews.played
        if photographs and self.review in (0, photographs.id):
            named = self.review == photographs.id
            if photographs.is_empty or (named and self.discard):
                workspace.reviews.throw_away()
            elif named and self.keep and workspace.reviews.is_kept(photographs.kept_id):
                workspace.reviews.close()
            else:
                again = CloseReview(photographs.id)
                return _ask_to_discard(workspace, photographs, replace(again, discard=True), replace(again, keep=True))
        elif played and self.review in (0, played.id):
            workspace.reviews.played = None
        return None
