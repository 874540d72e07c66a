"""The main flow in each of the three engines that phones have, over https."""

import json

import pytest
from clients import Client

from datasets.engines import ENGINES, is_installed, until

pytest.importorskip("playwright", reason="the phones' pages need Playwright: ./install.sh test,browser")


@pytest.fixture(params=ENGINES)
def tab(request):
    if not is_installed(request.param):
        pytest.skip(f"{request.param} is not installed: ./install.sh test,browser")
    with ENGINES[request.param]() as tab:
        yield tab


def tap(tab, name):
    path = f'//button[not(@disabled)][starts-with(@aria-label, "{name}") or starts-with(normalize-space(), "{name}")]'
    found = (
        f"document.evaluate({json.dumps(path)}, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue"
    )
    takes_taps = "(button) => button?.getClientRects().length && getComputedStyle(button).pointerEvents !== 'none'"
    until(lambda: tab.evaluate(f"({takes_taps})({found})"))
    tab.click(path)


def shows(tab, selector, *texts):
    all_texts = f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.textContent)"
    until(lambda: tab.evaluate(all_texts) == list(texts))


def test_a_phone_joins_rules_on_a_revoke_and_is_remembered(companion, server, tab):
    laptop = Client(companion)
    laptop.start()
    laptop.type(13, 13, 0, 0)
    secure = f"https://127.0.0.1:{server.ports['https']}/"
    tab.open(f"{secure}#{server.addresses[0].partition('#')[2]}")
    shows(tab, "#table .tile strong", "13", "13", "0", "0")
    tap(tab, "Undo")
    shows(tab, "#table .tile strong", "0", "0", "0", "0")
    laptop.play("Ann: 2C 9D KC 9C", "AC 3C 4C 5C")
    tap(tab, "Uphold")
    laptop.until(lambda state: state.table.alert is None)
    tab.open(secure)
    shows(tab, "#table .tile strong", *(str(tile.total) for tile in laptop.table.sides))
