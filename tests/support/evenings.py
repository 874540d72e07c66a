"""Games that use every method of the first release, written as a program of that time would write them."""

from scorekeeper import Card, Hearts, Phase10, Phase10Rules, Play, Rules

FOUR = ("Ann", "Ben", "Cat", "Dan")


def _play(game, cards, leader=None):
    return [game.play(card, None if n else leader, time=n) for n, card in enumerate(cards.split())]


def corrected():
    game = Hearts(FOUR)
    game.set_opening(dealer="Dan", passing="right")
    ids = _play(game, "2C 3C 4C 5C 5S 4S 10S", "Ann")
    game.take_back(ids[-1])
    _play(game, "JS 6S KD JD")
    game.correct(ids[1], "AC")
    game.undo()
    game.correct(ids[2], "3S")
    game.correct(ids[2], "4C")
    game.remove(game.insert("9D", ids[4]))
    game.play("2D")
    game.gather()
    game.fill(game.deal.id, 3, game.deal.tricks[2].turns[3].player, "3D")
    game.play(None)
    game.undo()
    game.undo()
    game.redo()
    game.claim("Cat")
    return game


def ruled_on():
    game = Hearts(FOUR, Rules.preset("standard").with_options({"target": "50", "moon": "choice"}))
    for verdict in ("upheld", "waived"):
        _play(game, "2C 9D KC 9C AC 3C 4C 5C", "Ann")
        game.rule(game.deal.infractions[0], verdict)
        game.claim("Dan")
        game.end_deal()
        if verdict == "waived":
            game.choose_moon("shooter", game.deal.id)
    _play(game, "2C 3C", "Ben")
    game.misdeal()
    game.enter_points({"Ann": 20, "Ben": 6})
    game.remove_deal(game.deal.id)
    game.enter_points({"Ann": 24, "Ben": 2})
    return game


def rearranged():
    game = Hearts(["Zoë", "Ben", "Cat"], Rules.preset("family"))
    game.enter_points({"Zoë": 3, "Ben": 13}, bonus_taker="Zoë")
    game.reseat(["Ben", "Zoë", "Cat", "Dan", "Eve"], {"Dan": 10, "Eve": "Ben"})
    game.change_rules(Rules.preset("omnibus").with_options({"leftover": "kitty"}))
    ids = game.set_plays([Play(Card.parse(card), "Cat" if card == "2C" else None) for card in ("2C", "3C", "4C")])
    game.move(ids[2], "Zoë")
    game.show_kitty(["QS", "2D"])
    game.end()
    return game


def phase10():
    game = Phase10(["Ann", "Ben", "Cat"])
    game.start_at("Cat", 3)
    game.set_dealer("Ben")
    first = game.score_hand({"Ann": 0, "Ben": 25, "Cat": 60}, ["Ann", "Ben"])
    game.remove_hand(game.score_hand({"Ann": 5, "Ben": 0, "Cat": 10}, ["Ben"]))
    game.score_hand({"Ann": 0, "Ben": 35, "Cat": 60}, ["Ann", "Cat"], first)
    with game.step("two hands"):
        game.score_hand({"Ann": 15, "Ben": 5, "Cat": 0}, ["Cat"])
        game.score_hand({"Ann": 15, "Ben": 0, "Cat": 5}, ["Ben"])
    game.undo()
    game.redo()
    return game


def masters():
    game = Phase10(["Ann", "Ben"], Phase10Rules.preset("masters"))
    game.score_hand({"Ann": 0, "Ben": 25}, {"Ann": 7, "Ben": 2})
    return game


EVENINGS = {play.__name__: play for play in (corrected, ruled_on, rearranged, phase10, masters)}
