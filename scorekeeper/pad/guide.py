"""The fields, words and checks of a round on the pad."""

from dataclasses import replace

from scorekeeper.errors import InputError
from scorekeeper.pad.game import SITS_OUT, Pad, Round
from scorekeeper.players import find_player
from scorekeeper.round_guide import Answers, RoundAnswer, RoundDraft, RoundField, RoundGuide, RoundQuery, TypedRound

_OUT = "out"  # the key for who went out, knocked or won
_AS_TYPED = "as typed"  # the key that says the figures are the points themselves


class PadGuide(RoundGuide[Pad]):
    may_sit_out = True

    def status(self) -> str:
        number = len(self.game.hands) + 1
        if self.game.rules.rounds:
            return f"Round {number} of {self.game.rules.rounds}."
        return f"Round {number}."

    def advice(self) -> str:
        rules = self.game.rules
        if rules.target:
            return f"The {rules.wins} total wins, once someone reaches {rules.target}."
        return f"The {rules.wins} total wins."

    def progress(self) -> dict[str, str]:
        hands = self.game.hands
        last = hands[-1].points if hands else {}
        words = {player: f"{points:+} last round" if points else "0 last round" for player, points in last.items()}
        return words | dict.fromkeys(hands[-1].out if hands else (), "sat out last round")

    def fields(self, draft: RoundDraft) -> list[RoundField]:
        if isinstance(draft.correcting, Round):
            draft = replace(draft, points={**draft.points, **dict.fromkeys(draft.correcting.out, SITS_OUT)})
        fields = [replace(field, fractions=True) for field in super().fields(draft)]
        rules = self.game.rules
        if draft.is_next and rules.needs_winner:
            fields.append(RoundField(_OUT, "choice", f"Who {rules.winning_act}", choices=self.game.players))
        return fields

    def about(self) -> str:
        if self.game.rules.needs_winner:
            return "What was left in each hand."
        return "A dash sits a player out. Halves are fine."

    def _winners(self) -> list[RoundAnswer]:
        return [RoundAnswer(player, {_OUT: player}) for player in self.game.players]

    def one_tap(self) -> RoundQuery | None:
        return RoundQuery("Who won?", self._winners()) if self.game.rules.count == "wins" else None

    def needs_points(self, answers: Answers) -> bool:
        return _OUT not in answers

    def score(self, typed: TypedRound) -> RoundQuery | None:
        rules = self.game.rules
        points = {player: figure for player, figure in typed.points.items() if player not in typed.out}
        is_next = not (typed.correcting or typed.before)
        if is_next and rules.needs_winner and _AS_TYPED not in typed.answers:
            if _OUT not in typed.answers:
                as_typed = RoundAnswer("These are the points", {_AS_TYPED: "yes"})
                return RoundQuery(f"Who {rules.winning_act}?", [*self._winners(), as_typed])
            if len(points) < 2:
                raise InputError("a round takes two players who do not sit it out")
            points = rules.settle(points, find_player(typed.answers[_OUT], self.game.players))
        self.game.score_hand(
            points, typed.correcting.id if typed.correcting else None, before=typed.before, out=typed.out
        )
        return None
