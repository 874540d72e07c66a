"""Short ways to put a deal on the table."""

from pathlib import Path

from scorekeeper import Card, Hearts, Rules, read_notation

FOUR = ("Ann", "Ben", "Cat", "Dan")
SAMPLES = Path(__file__).parents[1] / "samples"
ROOT = Path(__file__).parents[2]
# What the demo's clip was rendered from.
DEMO_POINTS = {"Ann": 0, "Ben": 14, "Cat": 8, "Dan": 4}

# Ann holds all the clubs, Ben the diamonds, Cat the hearts and Dan the spades, so Ann takes every trick.
SWEEP = [f"{'Ann: ' * (rank == '2')}{rank}C {rank}D {rank}H {rank}S" for rank in [*"23456789", "10", *"JQKA"]]
LEGAL = """Dan: 2C 3C 4C 5C
5S 4S 10S 6S
QS JC 2S 8S
KD JD 8D 6H
6D 9D 2D KS
3D 7D 9C 4D
3S 7S 9S AH
8C 7C QC AC
AS 4H 7H JS
KH 3H 9H QH
6C 10C KC AD
QD 10D 8H 5D
2H 5H JH 10H""".splitlines()


def written(*lines, players=FOUR, rules="standard", **options):
    """The game that these lines of notation give."""
    options = {name: str(value) for name, value in options.items()}
    return read_notation("\n".join(["deal", *lines]), players=players, rules=rules, options=options)


def play(*lines, **settings):
    return written(*lines, **settings).deals[-1]


def clicked(*lines, players=FOUR, **options):
    """The same cards, clicked in one by one, so that findings are only suspected."""
    game = Hearts(players, Rules().with_options({name: str(value) for name, value in options.items()}))
    click(game, *lines)
    return game


def click(game, *lines):
    for line in lines:
        leader, _, cards = line.rpartition(":")
        for place, card in enumerate(cards.split()):
            game.play(card, leader if leader and not place else None)


def id_of(game, card, deal=-1):
    return next(play.id for play in game.deals[deal].plays if play.card == Card.parse(card) and not play.withdrawn)


def kinds(deal):
    return [(found.kind, found.player, found.trick) for found in deal.infractions]
