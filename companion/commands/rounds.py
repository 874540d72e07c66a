"""Commands for a game that is scored by the round. Its `RoundGuide` gives the fields, the words and the checks."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.actions import Action, CommandResult, Field, Form, Group, choose
from companion.commands import GameCommand, command
from companion.commands.calls import filled_parts
from companion.commands.deals import describe_figures
from companion.open_game import OpenGame
from companion.typed import NOT_SAID, figure, figures, is_dash
from scorekeeper import InputError
from scorekeeper.errors import quoted
from scorekeeper.games import round_guide
from scorekeeper.round_guide import Arrangement, RoundDraft, RoundField, RoundQuery, ScoredRound, TypedRound


def _field(declared: RoundField) -> Field:
    """A game's field as the screens draw it. It fills a command's `points`, `ticks` or `choices`."""
    shown = Field("points", "number", declared.label, declared.value, declared.key, declared.row, declared.hint)
    if declared.kind == "points":
        return replace(shown, fractions=declared.fractions)
    if declared.kind == "tick":
        return replace(shown, name="ticks", kind="tick")
    choices = declared.choices if declared.required else (NOT_SAID, *declared.choices)
    return replace(shown, name="choices", kind="choice", value=declared.value or NOT_SAID, choices=choices)


def _fields(declared: Iterable[RoundField]) -> tuple[Field, ...]:
    return tuple(_field(each) for each in declared)


@command
class ScoreHand(GameCommand):
    """Score the next round; or correct the one with the id `hand`; or add one that was forgotten, `before` another."""

    hand: int | None = None
    before: int | None = None
    points: Mapping[str, str] | None = None  # a blank is 0
    ticks: Mapping[str, bool] | None = None  # for the game's own fields and queries, by their keys
    choices: Mapping[str, str] | None = None

    def _past(self, open_game: OpenGame) -> ScoredRound | None:
        """The round that this corrects, or goes before."""
        id = self.hand or self.before
        if id is None:
            return None
        for hand in open_game.rounds.hands:
            if hand.id == id:
                return hand
        raise InputError(f"that {round_guide(open_game.game).noun} is no longer there")

    def describe_target(self, open_game: OpenGame) -> str:
        guide = round_guide(open_game.game)
        past = self._past(open_game)
        if past is None:  # the next one, which `answers` lets be scored only once
            return ""
        points = f"{guide.noun.capitalize()} {past.number} is: {describe_figures(past.points)}."
        return f"{points} {guide.describe(past)}".strip()

    def apply(self, open_game: OpenGame) -> CommandResult:
        guide = round_guide(open_game.game)
        past = self._past(open_game)
        if self.points is None:
            return self.form(open_game)
        game = open_game.game
        out = tuple(player for player, text in self.points.items() if guide.may_sit_out and is_dash(text))
        texts = {player: text for player, text in self.points.items() if player not in out}
        given = figures(texts, list(game.totals), game.takes_fractions)
        answers = filled_parts(self.choices, self.ticks)
        if not given and guide.needs_points(answers):
            raise InputError("type the points of at least one player")
        players = list(past.points) if past else guide.next_players()
        typed = TypedRound(dict.fromkeys(players, 0) | given, answers, past if self.hand else None, self.before, out)
        if query := guide.score(typed):
            return choose(query.text, self._answers(query))
        if past is None:
            open_game.draft, open_game.laid = {}, {}
        return None

    def _answers(self, query: RoundQuery) -> list[Action]:
        """Each sends this round again, with the changes of one answer."""
        actions = []
        for answer in query.answers:
            points = {**(self.points or {})} | {player: str(figure) for player, figure in answer.points.items()}
            choices = {**(self.choices or {}), **answer.answers}
            actions.append(Action(answer.label, replace(self, points=points, choices=choices), answer.likeliest))
        return actions

    def form(self, open_game: OpenGame) -> Form:
        guide = round_guide(open_game.game)
        noun = guide.noun
        past = self._past(open_game)
        if past is None:
            title = f"{noun.capitalize()} {len(open_game.rounds.hands) + 1}"
            if query := guide.one_tap():
                return replace(choose(title, self._answers(query), query.text), command=self)
            fields = guide.fields(RoundDraft(guide.next_players(), open_game.draft, open_game.laid))
            return Form(title, self, _fields(fields), f"Score the {noun}", guide.about())
        if self.before:
            fields = guide.fields(RoundDraft(list(past.points), {}, {}, is_next=False))
            return Form(f"A {noun} before {noun} {past.number}", self, _fields(fields), f"Insert the {noun}")
        fields = guide.fields(RoundDraft(list(past.points), past.points, {}, correcting=past, is_next=False))
        others = (
            Action(f"Insert a {noun} before it…", ScoreHand(before=past.id)),
            Action(f"Delete the {noun}", RemoveHand(past.id)),
        )
        title = f"{noun.capitalize()} {past.number}"
        return Form(title, self, _fields(fields), "Correct it", groups=(Group("", others),))


@command
class RemoveHand(GameCommand):
    hand: int

    def describe_target(self, open_game: OpenGame) -> str:
        return ScoreHand(self.hand).describe_target(open_game)

    def apply(self, open_game: OpenGame) -> None:
        open_game.rounds.remove_hand(self.hand)


@command
class Join(GameCommand):
    player: str | None = None
    total: str = ""
    ticks: Mapping[str, bool] | None = None  # for the game's own fields
    choices: Mapping[str, str] | None = None

    def apply(self, open_game: OpenGame) -> CommandResult:
        guide = round_guide(open_game.game)
        if self.player is None:
            hint = "Left blank, a newcomer has 0, and one who comes back keeps their total."
            fields = Field("player", "text", "Name"), Field("total", "number", "Joins with", hint=hint)
            return Form("A player joins", self, (*fields, *_fields(guide.joining_fields())), "Seat them")
        with open_game.game.step("new player"):
            guide.join(
                self.player, figure(self.total, open_game.game.takes_fractions), filled_parts(self.choices, self.ticks)
            )
        return None


@command
class Depart(GameCommand):
    player: str | None = None

    def apply(self, open_game: OpenGame) -> CommandResult:
        if self.player is None:
            players = (Action(player, replace(self, player=player)) for player in open_game.game.players)
            return choose("Who leaves?", players, "Their total stays on the sheet, and cannot win.")
        open_game.rounds.leave(self.player)
        return None


@command
class Arrange(GameCommand):
    """Set one of the things that a game lets the table arrange between rounds."""

    name: str
    ticks: Mapping[str, bool] | None = None
    choices: Mapping[str, str] | None = None

    def _arrangement(self, open_game: OpenGame) -> Arrangement:
        for arrangement in round_guide(open_game.game).arrangements():
            if arrangement.name == self.name:
                return arrangement
        raise InputError(f"this game has no {quoted(self.name)} to set")

    def describe_target(self, open_game: OpenGame) -> str:
        return self._arrangement(open_game).standing

    def apply(self, open_game: OpenGame) -> CommandResult:
        arrangement = self._arrangement(open_game)
        answers = filled_parts(self.choices, self.ticks)
        if answers and all(field.key in answers for field in arrangement.fields if field.required):
            arrangement.apply(answers)
            return None
        if arrangement.verb:
            return Form(arrangement.title, self, _fields(arrangement.fields), arrangement.verb)
        (field,) = arrangement.fields
        keys = [Action(choice, replace(self, choices={field.key: choice})) for choice in field.choices]
        return choose(arrangement.title, keys)
