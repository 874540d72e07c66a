"""Commands for the games that are scored by the hand: Phase 10, and the plain pad."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.actions import Action, Field, Form, Group, Outcome, choose
from companion.commands import GameCommand, command
from companion.commands.deals import describe_figures
from companion.sitting import Sitting
from companion.typed import NOT_SAID, figure, figure_fields, figures, said
from scorekeeper import InputError, Phase10
from scorekeeper.options import whole
from scorekeeper.pad.game import Pad, Round
from scorekeeper.phase10.game import Hand
from scorekeeper.phase10.report import slip
from scorekeeper.players import find_player

_OUT = {"rummy": "went out", "gin": "knocked", "wins": "won"}


def noun(game: Phase10 | Pad) -> str:
    return "hand" if isinstance(game, Phase10) else "round"


def phase_in_words(game: Phase10, player: str) -> str:
    phase = game.phases[player] if game.rules.progress not in ("growing", "any-order") else None
    return f"Phase {phase}: {game.task(player)}" if phase else game.task(player).capitalize()


def _phase10(sitting: Sitting) -> Phase10:
    if not isinstance(sitting.game, Phase10):
        raise InputError("this game has no phases")
    return sitting.game


@command
class ScoreHand(GameCommand):
    """The next hand; or the one with the id `hand`; or one that was forgotten, `before` another."""

    hand: int | None = None
    before: int | None = None
    points: Mapping[str, str] | None = None  # a blank is 0
    made: Mapping[str, bool] | None = None
    phases: Mapping[str, str] | None = None  # that were made, where players choose
    out: str | None = None  # who went out, knocked or won; "" where the figures are the points themselves
    meant: tuple[str, ...] = ()  # whose unlikely points have been queried

    def _past(self, game: Phase10 | Pad) -> Hand | Round | None:
        if (id := self.hand or self.before) is None:
            return None
        for hand in game.hands:
            if hand.id == id:
                return hand
        raise InputError(f"that {noun(game)} is no longer there")

    def describe_target(self, sitting: Sitting) -> str:
        past = self._past(sitting.rounds)
        if past is None:  # the next one, which `answers` lets be scored only once
            return ""
        text = f"{noun(sitting.rounds).capitalize()} {past.number} is: {describe_figures(past.points)}."
        if isinstance(past, Hand) and past.made:
            text += f" Phases made: {describe_figures(past.made)}."
        return text

    def apply(self, sitting: Sitting) -> Outcome:
        game = sitting.rounds
        past = self._past(game)
        if self.points is None:
            return self.form(sitting)
        seated = list(past.points if past else game.playing if isinstance(game, Phase10) else game.players)
        if not ((given := figures(self.points, list(game.totals))) or said(self.out)):
            raise InputError("type the points of at least one player")
        points = dict.fromkeys(seated, 0) | given
        asked = self._phases(game, points) if isinstance(game, Phase10) else self._round(game, points)
        if not (asked or past):
            sitting.draft, sitting.laid = {}, {}
        return asked

    def _phases(self, game: Phase10, points: dict[str, int]) -> Form | None:
        made: dict[str, int | None] = {player: None for player, ticked in (self.made or {}).items() if ticked}
        made |= {player: whole(phase, 1, 10) for player, phase in (self.phases or {}).items() if said(phase)}
        old = self._past(game) if self.hand else None
        for player, held in points.items():
            queried = player in self.meant or (old and old.points.get(player) == held)
            if not queried and game.rules.progress != "growing" and (query := slip(player, held, player in made)):
                less = replace(self, points={**(self.points or {}), player: str(held // 10)})
                stands = Action(f"{held} is right", replace(self, meant=(*self.meant, player)))
                return choose(query, [*[Action(f"It was {held // 10}", less, True)] * (held % 50 == 0), stands])
        game.score_hand(points, made, self.hand, before=self.before)
        return None

    def _round(self, game: Pad, points: dict[str, int]) -> Form | None:
        if game.rules.needs_winner and self.out != "" and not (self.hand or self.before):
            if not (out := said(self.out)):
                players = [Action(player, replace(self, out=player)) for player in points]
                direct = Action("These are the points", replace(self, out=""))
                return choose(f"Who {_OUT[game.rules.count]}?", [*players, direct])
            points = game.rules.settle(points, find_player(out, game.players))
        game.score_hand(points, self.hand, before=self.before)
        return None

    def _phase_fields(self, sitting: Sitting, game: Phase10, values: Mapping[str, object]) -> Iterator[Field]:
        past = self._past(game)
        made = sitting.laid if past is None else past.made if self.hand and isinstance(past, Hand) else {}
        for player in past.points if past else game.playing:
            hint = "" if past else phase_in_words(game, player)
            if game.rules.progress == "any-order":
                choices = (NOT_SAID, *map(str, game.rules.phases if past else game.remaining[player]))
                yield Field(
                    "phases", "choice", "Made", str(made.get(player) or NOT_SAID), player, player, choices=choices
                )
            elif game.rules.progress != "growing":
                yield Field("made", "tick", "Made it", player in made, player, player)
            yield Field("points", "number", "Points", str(values.get(player, "")), player, player, hint)

    def form(self, sitting: Sitting) -> Form:
        game = sitting.rounds
        past, word = self._past(game), noun(game)
        values: Mapping[str, object] = sitting.draft if past is None else past.points if self.hand else {}
        if isinstance(game, Phase10):
            fields = tuple(self._phase_fields(sitting, game, values))
        else:
            fields = figure_fields("points", past.points if past else game.players, values)
        if past and self.before:
            return Form(f"A {word} before {word} {past.number}", self, fields, f"Insert the {word}")
        if past:
            others = (
                Action(f"Insert a {word} before it…", ScoreHand(before=past.id)),
                Action(f"Delete the {word}", RemoveHand(past.id)),
            )
            return Form(f"{word.capitalize()} {past.number}", self, fields, "Correct it", groups=(Group("", others),))
        title, about = f"{word.capitalize()} {len(game.hands) + 1}", ""
        if isinstance(game, Pad) and game.rules.count == "wins":
            winners = [Action(player, replace(self, points={}, out=player)) for player in game.players]
            return replace(choose(title, winners, "Who won?"), command=self)
        if isinstance(game, Pad) and game.rules.needs_winner:
            choices, about = (NOT_SAID, *game.players), "What was left in each hand."
            fields += (Field("out", "choice", f"Who {_OUT[game.rules.count]}", NOT_SAID, choices=choices),)
        return Form(title, self, fields, f"Score the {word}", about)


@command
class RemoveHand(GameCommand):
    hand: int

    def describe_target(self, sitting: Sitting) -> str:
        return ScoreHand(self.hand).describe_target(sitting)

    def apply(self, sitting: Sitting) -> None:
        sitting.rounds.remove_hand(self.hand)


@command
class Join(GameCommand):
    player: str | None = None
    total: str = ""
    phase: str | None = None

    def apply(self, sitting: Sitting) -> Outcome:
        game = sitting.rounds
        phased = game if isinstance(game, Phase10) and not game.rules.in_step else None
        if self.player is None:
            hint = "Left blank, a newcomer has 0, and one who comes back keeps their total."
            fields = [Field("player", "text", "Name"), Field("total", "number", "Joins with", hint=hint)]
            if phased:
                choices = (NOT_SAID, *map(str, phased.rules.phases))
                fields.append(Field("phase", "choice", "Starts at phase", NOT_SAID, choices=choices))
            return Form("A player joins", self, tuple(fields), "Seat them")
        with game.step("new player"):
            game.join(self.player, figure(self.total))
            if phased and (phase := said(self.phase)):
                phased.start_at(self.player, whole(phase, 1, 10))
        return None


@command
class Depart(GameCommand):
    player: str | None = None

    def apply(self, sitting: Sitting) -> Outcome:
        if self.player is None:
            players = (Action(player, replace(self, player=player)) for player in sitting.game.players)
            return choose("Who leaves?", players, "Their total stays on the sheet, and cannot win.")
        sitting.rounds.leave(self.player)
        return None


@command
class SetDealer(GameCommand):
    player: str | None = None

    def describe_target(self, sitting: Sitting) -> str:
        return f"{_phase10(sitting).dealer} deals."

    def apply(self, sitting: Sitting) -> Outcome:
        game = _phase10(sitting)
        if self.player is None:
            return choose("Who deals?", (Action(player, replace(self, player=player)) for player in game.playing))
        game.set_dealer(self.player)
        return None


@command
class StartAt(GameCommand):
    player: str | None = None
    phase: str = ""

    def describe_target(self, sitting: Sitting) -> str:
        game = _phase10(sitting)
        phases = {player: game.phases[player] or "finished" for player in game.players}
        return f"The phases are: {describe_figures(phases)}."

    def apply(self, sitting: Sitting) -> Outcome:
        game = _phase10(sitting)
        if self.player is None:
            phases = tuple(map(str, game.rules.phases))
            who = Field("player", "choice", "Player", game.players[0], choices=game.players)
            fields = who, Field("phase", "choice", "Phase", phases[0], choices=phases)
            return Form("Let a player start at a later phase", self, fields, "Set")
        game.start_at(self.player, whole(self.phase, 1, 10))
        return None
