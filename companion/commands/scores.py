"""Commands that score a deal from typed figures, or overrule its points on the sheet."""

from collections.abc import Mapping
from dataclasses import replace

from companion.actions import Action, Ask, CommandResult, Field, Form, Group, choose, sentence
from companion.commands import GameCommand, command
from companion.commands.calls import MakeCalls, call_fields, calls_in_words, calls_of, filled_parts
from companion.commands.counting import CountWonCards
from companion.commands.deals import (
    DealCommand,
    LookThrough,
    Misdeal,
    Remark,
    RemoveDeal,
    Vouch,
    describe_score,
)
from companion.open_game import OpenGame
from companion.typed import figure, figure_fields, figures
from scorekeeper import Deal, InputError
from scorekeeper.players import find_player, listed
from scorekeeper.tricks.calls import Stage
from scorekeeper.tricks.questions import is_sure
from scorekeeper.tricks.referee import work_out


def typing_label(deal: Deal) -> str:
    return "Type the points…" if deal.terms.values else "Type the tricks…"


def _with_last(given: dict[str, int], players: tuple[str, ...], total: int, least: int) -> dict[str, int]:
    """Every player's figure. A single blank takes what is left of the total, if that can be. Any other blank is 0."""
    filled = {player: given.get(player, 0) for player in players}
    blank = [player for player in players if player not in given]
    left_over = total - sum(given.values())
    if len(blank) == 1 and left_over >= least:
        filled[blank[0]] = left_over
    return filled


def _query_slips(deal: Deal, points: Mapping[str, int], as_meant: GameCommand) -> None:
    """Asks before points are written in that no deal can give. `as_meant` writes them all the same."""
    reach = deal.variant.points_range(deal.terms)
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
    choices: Mapping[str, str] | None = None  # for the game's calls that go with typed points
    ticks: Mapping[str, bool] | None = None
    means: str = ""  # "taken", "revoke", or "points": they go on the sheet as they are
    before: int | None = None  # for a deal that was forgotten, the one that it came before
    meant: bool = False  # unlikely points have been queried

    def describe_target(self, open_game: OpenGame) -> str:
        if self.before is None:
            return super().describe_target(open_game)
        return f"The deal that it is to go before is now deal {open_game.tricks.find_deal(self.before).number}."

    def apply(self, open_game: OpenGame) -> CommandResult:
        game = open_game.tricks
        like = self.chosen(open_game) if self.before is None else game.find_deal(self.before)
        if self.figures is None:
            return self._result_keys(like) or self._form(like)
        if not (given := figures(self.figures, like.players)):
            raise InputError("type a figure for at least one player")
        with game.step("inserted deal" if self.before else "typed deal"):
            if self.before:
                id = game.insert_deal(self.before)
            elif self.deal:
                id = self.deal
            else:
                id = game.begin_deal().id
            terms = game.find_deal(id).terms
            if self.means == "points":
                if not self.meant:
                    _query_slips(game.find_deal(id), given, replace(self, meant=True))
                entered = dict.fromkeys(terms.players, 0)
                for player, points in given.items():
                    entered |= dict.fromkeys(terms.side_of(player), points)
                entered |= given
                game.write_points(entered, id)
            elif terms.values:
                entered = self._points(open_game, game.find_deal(id), given)
            else:
                entered = _with_last(given, terms.playing, terms.each, 0) | given
                game.enter_tricks(entered, id)
        return " ".join(f"{player} has {n}." for player, n in entered.items() if n and player not in given)

    def _result_keys(self, deal: Deal) -> Form | None:
        """One key for each result, in a game where the table gives the tricks as one figure."""
        call = deal.variant.find_call(deal.variant.result_call or "")
        if call is None or not call.parts(deal) or self.before or self.means:
            return None
        keys = []
        for offer in call.rows(deal)[0].offers:
            keys.append(Action(offer.label, MakeCalls(self.deal, offer.chosen, answers=self.answers), offer.likeliest))
        instead = Group("", (Action("Type the points instead…", replace(self, means="points")),))
        return Form(f"Deal {deal.number}", groups=(Group(call.label, tuple(keys)), instead))

    def _points(self, open_game: OpenGame, deal: Deal, given: dict[str, int]) -> dict[str, int]:
        game, values = open_game.tricks, deal.terms.values.values()
        points = dict.fromkeys(deal.players, 0) | given
        if not deal.terms.undealt:
            points = _with_last(given, deal.players, sum(values), sum(value for value in values if value < 0))
        if self.means == "revoke":
            game.write_points(points, deal.id)
            game.remark(f"revoke by {max(points, key=points.__getitem__)}", deal.id)
            return points
        try:
            time = 0 if self.before else open_game.clock
            game.enter_points(points, deal.id, time=time, calls=filled_parts(self.choices, self.ticks))
        except InputError as error:
            as_typed = replace(self, means="points", meant=True)
            keep = Action(f"Keep {listed(given.get(p, 0) for p in points)}, marked", as_typed)
            raise Ask(replace(self._form(deal), about=sentence(error), groups=(Group("", (keep,)),))) from None
        query = deal.variant.revoke_query(game.find_deal(deal.id), points)
        if query and not self.means:
            ways = (
                Action(query.feat, replace(self, means="taken"), True),
                Action("A revoke", replace(self, means="revoke")),
            )
            raise Ask(choose(query.question, ways))
        return points

    def _form(self, deal: Deal) -> Form:
        values, hint = deal.terms.values, "Leave the last blank, and it is filled in."
        earlier = None if self.before else deal.details.entered or deal.details.taken
        before = dict(zip(deal.players, earlier or (), strict=False))
        title = f"A deal before deal {deal.number}" if self.before else f"Deal {deal.number}"
        fields = figure_fields("figures", deal.players, self.figures or before)
        if self.means == "points":
            return Form(title, self, fields, "Write them in", "Each player's points, as they go on the sheet.")
        if not values:
            about = f"The tricks that each player took, of {deal.terms.each}. {hint}"
            instead = Group("", (Action("Type the points instead…", replace(self, means="points")),))
            return Form(title, self, fields, "Score the deal", about, groups=(instead,))
        for call in calls_of(deal, Stage.WITH_POINTS):
            fields += tuple(call_fields(call, deal, filled_parts(self.choices, self.ticks)))
        about = f"The points that each player took, of {sum(values.values())}. A sum such as 13+4 will do."
        if not deal.terms.undealt:
            about += f" {hint}"
        return Form(title, self, fields, "Score the deal", about)


