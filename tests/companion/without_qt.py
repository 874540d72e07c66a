"""Run by a test, in a process where PySide6 cannot be imported."""

import json
import sys

sys.modules["PySide6"] = None

from clients import Client  # noqa: E402
from tables import LEGAL  # noqa: E402

from companion.companion import Companion  # noqa: E402

with Companion() as companion:
    window, phone = [], []
    companion.subscribe(window.append)
    companion.subscribe(phone.append)
    client = Client(companion).start()
    client.play(*LEGAL[:6])
    stale = client.table.undo.command
    client.play(*LEGAL[6:])
    before = companion.state
    refusal = client.send(stale).refusal
    seen = {"agree": window == phone, "states": len(phone), "unchanged": companion.state is before is phone[-1]}
    print(json.dumps(seen | {"refusal": refusal, "totals": client.totals}))
