"""An open hand laid out beside the landings of a deal, as `watching` makes them."""

from dataclasses import replace

from scorekeeper import Suit

LAYING_OUT = 8  # seconds from the first lead to the next card


def _later(landing, seconds):
    return replace(landing, time=landing.time + seconds, left=landing.left + seconds)


def with_open_hand(landings, tricks=13, by_partner=False):
    """The second player's cards lie in columns until they are played, and any after so many `tricks` are swept up.

    With `by_partner`, they are played by an arm from across the table.
    """
    lead, second, *_ = landings
    toward = second.approach[0] / abs(second.approach[0])
    landings = [replace(lead, left=lead.left + LAYING_OUT), *(_later(each, LAYING_OUT) for each in landings[1:])]
    own = [each for each in landings if each.approach == second.approach]
    played = landings[: 4 * tricks]
    swept = played[-1].left + 3
    laid = []
    for across, suit in enumerate(Suit):
        column = sorted((each for each in own if each.card.suit == suit), key=lambda each: -each.card.rank)
        for down, each in enumerate(column):
            at = toward * complex(3.3 - 0.25 * down, 0.75 * (across - 1.5))
            left = each.time - 0.4 if each in played else swept
            time = lead.time + 1.5 * (across + 1) + down / 20
            laid.append(replace(each, id=1000 + each.id, time=time, left=left, at=at, mark=at + 0.3))
    if by_partner:
        across_the_table = tuple(-at for at in second.approach)
        played = [replace(each, approach=across_the_table) if each in own else each for each in played]
    return sorted([*played, *laid], key=lambda each: each.time)
