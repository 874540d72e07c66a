"""Undo and redo of what people did. What the camera has written since goes too, and is then worked out again."""

from scorekeeper import InputError
from scorekeeper.history import REDO, UNDO, Step, replay, steps
from scorekeeper.ledger import Game

FOLLOWED = "following"  # the label of a step that follows from the evidence
SECOND_LOOK = "second look"  # of one, in a game stored without its evidence, that changes only how sure a card is
_SILENT = (FOLLOWED, SECOND_LOOK)


class Undoing:
    def __init__(self, game: Game, rewinds: bool = True) -> None:
        """Without `rewinds`, as where the evidence is lost, the camera's steps are undone one by one."""
        self._game, self._silent = game, _SILENT if rewinds else (SECOND_LOOK,)
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._counted = 0
        self._redoable: list[tuple[int, list[Step]]] = []  # each with how many steps stood before it

    @property
    def _standing(self) -> list[Step]:
        for step in steps(self._game)[self._counted :]:
            if step.label == UNDO:
                self._undone.append(self._done.pop())
            else:
                self._done.append(self._undone.pop() if step.label == REDO else step)
        self._counted = len(steps(self._game))
        return self._done

    @property
    def next_undo(self) -> str | None:
        return next((step.label for step in reversed(self._standing) if step.label not in self._silent), None)

    @property
    def next_redo(self) -> str | None:
        if self._redoable:
            return self._redoable[-1][1][0].label
        return None if self._game.next_redo in self._silent else self._game.next_redo

    def forget(self) -> None:
        """A person has done something new."""
        self._redoable.clear()

    def undo(self) -> None:
        if self.next_undo is None:
            raise InputError("nothing to undo")
        taken: list[Step] = []
        while not taken or taken[0].label in self._silent:
            taken.insert(0, self._standing[-1])
            self._game.undo()
        self._redoable.append((len(self._standing), taken))

    def redo(self) -> None:
        game = self._game
        if self.next_redo is None:
            raise InputError("nothing to redo")
        depth, taken = self._redoable.pop() if self._redoable else (len(self._standing), [])
        if len(self._standing) == depth and game.next_redo not in (None, *self._silent):
            game.redo()
            while game.next_redo in self._silent:
                game.redo()
            return
        while len(self._standing) > depth:
            game.undo()
        replay(game, taken)
