"""Commands for a whole deal of a game of tricks. Where `deal` is None, it is the one in progress or the next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from companion import home
from companion.actions import Action, BackgroundWork, CommandResult, Field, Form, Group, choose, sentence
from companion.commands import GameCommand, command
from companion.commands.rule_forms import preset_action, rule_form
from companion.game_draft import presets_of
from companion.open_game import OpenGame
from companion.typed import figure_fields, figures
from companion.workspace import Workspace
from scorekeeper import Deal, InputError
from scorekeeper.analysis.claims import line_so_far, tricks_to_claim
from scorekeeper.players import listed, match
from scorekeeper.presets import named_rules
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import doubts


def describe_figures(figures: Mapping[str, object]) -> str:
    return ", ".join(f"{player} {figure}" for player, figure in figures.items())


def describe_score(deal: Deal) -> str:
    if deal.void:
        return f"Deal {deal.number} is a misdeal."
    if deal.scored:
        return f"Deal {deal.number} is scored: {describe_figures(deal.points)}."
    if deal.complete:
        return f"The tricks of deal {deal.number} are: {describe_figures(deal.taken)}."
    return "This deal has no score yet."


@dataclass(frozen=True)
class DealCommand(GameCommand):
    deal: int | None = None

    def chosen(self, open_game: OpenGame) -> Deal:
        return open_game.tricks.current_deal if self.deal is None else open_game.tricks.find_deal(self.deal)

    def describe_target(self, open_game: OpenGame) -> str:
        return describe_score(self.chosen(open_game))


@command
class PassOut(DealCommand):
    def apply(self, open_game: OpenGame) -> None:
        open_game.tricks.pass_out(self.deal)


@command
class Misdeal(DealCommand):
    def apply(self, open_game: OpenGame) -> None:
        open_game.tricks.misdeal(self.deal)


@command
class Claim(DealCommand):
    player: str | None = None  # "" is nobody, once the score is settled
    tricks: int | None = None  # how many of the rest, in a game where that may be only some

    def apply(self, open_game: OpenGame) -> CommandResult:
        if not self.chosen(open_game).tricks:
            raise InputError("no card has been played in this deal, so there is nothing to claim")
        deal = self.chosen(open_game)
        if self.player is None:
            takers = [Action(player, replace(self, player=player)) for player in deal.terms.playing]
            if deal.variant.claims_some:
                return choose("Who claims?", takers)
            return choose("Who takes the rest?", [*takers, Action("Nobody: it is settled", replace(self, player=""))])
        if self.player and self.tricks is None and deal.variant.claims_some and deal.tricks_left:
            if line := line_so_far(deal):
                solve = partial(tricks_to_claim, line, self.player)
                return BackgroundWork(solve, partial(self._how_many, deal.tricks_left))
            return self._how_many(deal.tricks_left)
        open_game.tricks.claim(self.player or None, self.deal, tricks=self.tricks)
        return None

    def _how_many(self, left: int, solved: int | None = None) -> Form:
        """The solver's number comes first, where there is one, and else all of the rest."""
        first = left if solved is None else solved
        actions = []
        for tricks in [first, *(other for other in range(left, -1, -1) if other != first)]:
            label = f"All {left}" if tricks == left else str(tricks)
            actions.append(Action(label, replace(self, tricks=tricks), main=tricks == first))
        about = "" if solved is None else f"With all hands open and best play, they take {solved} of {left}."
        return choose(f"How many of the rest does {self.player}'s side take?", actions, about)


@command
class Vouch(GameCommand):
    """A deal that was not sure has been looked at, and stands."""

    deal: int

    def describe_target(self, open_game: OpenGame) -> str:
        return describe_score(open_game.tricks.find_deal(self.deal))

    def grounds(self, deal: Deal) -> object:
        return dict(deal.points), doubts(deal)

    def apply(self, open_game: OpenGame) -> None:
        open_game.tricks.vouch(self.deal)


