"""Commands that score a deal from typed figures, or overrule its points on the sheet."""

from collections.abc import Mapping
from dataclasses import replace

from companion.actions import Action, Ask, Field, Form, Group, Outcome, choose, sentence
from companion.commands import GameCommand, command
from companion.commands.counting import CountWonCards
from companion.commands.deals import (
    NOT_SAID,
    Call,
    DealCommand,
    LookThrough,
    Misdeal,
    Remark,
    RemoveDeal,
    Vouch,
    describe_score,
    said,
)
from companion.sitting import Sitting
from companion.typed import figure, figure_fields, figures
from scorekeeper import Deal, InputError
from scorekeeper.players import find_player, listed
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import is_sure
from scorekeeper.tricks.referee import work_out


def typing_label(deal: Deal) -> str:
    return "Type the points…" if deal.terms.values else "Type the tricks…"


def _with_last(given: dict[str, int], players: tuple[str, ...], total: int, least: int) -> dict[str, int]:
    """A single blank takes what is left over, if that can be. Any other blank is 0."""
    blank, rest = [player for player in players if player not in given], total - sum(given.values())
    return {player: given.get(player, rest if len(blank) == 1 and rest >= least else 0) for player in players}


def _query_slips(deal: Deal, points: Mapping[str, int], as_meant: GameCommand) -> None:
    """Asks before points are written in that no deal can give. `as_meant` writes them all the same."""
    reach = deal.working.variant.points_range(deal.terms)
    if reach is None:
        return
    least, most = reach
    for player, typed in points.items():
        if not least <= typed <= most:
            about = f"This deal can give a player from {least} to {most} points."
            raise Ask(choose(f"Is {typed} right for {player}?", [Action(f"Write {typed} in", as_meant)], about))


@command
class TypeDeal(DealCommand):
    """The points that each player took; or their tricks, where no card scores."""

    figures: Mapping[str, str] | None = None
    bonus: str | None = None  # who took the bonus card
    means: str = ""  # "moon", "revoke", or "points": they go on the sheet as they are
    before: int | None = None  # for a deal that was forgotten, the one that it came before
    meant: bool = False  # unlikely points have been queried

    def describe_target(self, sitting: Sitting) -> str:
        if self.before is None:
            return super().describe_target(sitting)
        return f"The deal that it is to go before is now deal {sitting.tricks.find_deal(self.before).number}."

    def apply(self, sitting: Sitting) -> Outcome:
        game = sitting.tricks
        like = self.chosen(sitting) if self.before is None else game.find_deal(self.before)
        if self.figures is None:
            return self._form(like)
        if not (given := figures(self.figures, like.players)):
            raise InputError("type a figure for at least one player")
        with game.step("inserted deal" if self.before else "typed deal"):
            id = game.insert_deal(self.before) if self.before else self.deal or game.begin_deal().id
            terms = game.find_deal(id).terms
            if self.means == "points":
                if not self.meant:
                    _query_slips(game.find_deal(id), given, replace(self, meant=True))
                entered = (
                    dict.fromkeys(terms.players, 0) | {p: given[q] for q in given for p in terms.side_of(q)} | given
                )
                game.write_points(entered, id)
            elif terms.values:
                entered = self._points(sitting, game.find_deal(id), given)
            else:
                entered = _with_last(given, terms.playing, terms.each, 0) | given
                game.enter_tricks(entered, id)
        return " ".join(f"{player} has {n}." for player, n in entered.items() if n and player not in given)

    def _points(self, sitting: Sitting, deal: Deal, given: dict[str, int]) -> dict[str, int]:
        game, values = sitting.tricks, deal.terms.values.values()
        points = dict.fromkeys(deal.players, 0) | given
        if not deal.terms.undealt:
            points = _with_last(given, deal.players, sum(values), sum(value for value in values if value < 0))
        if self.means == "revoke":
            game.write_points(points, deal.id)
            game.remark(f"revoke by {max(points, key=points.__getitem__)}", deal.id)
            return points
        try:
            game.enter_points(points, deal.id, bonus_taker=said(self.bonus), time=0 if self.before else sitting.clock)
        except InputError as error:
            as_typed = replace(self, means="points", meant=True)
            keep = Action(f"Keep {listed(given.get(p, 0) for p in points)}, marked", as_typed)
            raise Ask(replace(self._form(deal), about=sentence(error), groups=(Group("", (keep,)),))) from None
        scored = game.find_deal(deal.id)
        if scored.shooter and scored.points != points and not self.means:
            ways = (
                Action("A moon", replace(self, means="moon"), True),
                Action("A revoke", replace(self, means="revoke")),
            )
            raise Ask(choose(f"Did {scored.shooter} shoot the moon, or revoke?", ways))
        return points

    def _form(self, deal: Deal) -> Form:
        values, hint = deal.terms.values, "Leave the last blank, and it is filled in."
        earlier = None if self.before else deal.marks.entered or deal.marks.taken
        before = dict(zip(deal.players, earlier or (), strict=False))
        title = f"A deal before deal {deal.number}" if self.before else f"Deal {deal.number}"
        fields = figure_fields("figures", deal.players, self.figures or before)
        if self.means == "points":
            return Form(title, self, fields, "Write them in", "Each player's points, as they go on the sheet.")
        if not values:
            about = f"The tricks that each player took, of {deal.terms.each}. {hint}"
            instead = Group("", (Action("Type the points instead…", replace(self, means="points")),))
            return Form(title, self, fields, "Score the deal", about, groups=(instead,))
        for card in (card for card, value in values.items() if value < 0):
            choices = (NOT_SAID, *deal.players)
            fields += (Field("bonus", "choice", f"{card.symbol} went to", self.bonus or NOT_SAID, choices=choices),)
        about = f"The points that each player took, of {sum(values.values())}. A sum such as 13+4 will do."
        return Form(title, self, fields, "Score the deal", about + f" {hint}" * (not deal.terms.undealt))


