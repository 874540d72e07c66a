"""Undo and redo of what people did. What the camera has written since goes too, and is then worked out again."""

from scorekeeper import InputError
from scorekeeper.history import REDO, UNDO, Step, replay, steps
from scorekeeper.ledger import Game

FOLLOWED = "following"  # the label of a step that follows from the evidence


class Undoing:
    """Undoes a person's step together with the camera's steps that came after it, and redoes them together."""

    def __init__(self, game: Game, rewinds: bool = True) -> None:
        """Without `rewinds`, as where the evidence is lost, the camera's steps so far are undone one by one."""
        self._game = game
        self._without_evidence: set[int] = set()  # the `id` of each step that cannot be worked out again
        if not rewinds:
            self._without_evidence = {id(step) for step in steps(game)}
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._counted = 0  # how many of the game's steps those two lists account for
        self._redoable: list[tuple[int, list[Step]]] = []  # each with how many steps stood before it

    def _catch_up(self) -> None:
        for step in steps(self._game)[self._counted :]:
            if step.label == UNDO:
                self._undone.append(self._done.pop())
            elif step.label == REDO:
                self._done.append(self._undone.pop())
            else:
                self._done.append(step)
        self._counted = len(steps(self._game))

    @property
    def _standing(self) -> list[Step]:
        """The steps that are in force, the oldest first."""
        self._catch_up()
        return self._done

    def _is_silent(self, step: Step) -> bool:
        """Whether a step is undone and redone only with the one before it."""
        return step.label == FOLLOWED and id(step) not in self._without_evidence

    def _waiting(self) -> Step | None:
        """The step that the game itself would redo."""
        self._catch_up()
        return self._undone[-1] if self._game.next_redo else None

    @property
    def place(self) -> int:
        """Names the game as it now stands. It is the same again when undo or redo comes back here."""
        return id(self._standing[-1]) if self._standing else 0

    @property
    def next_undo(self) -> str | None:
        return next((step.label for step in reversed(self._standing) if not self._is_silent(step)), None)

    @property
    def next_redo(self) -> str | None:
        if self._redoable:
            _, taken = self._redoable[-1]
            return taken[0].label
        waiting = self._waiting()
        if waiting and not self._is_silent(waiting):
            return waiting.label
        return None

    def forget(self) -> None:
        """A person has done something new."""
        self._redoable.clear()

    def undo(self) -> None:
        if self.next_undo is None:
            raise InputError("nothing to undo")
        taken: list[Step] = []
        while not taken or self._is_silent(taken[0]):
            taken.insert(0, self._standing[-1])
            self._game.undo()
        self._redoable.append((len(self._standing), taken))

    def redo(self) -> None:
        game = self._game
        if self.next_redo is None:
            raise InputError("nothing to redo")
        if self._redoable:
            depth, taken = self._redoable.pop()
        else:
            depth, taken = len(self._standing), []
        waiting = self._waiting()
        if len(self._standing) == depth and waiting and not self._is_silent(waiting):
            game.redo()
            while (waiting := self._waiting()) and self._is_silent(waiting):
                game.redo()
            return
        # The camera has written since the undo, so the game has nothing to redo: put the steps back by hand.
        while len(self._standing) > depth:
            game.undo()
        replay(game, taken)