def _deal_actions(deal: Deal) -> tuple[Action, ...]:
    """All that may be done to a deal on the sheet."""
    actions = []
    if deal.scored and not is_sure(deal):
        actions.append(Action("It is right", Vouch(deal.id)))
    actions.append(Action(typing_label(deal), TypeDeal(deal.id)))
    actions.append(Action("Score from the won cards…", CountWonCards(deal.id)))
    if deal.tricks:
        actions.append(Action("Look through the tricks", LookThrough(deal.id)))
    actions.append(Action(f"Dealer and {calls_in_words(deal)}…", MakeCalls(deal.id)))
    actions.append(Action("Add a remark…", Remark(deal.id)))
    actions.append(Action("Insert a deal before it…", TypeDeal(before=deal.id)))
    if not deal.void:
        actions.append(Action("Misdeal", Misdeal(deal.id)))
    actions.append(Action("Delete the deal", RemoveDeal(deal.id)))
    return tuple(actions)


def _can_be_worked_out(deal: Deal) -> bool:
    """Whether the deal would have a score without the points that were written in."""
    unwritten = replace(deal.record, details=replace(deal.details, written=()), kept=None)
    return work_out(unwritten, deal.variant, deal.start).scored


@command
class EditDeal(GameCommand):
    """A click on the sheet: on a player's cell, or with no player, on the deal's label."""

    deal: int
    player: str | None = None
    points: str | None = None  # "" gives back those that were worked out
    meant: bool = False  # unlikely points have been queried

    def describe_target(self, open_game: OpenGame) -> str:
        deal = open_game.tricks.find_deal(self.deal)
        if self.player is None or not deal.scored:
            return describe_score(deal)
        player = find_player(self.player, deal.players)
        return f"{player} has {deal.points[player]} in deal {deal.number}."

    def apply(self, open_game: OpenGame) -> CommandResult:
        game = open_game.tricks
        deal = game.find_deal(self.deal)
        # One cell of a deal that has no score would be in no total, so the whole deal is offered.
        if self.player is None or (self.points is None and not deal.scored):
            return Form(f"Deal {deal.number}", groups=(Group("", _deal_actions(deal)),))
        player = find_player(self.player, deal.players)
        if self.points is None:
            return self._form(deal, player)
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

    def _form(self, deal: Deal, player: str) -> Form:
        groups = [Group("The whole deal", _deal_actions(deal))]
        if player in dict(deal.details.written) and _can_be_worked_out(deal):
            groups.insert(0, Group("", (Action("Put back what was worked out", replace(self, points="")),)))
        field = Field("points", "number", "Points", str(deal.points[player]))
        about = "The cell is marked as written in, and the deal's cards are kept."
        title = f"{player}'s points in deal {deal.number}"
        return Form(title, self, (field,), "Write it in", about, groups=tuple(groups))
