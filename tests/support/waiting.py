"""Waiting for what another thread or process does, where it gives no event to wait on."""

import time

PATIENCE = 60  # seconds; only a test that fails waits this long


def soon(condition, every=0.01):
    """Return as soon as the condition holds. It is asked again every so many seconds."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(every)