@command
class Remark(GameCommand):
    deal: int
    text: str | None = None

    def describe_target(self, open_game: OpenGame) -> str:
        remark = open_game.tricks.find_deal(self.deal).details.remark
        return f"The remark is “{remark}”." if remark else "There is no remark."

    def apply(self, open_game: OpenGame) -> CommandResult:
        if self.text is None:
            deal = open_game.tricks.find_deal(self.deal)
            field = Field("text", "text", "Remark", deal.details.remark)
            return Form(f"A remark on deal {deal.number}", self, (field,), "Keep it")
        open_game.tricks.remark(self.text, self.deal)
        return None


@command
class RemoveDeal(GameCommand):
    deal: int

    def describe_target(self, open_game: OpenGame) -> str:
        return describe_score(open_game.tricks.find_deal(self.deal))

    def apply(self, open_game: OpenGame) -> None:
        open_game.tricks.remove_deal(self.deal)


@command
class LookThrough(GameCommand):
    """Opens `State.review` on a deal that was played."""

    deal: int

    def carry_out(self, workspace: Workspace) -> None:
        open_game = self.checked_open_game(workspace)
        workspace.reviews.look_through(open_game, open_game.tricks.find_deal(self.deal).id)


def _joining_total(game: TrickGame, seated: tuple[str, ...], newcomer: str) -> int:
    """The total to suggest: that of the player who leaves the newcomer's seat, or else the worst."""
    replaced = dict(zip(seated, game.players, strict=False)).get(newcomer)
    if replaced and replaced not in seated:
        return game.totals[replaced]
    totals = [game.totals[player] for player in game.players]
    return max(totals) if game.variant.lowest_wins else min(totals)


@command
class Reseat(GameCommand):
    players: tuple[str, ...] | None = None
    scores: Mapping[str, str] | None = None  # of those who join

    def describe_target(self, open_game: OpenGame) -> str:
        return f"The players are {listed(open_game.game.players)}, clockwise."

    def apply(self, open_game: OpenGame) -> CommandResult:
        game = open_game.tricks
        if self.players is None:
            field = Field("players", "players", "Players, clockwise", game.players, choices=tuple(game.totals))
            return Form("Players and seats", self, (field,), "Seat them")
        new = [name for name in self.players if name.strip() and not match(name, game.totals)]
        if new and self.scores is None:
            totals = {name: _joining_total(game, self.players, name) for name in new}
            return Form("What do they join with?", self, figure_fields("scores", new, totals), "Seat them")
        game.reseat(self.players, figures(self.scores or {}, self.players))
        return None


@command
class ChangeRules(GameCommand):
    """Change the rules from the next deal on: to a preset, or one `rule` to a `value`. With less, the reply asks."""

    rule: str | None = None
    value: str | None = None
    preset: str | None = None

    def describe_target(self, open_game: OpenGame) -> str:
        rules = open_game.tricks.rules
        unusual = [sentence(text) for text in rules.differences(type(rules)())]
        return " ".join(unusual) or "The rules are the usual ones."

    def apply(self, open_game: OpenGame) -> CommandResult:
        game = open_game.tricks
        if self.preset:
            game.change_rules(named_rules(type(game.rules), self.preset, home.presets(game.kind)))
        elif self.rule is None:
            return self._form(game)
        elif self.value is None:
            return rule_form(game.rules, self.rule, lambda value: replace(self, value=value))
        else:
            game.change_rules(game.rules.with_options({self.rule: self.value}))
        return None

    def _form(self, game: TrickGame) -> Form:
        presets, problem = presets_of(game.kind)
        named = tuple(preset_action(each, game.rules, replace(self, preset=each.name)) for each in presets)
        rules = tuple(
            Action(text, replace(self, rule=name), name=name) for name, text in game.rules.sentences().items()
        )
        groups = Group("Take a set of rules", named), Group("Or change one", rules)
        return Form("Rules from the next deal on", about=sentence(problem), groups=groups)
