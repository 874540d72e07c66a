"""The fields, words and checks of a hand of Phase 10."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.options import whole
from scorekeeper.phase10.game import Hand, Phase10
from scorekeeper.phase10.report import oddity
from scorekeeper.players import listed
from scorekeeper.round_guide import (
    Answers,
    Arrangement,
    RoundAnswer,
    RoundDraft,
    RoundField,
    RoundGuide,
    RoundQuery,
    ScoredRound,
    TypedRound,
)

HAND = 10  # cards
_UNLIKELY = 150  # points: ten cards with three Wilds among them
_UNLIKELY_IF_MADE = 100  # the four cards that are left, all Wild


def _key(what: str, player: str) -> str:
    return f"{what}_{player}"


def _texts(phases: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(str, phases))


def _by_player(figures: Mapping[str, object]) -> str:
    return ", ".join(f"{player} {figure}" for player, figure in figures.items())


def slip(player: str, points: int, made: bool) -> RoundQuery | None:
    """A question about points that are more likely a slip of the finger than a hand."""
    if points < (_UNLIKELY_IF_MADE if made else _UNLIKELY):
        return None
    asked = f"{points} is a very large hand. Did {player} hold {points}"
    stands = RoundAnswer(f"{points} is right", {_key("meant", player): "yes"})
    if points % 50:
        return RoundQuery(f"{asked}?", [stands])
    tenth = points // 10  # a nought too many
    return RoundQuery(
        f"{asked}, not {tenth}?", [RoundAnswer(f"It was {tenth}", points={player: tenth}, likeliest=True), stands]
    )


class PhaseGuide(RoundGuide[Phase10]):
    noun = "hand"

    def status(self) -> str:
        game = self.game
        if game.playing != game.players:
            return f"A tie! {listed(game.playing)} replay phase {game.phases[game.playing[0]]}. {game.dealer} deals."
        return f"Hand {len(game.hands) + 1}. {game.dealer} deals."

    def advice(self) -> str:
        game = self.game
        cards = game.phases[game.players[0]] if game.rules.progress == "growing" else HAND
        return f"{cards} cards each."

    def progress(self) -> dict[str, str]:
        return {player: self._progress(left) for player, left in self.game.remaining.items()}

    def _progress(self, left: Sequence[int]) -> str:
        if not left:
            return "Finished"
        if self.game.rules.progress == "any-order" and len(left) > 1:
            return f"{len(left)} phases left"
        if self.game.rules.progress == "growing":
            return f"{left[0]} cards"
        return f"Phase {left[0]}"

    def notes(self) -> list[str]:
        hands = self.game.hands
        odd = oddity(hands[-1], self.game) if hands else None
        return [odd] if odd else []

    def describe(self, scored: ScoredRound) -> str:
        assert isinstance(scored, Hand)
        return f"Phases made: {_by_player(scored.made)}." if scored.made else ""

    def next_players(self) -> Sequence[str]:
        return self.game.playing

    def _task(self, player: str) -> str:
        game = self.game
        if game.phases[player] and game.rules.progress not in ("growing", "any-order"):
            return f"Phase {game.phases[player]}: {game.task(player)}"
        return game.task(player).capitalize()

    def fields(self, draft: RoundDraft) -> list[RoundField]:
        rules = self.game.rules
        made = draft.correcting.made if isinstance(draft.correcting, Hand) else draft.laid
        fields = []
        for player in draft.players:
            if rules.progress == "any-order":
                choices = _texts(self.game.remaining[player] if draft.is_next else rules.phases)
                phase = str(made.get(player) or "")
                fields.append(RoundField(_key("phases", player), "choice", "Made", phase, player, choices=choices))
            elif rules.progress != "growing":
                fields.append(RoundField(_key("made", player), "tick", "Made it", player in made, player))
            hint = self._task(player) if draft.is_next else ""
            fields.append(RoundField(player, "points", "Points", str(draft.points.get(player, "")), player, hint))
        return fields

    def score(self, typed: TypedRound) -> RoundQuery | None:
        made: dict[str, int | None] = {}
        for player in typed.points:
            if phase := typed.answers.get(_key("phases", player)):
                made[player] = whole(phase, 1, 10)
            elif _key("made", player) in typed.answers:
                made[player] = None
        earlier = typed.correcting.points if typed.correcting else {}
        for player, points in typed.points.items():
            was_queried = _key("meant", player) in typed.answers or earlier.get(player) == points
            if was_queried or self.game.rules.progress == "growing":
                continue
            if query := slip(player, points, player in made):
                return query
        self.game.score_hand(typed.points, made, typed.correcting.id if typed.correcting else None, before=typed.before)
        return None

    def arrangements(self) -> list[Arrangement]:
        game = self.game
        phases = _texts(game.rules.phases)
        reached = {player: game.phases[player] or "finished" for player in game.players}
        dealer = Arrangement(
            name="opening",
            label="Dealer…",
            title="Who deals?",
            fields=(RoundField("player", "choice", "Dealer", choices=game.playing, required=True),),
            standing=f"{game.dealer} deals.",
            apply=lambda answers: game.set_dealer(answers["player"]),
        )
        head_start = Arrangement(
            name="head-start",
            label="Head start…",
            title="Let a player start at a later phase",
            fields=(
                RoundField("player", "choice", "Player", game.players[0], choices=game.players, required=True),
                RoundField("phase", "choice", "Phase", phases[0], choices=phases, required=True),
            ),
            standing=f"The phases are: {_by_player(reached)}.",
            apply=lambda answers: game.start_at(answers["player"], whole(answers["phase"], 1, 10)),
            verb="Set",
            allowed=not game.rules.in_step,
        )
        return [dealer, head_start]

    def joining_fields(self) -> list[RoundField]:
        if self.game.rules.in_step:
            return []
        return [RoundField("phase", "choice", "Starts at phase", choices=_texts(self.game.rules.phases))]

    def join(self, player: str, total: int | None, answers: Answers) -> None:
        super().join(player, total, answers)
        if "phase" in answers and not self.game.rules.in_step:
            self.game.start_at(player, whole(answers["phase"], 1, 10))
