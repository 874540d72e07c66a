"""The camera's part of the set-up: the choices, what has been checked, and the one thing to do next."""

from typing import Literal

from companion.actions import Action
from companion.camera import ENOUGH_TO_CHECK, PHONE, CameraStatus, public_name
from companion.commands.decks import CHOOSE, LEARN
from companion.commands.setup import NO_CAMERA, LookForCameras, SetCamera, camera_choice
from companion.game_draft import GameDraft
from companion.recordings import is_recording
from companion.setup_state import CameraCheck, SetupCamera
from companion.workspace import Workspace
from scorekeeper.players import counted, listed
from vision.reader import health
from vision.sources.framing import Framing

BY_HAND = "You will type each deal's score, or tap its cards. A camera can be added at any time."
WAITING_FOR_PHONE = "On a paired phone, choose Camera. Then stand it so that it looks down on the middle of the table."
_CHECKS = {
    "Light": (health.DARK, health.GLARE),
    "Distance": (health.TOO_FAR, health.TOO_LOW, health.BLURRED),
    "Playing area": (health.AT_EDGE, health.OUTSIDE_AREA, health.SMALL_AREA),
}


def _choices(draft: GameDraft, workspace: Workspace) -> tuple[Action, ...]:
    chosen = camera_choice(draft.camera, workspace) if draft.camera else NO_CAMERA
    labels = dict(workspace.camera.available)
    for camera in (draft.earlier_camera or workspace.last_evening.camera, draft.camera):
        if camera and camera.source != PHONE and (camera is draft.camera or not is_recording(camera)):
            choice = camera_choice(camera, workspace)
            labels[choice] = workspace.camera.available.get(choice) or public_name(camera)

    def offer(name: str, label: str, choice: str, hint: str = "") -> Action:
        return Action(label, SetCamera(choice), checked=choice == chosen, hint=hint, name=name)

    return (
        offer("phone", "A phone", PHONE, "It needs no app, and is easy to stand over the table"),
        *(offer("camera", label, choice) for choice, label in labels.items()),
        offer("none", "No camera", NO_CAMERA, "Keep the score by hand"),
    )


def _checks(status: CameraStatus, waiting: str) -> tuple[CameraCheck, ...]:
    if not status.checked:
        unknown = [CameraCheck(label, None) for label in (*_CHECKS, "Cards")]
        return CameraCheck("Picture", False if status.warning else None, waiting), *unknown
    passed = True if len(status.cards) >= ENOUGH_TO_CHECK else None
    checks = [CameraCheck("Picture", True)]
    left = list(status.advice)
    for label, faults in _CHECKS.items():
        found = [advice for advice in left if advice in faults]
        left = [advice for advice in left if advice not in faults]
        checks.append(CameraCheck(label, False if found else passed, " ".join(found)))
    return (*checks, CameraCheck("Cards", False if left else passed, " ".join(left)))


def _next_step(status: CameraStatus, checks: tuple[CameraCheck, ...]) -> str:
    for check in checks:
        if check.advice:
            return check.advice
    if not status.cards:
        return "Lay a card face up in the middle of the table."
    if len(status.cards) < ENOUGH_TO_CHECK:
        more = counted(ENOUGH_TO_CHECK - len(status.cards), "more card")
        return f"It reads {listed(status.cards)}. Lay {more} where the players will put theirs."
    return status.ready


def setup_camera(draft: GameDraft, workspace: Workspace) -> SetupCamera:
    choices, status = _choices(draft, workspace), workspace.camera.status
    look_again = Action("Look for cameras again", LookForCameras(), name="look")
    if draft.camera is None or status is None:
        return SetupCamera(choices, "none", BY_HAND, actions=(look_again,))
    kind: Literal["phone", "camera"] = "phone" if draft.camera.source == PHONE else "camera"
    framing = draft.camera.framing
    area = framing.area if max(framing.area) <= 1 else Framing().area
    if not draft.camera_tried:
        step = "This camera is following the game. Choose it again to check it."
        return SetupCamera(choices, kind, step, area=area, mirrored=framing.mirrored, actions=(look_again,))
    checks = _checks(status, WAITING_FOR_PHONE if kind == "phone" else status.warning or status.blank)
    actions = [LEARN] if status.unfamiliar_deck else []
    if status.unfamiliar_deck or status.unreadable_deck:
        actions.append(Action("Keep the score by hand", SetCamera(NO_CAMERA), name="by-hand"))
    actions.append(CHOOSE if status.checked else look_again)
    ready = all(check.passed for check in checks)
    return SetupCamera(choices, kind, _next_step(status, checks), ready, checks, area, framing.mirrored, tuple(actions))
