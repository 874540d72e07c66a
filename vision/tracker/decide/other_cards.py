"""The cards that are no plays: a reason for each, those that were turned up or laid down, and notes on the rest."""

from collections.abc import Iterator, Sequence

from scorekeeper.cards import ALL_CARDS, Card
from scorekeeper.tricks.chance import SURE
from scorekeeper.tricks.terms import TurnUp
from vision.tracker.decide.explanation import Explanation
from vision.tracker.decide.followed import Followed, cards_of
from vision.tracker.doubts import CardsInNoDeal, NoPlays
from vision.tracker.model.hypothesis import Hypothesis, Step
from vision.tracker.model.measures import BELIEF
from vision.tracker.model.observations import Observation
from vision.tracker.model.readings import card_of, log_odds
from vision.tracker.model.roles import PLAYS, Role
from vision.tracker.result import Reason
from vision.tracker.search.beam import MARGIN

MANY = 12  # different cards before the first lead, from which they are worth a note whatever they were

_REASONS = {
    Role.NO_CARD: Reason.NO_CARD,
    Role.PASSING: Reason.PASSING,
    Role.AGAIN: Reason.SEEN_AGAIN,
    Role.SHOWN: Reason.SHOWN,
    Role.DROPPED: Reason.SHOWN,
    Role.HELD: Reason.ASIDE,
    Role.ASIDE: Reason.ASIDE,
    Role.COUNTED: Reason.COUNTING,
    Role.CUT: Reason.DEALING,
    Role.SHUFFLED: Reason.DEALING,
    Role.PILED: Reason.DEALING,
    Role.TURNED: Reason.TURNED_UP,
    Role.LAID: Reason.LAID_DOWN,
    None: Reason.UNEXPLAINED,
}


def _reason(deal: Followed, step: Step) -> Reason:
    observation = deal.observation(step)
    if observation.given.play is False:
        return Reason.TOLD
    if step.role is Role.ASIDE and observation.reading.card in deal.placed and deal.looks_played(observation):
        return Reason.SEEN_AGAIN
    return _REASONS[step.role]


def reasons(deal: Followed) -> dict[int, Reason]:
    """Return why each landing is no play, by its id."""
    others = [step for step in deal.best.steps if step.role not in PLAYS and not deal.observation(step).unread]
    return {deal.observation(step).id: _reason(deal, step) for step in others}


def _worth_naming(observations: Sequence[Observation]) -> tuple[Card, ...]:
    """A card that was only glimpsed is often misread, so it is named only where none came to rest."""
    return cards_of([each for each in observations if each.rested] or observations)


def left_over(deal: Followed) -> list[Observation]:
    """Return the clear cards that came to rest, and that the deal has nowhere."""
    steps, turned = deal.best.steps, deal.best.deal.turned
    used = [step for step in steps if step.role is Role.TAKEN_BACK or step.place == turned]
    known = deal.placed | {deal.observation(step).reading.card for step in used}
    seen = [deal.observation(step) for step in steps if step.role is not Role.NO_CARD]
    unplaced = [each for each in seen if each.reading.card not in known and each.given.play is None]
    return [each for each in unplaced if each.clear and each.rested]


def notes(deal: Followed) -> Iterator[CardsInNoDeal]:
    """Of the cards that were seen beside a deal. Until it is over, any of them may yet be played."""
    best, named = deal.best, set[int]()
    if not best.tricks:
        return
    counted = {deal.observation(step).id for step in best.steps if step.role is Role.COUNTED and deal.handed.plays}
    put_down = {each.reading.card for each in deal.early if each.rested and each.id not in counted}
    early = {each.reading.card for each in deal.early}
    a_cut = len(best.terms.players) + 1  # and a card that showed in dealing
    if len(put_down) > a_cut or len(early) >= MANY:
        named = early
        yield CardsInNoDeal(_worth_naming(deal.early), before_the_lead=True)
    if deal.over and (rest := [each for each in left_over(deal) if each.reading.card not in named]):
        yield CardsInNoDeal(_worth_naming(rest))


def no_plays(best: Explanation) -> tuple[NoPlays, ...]:
    """Return what to say where none of the cards is a play."""
    clear = [step for step in best.steps if best.observation(step).clear]
    if all(step.role is Role.TURNED for step in clear):
        return ()
    return (NoPlays(_worth_naming([best.observation(step) for step in clear])),)


def turned_up(best: Explanation, in_the_running: Sequence[Hypothesis]) -> Card | None:
    """Only where every hypothesis in the running has the same card turned up, and the play bears it out."""
    places = {each.turned for each in in_the_running}
    readings = [best.model.observations[place].reading for place in places if place is not None]
    if None in places or len({reading.card for reading in readings}) > 1:
        return None
    card, (_, cost_of_second) = card_of(readings[0].card), readings[0].options[:2][-1]
    if card is None or cost_of_second < log_odds(SURE):
        return None
    return card if best.terms.turn_up is TurnUp.OFFERED or card.suit == best.terms.trump else None


def plainly_laid_down(best: Explanation) -> tuple[Card, ...]:
    """Return the cards that were surely still in hand, unless more were shown than the hands can have held."""
    if len(best.shown) > (best.terms.each - len(best.tricks)) * len(best.terms.playing):
        return ()
    owners, plain = best.names.owners, set()
    for observation in map(best.observation, best.laid):
        reading = observation.reading
        firm = observation.rested and reading.belief >= BELIEF.edges[-1]
        could_be_no_other = all(card in owners for card, cost in reading.options if cost < MARGIN)
        if firm and could_be_no_other and owners.get(reading.card) == (0, reading.card):
            plain.add(reading.card)
    return tuple(ALL_CARDS[card] for card in sorted(plain))