def _deal_actions(game: TrickGame, deal: Deal) -> tuple[Action, ...]:
    offered = {
        Action("It is right", Vouch(deal.id)): deal.scored and not is_sure(deal),
        Action(typing_label(deal), TypeDeal(deal.id)): True,
        Action("Score from the won cards…", CountWonCards(deal.id)): True,
        Action("Look through the tricks", LookThrough(deal.id)): deal.tricks,
        Action("Dealer and calls…" if game.variant.calls else "Dealer and pass…", Call(deal.id)): True,
        Action("Add a remark…", Remark(deal.id)): True,
        Action("Insert a deal before it…", TypeDeal(before=deal.id)): True,
        Action("Misdeal", Misdeal(deal.id)): not deal.void,
        Action("Delete the deal", RemoveDeal(deal.id)): True,
    }
    return tuple(action for action, applies in offered.items() if applies)


def _can_be_worked_out(deal: Deal) -> bool:
    """Whether the deal would have a score without the points that were written in."""
    unwritten = replace(deal.record, marks=replace(deal.marks, written=()), kept=None)
    return work_out(unwritten, deal.working.variant, deal.working.played.setting).scored


@command
class EditDeal(GameCommand):
    """A click on the sheet: on a player's cell, or with no player, on the deal's label."""

    deal: int
    player: str | None = None
    points: str | None = None  # "" gives back those that were worked out
    meant: bool = False  # unlikely points have been queried

    def describe_target(self, sitting: Sitting) -> str:
        deal = sitting.tricks.find_deal(self.deal)
        if self.player is None or not deal.scored:
            return describe_score(deal)
        player = find_player(self.player, deal.players)
        return f"{player} has {deal.points[player]} in deal {deal.number}."

    def apply(self, sitting: Sitting) -> Outcome:
        game = sitting.tricks
        deal = game.find_deal(self.deal)
        # One cell of a deal that has no score would be in no total, so the whole deal is offered.
        if self.player is None or (self.points is None and not deal.scored):
            return Form(f"Deal {deal.number}", groups=(Group("", _deal_actions(game, deal)),))
        player = find_player(self.player, deal.players)
        if self.points is None:
            return self._form(game, deal, player)
        if not deal.scored:
            raise InputError(f"deal {deal.number} has no score; type the whole deal")
        points = figure(self.points)
        if points is None and not _can_be_worked_out(deal):
            raise InputError("type a figure, or 0 for none; to take the whole deal out, choose “Delete the deal”")
        if points == deal.points[player]:
            return None
        if points is not None and not self.meant:
            _query_slips(deal, {player: points}, replace(self, meant=True))
        game.write_points({player: points}, deal.id)
        return None

    def _form(self, game: TrickGame, deal: Deal, player: str) -> Form:
        groups = [Group("The whole deal", _deal_actions(game, deal))]
        if player in dict(deal.marks.written) and _can_be_worked_out(deal):
            groups.insert(0, Group("", (Action("Put back what was worked out", replace(self, points="")),)))
        field = Field("points", "number", "Points", str(deal.points[player]))
        about = "The cell is marked as written in, and the deal's cards are kept."
        title = f"{player}'s points in deal {deal.number}"
        return Form(title, self, (field,), "Write it in", about, groups=tuple(groups))
