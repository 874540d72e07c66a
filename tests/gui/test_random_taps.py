"""The real window draws whatever two phones and it may tap. An error while it draws fails the test."""

import pytest
from clients import Client
from three_screens import play_an_evening

from scorekeeper.games import KINDS

STEPS = 50


@pytest.mark.parametrize("kind", KINDS)
def test_the_window_keeps_up_with_random_taps(person, kind):
    client = Client(person.window.link.companion)

    def draw():
        person.settle()
        assert person.page.table == client.table

    play_an_evening(client, kind, "window", STEPS, draw)
