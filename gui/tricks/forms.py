"""The dialogs for what a table says between cards: points, the dealer, who sits where, the rules."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from companion.feed import Preview
from gui.threads import FeedLink, Link
from gui.widgets.controls import Form, Label, Parts, combo, empty, named, sentence
from gui.widgets.picture import Picture
from gui.widgets.rules_form import RulesChooser
from gui.widgets.seating import Seating
from scorekeeper import Deal, Hearts, InputError, Rules
from scorekeeper.hearts.rules import pack_for
from scorekeeper.players import listed, match
from scorekeeper.tricks.records import DIRECTIONS
from vision.review.piles import count_piles
from vision.sighting import Sighting

NOT_SAID = "—"


def _changing(
    owner: QWidget,
    link: Link[Hearts],
    title: str,
    verb: str,
    change: Callable[[], Callable[[Hearts], object]],
    *parts: Parts,
) -> Form:
    """`change` reads the fields, and returns what to do. The form closes once the game has taken it."""

    def accept() -> bool:
        act = change()
        form.setEnabled(False)
        link.do(act, form.accept, refused)
        return False

    def refused(reason: str) -> None:
        form.setEnabled(True)
        form.problem.say(sentence(reason))

    form = Form(owner, title, verb, accept, *parts)
    return form


def _spin(name: str, value: int) -> QSpinBox:
    return named(QSpinBox(minimum=-9999, maximum=9999, value=value), name)


def _short(name: str) -> Label:
    return Label(name if len(name) < 26 else name[:24] + "…", wrap=False)


def points(owner: QWidget, link: Link[Hearts], deal: Deal | None, given: Mapping[str, int] | None = None) -> Form:
    """For that deal, or with None, for a new one."""
    players, rules = (deal or link.game).players, (deal or link.game).rules
    fields, grid = (
        {player: _spin(f"{player}'s points", (given or {}).get(player, 0)) for player in players},
        QFormLayout(),
    )
    for player, field in fields.items():
        grid.addRow(_short(player), field)
    bonus = combo("Who took the bonus card", [NOT_SAID, *players])
    if rules.bonus:
        grid.addRow(Label(f"{rules.bonus.symbol} went to", wrap=False), bonus)

    def change() -> Callable[[Hearts], object]:
        taken, taker = (
            {p: field.value() for p, field in fields.items()},
            players[bonus.currentIndex() - 1] if bonus.currentIndex() else None,
        )
        return lambda game: game.enter_points(
            taken, deal.id if deal else None, bonus_taker=taker, time=link.sitting.clock
        )

    total = sum(pack_for(rules, len(players)).values.values())
    about = Label(f"What each player took. The scoring cards add up to {total}.", "quiet")
    return _changing(owner, link, "The deal's points", "Score the deal", change, about, grid)


def opening(owner: QWidget, link: Link[Hearts]) -> Form:
    game, grid = link.game, QFormLayout()
    dealer, first = (
        combo("Dealer", [NOT_SAID, *game.players], game.dealer),
        combo("First lead", [NOT_SAID, *game.players]),
    )
    passing = combo("Pass", DIRECTIONS, game.passing)
    for field in (dealer, first, passing):
        grid.addRow(field.accessibleName(), field)

    def change() -> Callable[[Hearts], object]:
        who = [game.players[field.currentIndex() - 1] if field.currentIndex() else None for field in (dealer, first)]
        way = passing.currentText()
        return lambda game: game.set_opening(dealer=who[0], first=who[1], passing=way)

    return _changing(owner, link, "This deal", "Set", change, grid, Label("Later deals rotate on from these.", "quiet"))


def players(owner: QWidget, link: Link[Hearts]) -> Form:
    game, seating, grid = link.game, Seating(), QFormLayout()
    scores: dict[str, QSpinBox] = {}

    def ask_scores() -> None:
        empty(grid)
        scores.clear()
        for seat, name in enumerate(seating.players[:8]):
            if not match(name, game.totals):
                left = len(seating.players) == len(game.players) and game.players[seat] not in seating.players
                scores[name] = _spin(
                    f"{name} joins with", game.totals[game.players[seat]] if left else max(game.totals.values())
                )
                grid.addRow(_short(f"{name} joins with"), scores[name])

    def change() -> Callable[[Hearts], object]:
        seated, agreed = seating.players, {name: field.value() for name, field in scores.items()}
        return lambda game: game.reseat(seated, agreed)

    seating.changed.connect(ask_scores)
    seating.set_players(list(game.players))
    return _changing(owner, link, "Players and seats", "Seat them", change, seating, grid)


def rules(owner: QWidget, link: Link[Hearts]) -> Form:
    chooser = RulesChooser("hearts", link.game.rules)

    def change() -> Callable[[Hearts], object]:
        chosen = chooser.rules
        assert isinstance(chosen, Rules)
        return lambda game: game.change_rules(chosen)

    return _changing(owner, link, "Rules from the next deal on", "Change the rules", change, chooser)


def show_piles(owner: QWidget, link: Link[Hearts], feed_link: FeedLink, deal: Deal | None) -> Form:
    """Each player in turn shows their scoring cards to the camera."""
    table, shown = deal or link.game, list[Sequence[Sighting]]()
    values = pack_for(table.rules, len(table.players)).values
    prompt, picture, read = Label(role="large"), Picture("What the camera sees"), Label(role="heading")
    picture.setMinimumSize(560, 315)

    def see(preview: Preview) -> None:
        picture.show_array(preview.picture)
        cards = sorted({seen.card for seen in preview.sightings if seen.card in values})
        names = " ".join(card.symbol for card in cards) or "no scoring cards"
        read.say(f"{sum(values[card] for card in cards)} points: {names}")

    def ask() -> None:
        prompt.say(f"{table.players[len(shown)]}: spread your scoring cards under the camera.")

    def accept() -> bool:
        shown.append(feed_link.preview.sightings)
        if len(shown) < len(table.players):
            ask()
            return False
        seen, shown[:] = list(shown), []
        ask()
        piles = count_piles(seen, table.terms)
        if piles.guessed:
            raise InputError(
                f"{listed(card.symbol for card in sorted(piles.guessed))} did not show clearly; go round again"
            )
        link.do(lambda game: piles.enter(game, deal.id if deal else None))
        return True

    form = Form(owner, "Score the deal from the won cards", "Next", accept, prompt, (picture, 1), read)
    feed_link.seen.connect(see)
    form.finished.connect(lambda: feed_link.seen.disconnect(see))
    ask()
    return form
