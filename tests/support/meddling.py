"""Does at random all that a table might do to a game."""

from contextlib import suppress
from dataclasses import replace

from datasets.playing import random_play
from datasets.trumps import call_all
from scorekeeper import InputError, Pad, Phase10, Suit, report
from scorekeeper.cards import DECK
from scorekeeper.games import KINDS, sheet
from scorekeeper.tricks.findings import VERDICTS

NAMES = [
    "Ann",
    "Zoë",
    'say "hi"',
    "小明",
    "a: b",
    "=2+2",
    "7",
    "<b>",
    "Mary Ann",
    "claim",
    "2C",
    "trump",
    "nil",
    "x alone",
]
REMARKS = ["", "for talking", 'a "quote", #2: 5', "“curly”; = 3", "7"]


def any_rules(kind, rng):
    described = kind.rules.described()
    options = {name: rng.choice(option.choices) for name, option in described.items() if option.choices}
    endings = [
        {name: value} for name, value in {"target": "40", "deals": "3", "minutes": "10"}.items() if name in described
    ]
    return kind.rules().with_options(options | rng.choice([*endings, {}]))


def any_game(rng, name=None):
    kind = KINDS[name or rng.choice(["hearts", "hearts", *KINDS])]
    fewest, most = kind.seats
    return kind.start(rng.sample(NAMES, rng.randint(fewest, min(most, len(NAMES) - 2))), any_rules(kind, rng))


def _on_the_sheet(game, rng, player):
    extra = rng.choice([row.id for row in sheet(game).rows if not row.played] or [0])
    points = rng.choice([{player: rng.randint(-30, 60)}, {}])
    return [
        lambda: game.adjust(points, rng.choice(REMARKS), first=rng.random() < 0.3, row=rng.choice([None, None, extra])),
        lambda: game.remove_adjustment(extra),
        lambda: game.rename(player, rng.choice(NAMES)),
        lambda: game.end() if rng.random() < 0.2 else None,
    ]


def _by_the_hand(game, rng, player):
    some = rng.choice([hand.id for hand in game.hands] or [999])
    points = {name: rng.choice([0, 5, 40]) for name in game.players}
    made = [{name: rng.choice([None, None, 1, 2]) for name in game.players if rng.random() < 0.7}] * isinstance(
        game, Phase10
    )
    acts = [
        *[lambda: game.score_hand(points, *made)] * 8,
        lambda: game.score_hand(points, *made, hand=some),
        lambda: game.score_hand(points, *made, before=some),
        lambda: game.remove_hand(some),
        lambda: game.join(rng.choice(NAMES), rng.choice([None, 20])),
        lambda: game.leave(player),
    ]
    return acts + [
        lambda: game.set_dealer(player),
        *[lambda: game.start_at(player, rng.choice([2, 10, 10]))] * 3,
    ] * len(made)


def _of_bridge(game, rng, player, which):
    if game.kind != "bridge":
        return []
    return [
        lambda: game.set_contract(rng.choice(["pass", "2C", "3NT", "4HX", "6SXX"]), player, which),
        lambda: game.set_made(rng.randint(5, 13), which),
        lambda: game.set_board(rng.randint(1, 40), which),
        lambda: game.claim(player, which, tricks=rng.randint(0, 3)),
        lambda: game.show_hand(player, rng.sample(DECK, rng.choice([0, 2, 13])), which),
        lambda: game.call("vulnerable", {"vulnerable": "all"}, which),
        lambda: game.call("honours", {"honours": rng.choice(["none", "100"]), "holder": player}, which),
    ]


def _with_tricks(game, rng, player):
    chosen = rng.choice(game.deals) if game.deals else None
    which = rng.choice([None, chosen and chosen.id])
    some = rng.choice(chosen.plays).id if chosen and chosen.plays else 0
    card, found = rng.choice(DECK), [each for one in game.deals for each in one.infractions]
    id, kind = chosen.id if chosen else 0, KINDS[game.kind]

    def play_on():
        with game.step("plays"):
            if rng.random() < 0.7:
                call_all(game, rng)
            dealt, _ = random_play(game.terms, rng, revoke=rng.random() < 0.6)
            named = [replace(p, player=p.player if rng.random() < 0.5 or not n else None) for n, p in enumerate(dealt)]
            plays = [replace(play, doubted=rng.random() < 0.01) for play in named]
            game.set_plays(plays[: rng.choice([99, 99, len(plays) - 1, rng.randrange(1, len(plays))])])

    def set_opening():
        passing = rng.choice(["left", "hold", None])
        if game.kind == "hearts":
            game.set_opening(dealer=player, passing=passing, deal=which)
        else:
            game.set_opening(dealer=player, deal=which)

    def forgotten():
        with game.step("inserted deal"):
            game.write_points(dict.fromkeys(chosen.players if chosen else (), 3), game.insert_deal(id))

    return [
        *[play_on] * 6,
        *[lambda: game.rule(rng.choice(found), rng.choice(VERDICTS)) if found else None] * 4,
        lambda: game.play(rng.choice([card, None]), rng.choice([player, None]), time=rng.uniform(0, 900)),
        lambda: game.correct(some, rng.choice([card, None])),
        lambda: game.move(some, player),
        lambda: game.insert(rng.choice([card, None]), some, rng.choice([player, None])),
        lambda: game.fill(id, len(chosen.tricks) if chosen else 1, player, card),
        lambda: game.remove(some),
        lambda: game.take_back(rng.choice(game.deal.plays[-3:]).id) if game.deal and game.deal.plays else None,
        game.gather,
        lambda: game.claim(rng.choice([player, player, None]), which),
        lambda: game.show_kitty([card], which),
        lambda: game.misdeal(which),
        lambda: game.enter_points({player: 13, rng.choice(game.players): 13}, which),
        lambda: game.enter_tricks({player: rng.choice([3, game.terms.each])}, which),
        lambda: game.write_points({player: rng.choice([None, 7])}, which),
        lambda: game.remark(rng.choice(REMARKS), id),
        lambda: game.vouch(id),
        lambda: game.call("moon", {"moon": "shooter"}, id),
        lambda: game.bid(player, rng.choice([0, 1, 9, "blind nil"]), which),
        lambda: game.set_trump(rng.choice([*Suit, None]), which),
        lambda: game.call("maker", {"maker": player, "alone": "yes" if rng.random() < 0.5 else ""}, which),
        *_of_bridge(game, rng, player, which),
        lambda: game.set_cards(rng.randint(1, 12), which),
        lambda: game.pass_out(which),
        set_opening,
        lambda: game.set_opening(first=player, deal=which),
        lambda: game.reseat(
            names := rng.sample(NAMES, rng.randint(*kind.seats)), {n: rng.choice([5, player]) for n in names[::2]}
        ),
        lambda: game.reseat(rng.sample(game.players, len(game.players))),
        lambda: game.change_rules(any_rules(kind, rng)),
        lambda: game.remove_deal(id),
        forgotten,
        game.end_deal,
    ]


def meddle(game, rng):
    """One thing that a table might do. It may be refused, and only as bad input."""
    player = rng.choice(game.players)
    own = _by_the_hand if isinstance(game, Pad | Phase10) else _with_tricks
    with suppress(InputError):
        rng.choice(own(game, rng, player) + _on_the_sheet(game, rng, player))()


def outcome(game):
    """The report, but for the wording of what is not sure."""
    told = report(game) | {"notes": None, "questions": None}
    for deal in told.get("deals", ()):
        deal["infractions"] = [(x["kind"], x["player"], x["trick"], x["status"]) for x in deal["infractions"]]
    return told
