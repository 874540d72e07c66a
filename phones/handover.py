"""Which phone is the camera. One takes the place of another camera only when it has agreed to, and sends a picture."""

import asyncio
import time
from collections.abc import Callable, Sequence

from companion.actions import Reply
from companion.commands.laptop import UseCamera
from companion.companion import Companion
from companion.feed import SourceSettings
from phones.camera import ANOTHER_PHONE, SOURCE, PhoneCamera
from phones.limits import Refusal
from phones.patches import Patch
from phones.phone import Phone

OWN_CAMERA = "The computer has its own camera. Take over?"
AGREED_FOR = 30.0  # seconds in which the first picture must follow "Take over"


class Handover:
    """For the server's thread alone. `check_may_change` raises a Refusal while phones can only watch."""

    def __init__(self, companion: Companion, camera: PhoneCamera, check_may_change: Callable[[], None]) -> None:
        self._companion, self._camera, self._check_may_change = companion, camera, check_may_change
        self._agreed: dict[str, float] = {}  # by a phone's id, when it agreed to take over

    @property
    def _source_name(self) -> str | None:
        """The name of the source that is in use. A video that has ended is not."""
        camera = self._companion.state.camera
        if camera is None or self._companion.preview.ended:
            return None
        return camera.name

    @property
    def phone_is_source(self) -> bool:
        return self._source_name == SOURCE

    def wants_pictures_from(self, phone: Phone) -> bool:
        return self.phone_is_source or self._has_agreed(phone)

    async def ask(self, phone: Phone, agreed: bool) -> Reply:
        """A phone asks to be the camera. If there is one, and it has not `agreed`, the Refusal holds the question.

        While phones can only watch, one may still fill the place that the computer has left open for it.
        """
        if self._source_name is None:
            self._check_may_change()
            self._camera.give_to(phone)
            return await self._use_phone()
        if question := self._question_for(phone):
            self._check_may_change()
            if not agreed:
                raise Refusal(409, question)
            self._agreed[phone.id] = time.monotonic()
        return Reply()

    def stop(self, phone: Phone) -> None:
        self._agreed.pop(phone.id, None)
        if not self._camera.held_by_another(phone):
            self._camera.give_to(None)

    async def receive(self, phone: Phone, patches: Sequence[Patch]) -> bool:
        """Pass a phone's patches on, if they are wanted. Return False if it must begin another run."""
        if self._has_agreed(phone):
            if not any(patch.is_whole_picture for patch in patches):
                return not patches
            await self._take_over(phone)
        if not self.phone_is_source:
            return False
        return self._camera.receive(phone, patches)

    def _question_for(self, phone: Phone) -> str | None:
        if not self.phone_is_source:
            return OWN_CAMERA
        if self._camera.held_by_another(phone):
            return ANOTHER_PHONE
        return None

    def _has_agreed(self, phone: Phone) -> bool:
        now = time.monotonic()
        self._agreed = {id: when for id, when in self._agreed.items() if now - when < AGREED_FOR}
        return phone.id in self._agreed

    async def _take_over(self, phone: Phone) -> None:
        self._agreed.clear()  # any other phone agreed to replace a camera that is now gone
        self._check_may_change()
        self._camera.give_to(phone)
        if not self.phone_is_source:
            self._camera.replaces_another = True
            if refusal := (await self._use_phone()).refusal:
                raise Refusal(422, refusal)
        self._companion.tell(f"{phone.name} has taken over as the camera")

    async def _use_phone(self) -> Reply:
        return await asyncio.wrap_future(self._companion.send(UseCamera(SourceSettings(SOURCE))))
