"""`trickwatch review`."""

import sys
from argparse import Namespace

from tqdm import tqdm

from companion.doctor import check_reader
from companion.review import review_shots
from scorekeeper import InputError
from scorekeeper.analysis.makeable import makeable_report
from scorekeeper.players import find_player
from trickwatch.cli.arguments import game_of
from trickwatch.cli.output import complain, print_json
from trickwatch.cli.storing import store_game
from trickwatch.cli.window import show
from vision.reader import Reader
from vision.review.dealt_hands import SaidOfHands
from vision.review.shots import gather, read_shots


def review(options: Namespace) -> int | None:
    game, paths = game_of(options), gather(options.photos)
    first = options.first and find_player(options.first, game.players)
    if not any(path.exists() for path in paths):
        raise InputError(f"cannot read {paths[0]}: there is no such file or folder")
    if not options.json:
        return show(lambda window: window.review_photos(paths, game, options.layout, first))
    with tqdm(total=len(paths), unit="photo", leave=False, disable=not sys.stderr.isatty()) as bar:
        shots = read_shots(check_reader(Reader()), paths, lambda _: bar.update() or True)
    # That the piles or the hands are in the players' order is the user's word.
    as_laid = SaidOfHands(as_laid=True)
    result = review_shots(shots, game.players, game.rules, options.layout, first, owners=game.players, of_hands=as_laid)
    for shot in shots:
        if shot.problem:
            complain(shot.problem)
    status = store_game(result.game, result.pictures) if options.save else None
    report = result.report()
    if result.hands:
        report["deals"][0] |= makeable_report(result.game.deals[0])
    print_json(report)
    return status
