"""Games of every kind, part way through, to be pictured."""

from collections.abc import Sequence
from random import Random

from datasets.games.dealing import deal
from scorekeeper import Phase10
from scorekeeper.games import KINDS
from scorekeeper.ledger import Game
from scorekeeper.pad.game import Pad
from scorekeeper.tricks.game import TrickGame

_CALLS = ("dealer", "cards", "calls", "trump", "turned")


def new_game(kind: str, players: Sequence[str]) -> Game:
    return KINDS[kind].start(players, KINDS[kind].rules())


def add_deal(game: TrickGame, rng: Random, share: float = 1, revoke: bool = False) -> None:
    """Call a deal, and play this share of its cards."""
    dealt = deal(rng, game.players, game.rules, revoke)
    calls = {name: getattr(dealt.details, name) for name in _CALLS if getattr(dealt.details, name)}
    if calls:
        game.mark(game.begin_deal().id, **calls)
    plays = dealt.plays()
    game.set_plays(plays[: round(len(plays) * share)])


def _add_round(game: Game, rng: Random) -> None:
    if isinstance(game, TrickGame):
        add_deal(game, rng)
        return
    points = {player: 5 * rng.randint(1, 14) for player in game.players}
    out = rng.choice(game.players)
    points[out] = 0
    if isinstance(game, Phase10):
        game.score_hand(points, [player for player in game.players if player == out or rng.random() < 0.5])
    elif isinstance(game, Pad):
        game.score_hand(points)


def after_rounds(kind: str, players: Sequence[str], rounds: int, seed: int = 1) -> Game:
    """A game after so many deals or rounds, or after fewer if those would have ended it."""
    game = new_game(kind, players)
    rng = Random(seed)
    for played in range(rounds):
        _add_round(game, rng)
        if game.winners:
            return after_rounds(kind, players, played, seed)
    return game
