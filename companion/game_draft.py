"""A game that is being set up, and what is remembered of the last one."""

from dataclasses import dataclass

from companion import home
from companion.feed import SourceSettings
from companion.preferences import Preferences, Setup
from companion.recordings import is_recording
from scorekeeper import InputError
from scorekeeper.games import KINDS
from scorekeeper.ledger import Game
from scorekeeper.options import HouseRules
from scorekeeper.presets import Preset, offered_presets


def presets_of(kind: str) -> tuple[list[Preset], str]:
    """A game's presets, the table's own first; and why those cannot be read, if they cannot."""
    rules = KINDS[kind].rules
    try:
        return offered_presets(rules, home.presets(kind)), ""
    except InputError as error:
        return offered_presets(rules), str(error)


@dataclass
class GameDraft:
    """What has been chosen so far. Every screen changes the same one."""

    kind: str
    players: tuple[str, ...]
    rules: HouseRules
    camera: SourceSettings | None  # with its playing area
    camera_only: bool = False  # the game on the table goes on, and only its camera is being changed
    earlier_game: int | None = None  # the id in the store of the game that Cancel brings back
    earlier_camera: SourceSettings | None = None  # and the camera
    camera_tried: bool = False  # a camera has been checked, so the earlier one is no longer running

    def game(self) -> Game:
        return KINDS[self.kind].start(self.players, self.rules)


class LastEvening:
    """The last set-up and those who have played, read once from the settings file."""

    def __init__(self) -> None:
        self.setup: Setup | None = None
        self.players: tuple[str, ...] = ()
        self._preferences = Preferences()

    def recall(self) -> None:
        self.setup = self._preferences.setup
        self.players = tuple(self._preferences.players)

    @property
    def camera(self) -> SourceSettings | None:
        """The live camera that was last in use. A recording is chosen for one game only."""
        camera = self.setup.source_settings() if self.setup else None
        return None if is_recording(camera) else camera

    def rules_for(self, kind: str) -> HouseRules:
        """As the game was last played; or else the table's own rules, if it has named any; or else the standard."""
        if self.setup and self.setup.kind == kind:
            return KINDS[kind].rules().with_options(self.setup.options)
        presets, _ = presets_of(kind)
        return presets[0].rules if presets[0].own else KINDS[kind].rules()

    def remember(self, draft: GameDraft) -> None:
        setup = self.setup
        if not draft.camera_only:
            setup = Setup(draft.kind, list(draft.players), draft.rules.options())
        if setup is None:
            return
        camera = None if is_recording(draft.camera) else draft.camera
        self._preferences.remember(setup.with_camera(camera))
        self.recall()
        self.setup = setup.with_camera(camera)  # even if the file could not be written
