"""What a person does on a phone's page, and sees there."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="the phones' pages need the browser extra").expect
expect.set_options(timeout=20_000)


def key(within, name):
    return within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?!\w)")).first


def tap(within, *names):
    """By mouse, since two touches in one place at a test's pace would be a double tap."""
    for name in names:
        key(within, name).click()


def call(page, label, choice):
    tap(page.get_by_role("group", name=label, exact=True), choice)


def play(page, *cards):
    """Each card is spoken, as "2 of clubs"."""
    keypad = page.get_by_role("group", name="Play a card")
    for card in cards:
        tap(keypad, card.partition(" of ")[2], card)


def fill(page, verb, **values):
    for name, value in values.items():
        page.get_by_role("textbox", name=name).fill(str(value))
    tap(page, verb)


def totals_are(page, *totals):
    expect(page.locator("#table .tile strong")).to_have_text([str(each) for each in totals])
