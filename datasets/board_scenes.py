"""Leads the companion through the board's screens, for the pictures of the window and of a phone alike."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import cv2

from companion.command import Command
from companion.commands.deals import LookThrough
from companion.commands.dispute import SettleDispute
from companion.commands.laptop import AddPhotos, Start
from companion.commands.review import BeginReview, CloseReview, SetReview
from companion.companion import Companion
from companion.state import ReviewScreen
from datasets.engines import until
from datasets.games import props
from datasets.games.dealing import Dealt, deal
from datasets.games.stills import Photographer
from scorekeeper.games import KINDS
from scorekeeper.tricks.game import TrickGame


def photographed_revoke(players: Sequence[str], folder: Path) -> tuple[Dealt, list[Path]]:
    """A deal of Hearts with a revoke, and a file for each of its tricks, with cards that the project draws."""
    rng = Random(1)
    dealt = deal(rng, players, revoke=True)
    camera = Photographer(None, props.cloth(rng, None), rng, (1280, 960))
    paths = []
    for number, lying in enumerate(camera.arrange(dealt, "seats"), 1):
        paths.append(folder / f"IMG_{number + 4100}.jpg")
        cv2.imwrite(str(paths[-1]), camera.shoot(lying))
    return dealt, paths


class BoardScenes:
    """Each method yields a screen's name while the companion's state is that of the screen."""

    def __init__(self, companion: Companion, press: Callable[[str], object]) -> None:
        """`press` presses a button of the screen by its words, for what each screen keeps to itself."""
        self._companion = companion
        self._press = press

    @property
    def _review(self) -> ReviewScreen:
        assert self._companion.state.review
        return self._companion.state.review

    def _do(self, command: Command | None) -> None:
        assert command
        reply = self._companion.send(command).result()
        assert not reply.refusal, reply.refusal

    def _answer(self, label: str) -> None:
        assert self._review.question
        self._do(next(each.command for each in self._review.question.actions if each.label.startswith(label)))

    def _look_through(self, kind: str, players: Sequence[str], seed: int) -> None:
        game = deal(Random(seed), players, KINDS[kind].rules()).game()
        assert isinstance(game, TrickGame)
        self._do(Start(game))
        self._do(LookThrough(game.deals[0].id))
        until(lambda: self._review.board and not self._review.board.solving)

    def played(self, seven: Sequence[str]) -> Iterator[str]:
        self._look_through("spades", seven[:4], seed=2)
        for key in ("Later trick", "Later trick", "On one card", "On one card"):
            self._press(key)
        yield "graph"
        self._press("What if")
        until(lambda: self._review.board and self._review.board.what_if)
        yield "what-if"
        self._look_through("oh-hell", seven, seed=12)  # seven cards each
        self._press("Later trick")
        yield "seven"
        self._do(CloseReview())

    def from_photographs(self, dealt: Dealt, paths: Sequence[Path]) -> Iterator[str]:
        self._do(BeginReview())
        self._do(SetReview(players=tuple(dealt.players), kind="hearts"))
        self._do(AddPhotos(paths, ordered=True))
        yield "seats"
        asked = self._review.question
        assert asked
        (seat,) = (seat for trick in dealt.tricks for seat, card in trick if f" {card.symbol}?" in asked.text)
        self._answer(dealt.players[seat])
        yield "revoke"
        self._do(CloseReview(self._review.id, keep=True))

    def dispute(self, dealt: Dealt, paths: Sequence[Path]) -> Iterator[str]:
        revoke = dealt.game().deals[0].infractions[0]
        assert revoke.trick and revoke.proof
        earlier, later = dealt.tricks[revoke.trick - 1], dealt.tricks[revoke.proof.trick - 1]
        self._do(SettleDispute())
        self._do(SetReview(players=tuple(dealt.players), kind="hearts"))
        self._do(AddPhotos([paths[revoke.trick - 1], paths[revoke.proof.trick - 1]], ordered=True))
        self._answer("Yes")
        yield "dispute-question"
        self._answer(earlier[0][1].symbol)
        while asked := self._review.question:
            answers = [dealt.players[seat] for seat, card in earlier if f"Who played {card.symbol}" in asked.text]
            answers += [card.symbol for seat, card in later if f" {dealt.players[seat]} play " in asked.text]
            self._answer(answers[0])
        yield "dispute"
        self._do(CloseReview(self._review.id, keep=True))

    def every(self, seven: Sequence[str], folder: Path) -> Iterator[str]:
        """The last is an empty review, with the list of those that are kept."""
        yield from self.played(seven)
        dealt, paths = photographed_revoke(seven[:4], folder)
        yield from self.from_photographs(dealt, paths)
        yield from self.dispute(dealt, paths)
        self._do(BeginReview())
        yield "kept"
        self._do(CloseReview())
