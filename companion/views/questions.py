"""What a game of tricks asks of the table: questions and findings at the side, and a revoke in the middle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.actions import Action
from companion.commands import GameCommand
from companion.commands.calls import MakeCalls, WhoLed
from companion.commands.counting import CountWonCards
from companion.commands.deals import Claim, LookThrough, Misdeal, RemoveDeal, Vouch
from companion.commands.plays import Correct, MovePlay, Reopen, Rule, Shelve, locate, suspected
from companion.commands.scores import TypeDeal, typing_label
from companion.sitting import Sitting
from companion.state import Alert, Exhibit, Question
from companion.views.calls import calls
from scorekeeper import Deal, Infraction
from scorekeeper.tricks import questions as asked
from scorekeeper.tricks.calls import CallKind
from scorekeeper.tricks.referee import if_confirmed

MOST_QUESTIONS = 4
_VERDICTS = {
    "Uphold": ("upheld", "It was a revoke, and the penalty applies"),
    "Waive": ("waived", "It was a revoke, but the deal is scored as played"),
    "Dismiss": ("dismissed", "It was no revoke"),
}
Answers = Sequence[tuple[str, GameCommand]]


def question(sitting: Sitting, about: object, text: str, answers: Answers, play: int | None = None) -> Question:
    """A question for the table, with its likeliest answer first. Whoever answers first closes it for everyone."""
    id = sitting.asking(about)
    actions = []
    for place, (label, answer) in enumerate(answers):
        actions.append(Action(label, replace(answer, answers=id), main=place == 0))
    return Question(id, text, tuple(actions), sitting.picture(play))


def _ways_back(deal: Deal) -> Answers:
    won = "Show the won cards…", CountWonCards(deal.id)
    return [(typing_label(deal), TypeDeal(deal.id)), won, ("Misdeal", Misdeal(deal.id))]


def _whether_a_deal(sitting: Sitting, deal: Deal) -> Answers:
    """The first, which a hasty tap takes, scores nothing."""
    confirmed = sitting.once(if_confirmed, deal)
    yes = "Yes, it was a deal"
    if confirmed.scored:
        yes = "Yes, score it: " + ", ".join(f"{player} {points}" for player, points in confirmed.points.items())
    answers: list[tuple[str, GameCommand]] = [("No, it was no deal", RemoveDeal(deal.id)), (yes, Vouch(deal.id))]
    if deal.marks.guessed:
        answers.append(("Say who took the rest…", Claim(deal.id)))
    return [*answers, *_ways_back(deal)]


def _answers_to_call(sitting: Sitting, deal: Deal, call: CallKind) -> Answers:
    if call.each_player:
        return [(f"Give the {call.label.lower()}…", MakeCalls(deal.id))]
    keys = [key for row in calls(sitting, deal, [call]) for key in row.actions]
    return [(key.label, key.command) for key in keys if isinstance(key.command, GameCommand)]


def _answers(sitting: Sitting, deal: Deal, asking: asked.OpenQuestion) -> Answers:
    if deal.awaits_confirmation:
        return _whether_a_deal(sitting, deal)
    if call := deal.variant.find_call(asking.kind):
        return _answers_to_call(sitting, deal, call)
    if asking.kind == "claim":
        likeliest_first = sorted(deal.terms.playing, key=lambda player: player != asking.answer)
        return [(player, Claim(deal.id, player)) for player in likeliest_first]
    if asking.kind == "card" and asking.play:
        if asking.answer:
            return [("Yes", Correct(asking.play, asking.answer)), ("No…", Correct(asking.play))]
        return [("Choose the card…", Correct(asking.play)), (typing_label(deal), TypeDeal(deal.id))]
    if asking.answer and deal.scored:
        return [("Yes", Vouch(deal.id)), *_ways_back(deal)]
    return _ways_back(deal)


def _of_deal(sitting: Sitting, deal: Deal, label: str, calling: bool) -> Iterator[Question]:
    for each in sitting.once(asked.questions, deal):
        if not (calling and each.kind in deal.missing_calls):
            yield question(sitting, each, label + each.text, _answers(sitting, deal, each), each.play)
    if deal.scored and deal.counted and (doubts := sitting.once(asked.doubts, deal)):
        text = f"{label}{' '.join(doubts)} Is the score right?"
        look = [("Look through it", LookThrough(deal.id)), ("Who led first…", WhoLed(deal.id))] if deal.tricks else []
        yield question(sitting, (deal.id, doubts), text, [("Yes", Vouch(deal.id)), *look, *_ways_back(deal)])


def questions(sitting: Sitting, deals: Sequence[Deal], calling: int | None = None) -> tuple[Question, ...]:
    """The latest deal's first. Those of the deal `calling` that its calls would answer are left to them."""
    found: list[Question] = []
    for deal in reversed(deals):
        label = "" if deal is deals[-1] else f"Deal {deal.number}: "
        found += _of_deal(sitting, deal, label, deal.id == calling)
    return tuple(found[:MOST_QUESTIONS])


def raised(sitting: Sitting, deals: Sequence[Deal]) -> Infraction | None:
    """The revoke to show in the middle: one that was opened again, or else the first that awaits a ruling."""
    reopened = [x for deal in deals for x in deal.infractions if (x.kind, x.plays) == ("revoke", sitting.reopened)]
    waiting = [found for deal in deals for found in suspected(deal) if found.plays not in sitting.shelved]
    return next((found for found in reopened + waiting if found.player), None)


def _finding(sitting: Sitting, found: Infraction) -> Question:
    text = found.explanation
    actions: tuple[Action, ...] = ()
    if found.kind == "revoke":
        text += f" ({found.status.capitalize()}.)"
        if found.player and found.status not in ("corrected", "late"):
            actions = (Action("Look at it", Reopen(found.plays)),)
    return Question(sitting.asking(found.plays, text), text, actions, finding=True)


def findings(sitting: Sitting, deals: Sequence[Deal]) -> Iterator[Question]:
    shown = raised(sitting, deals)
    for deal in deals:
        # One that names nobody does not interrupt play, or hint at who holds what.
        for found in deal.infractions if deal is deals[-1] else suspected(deal):
            if found != shown and (found.player or deal.finished):
                yield _finding(sitting, found)


def _exhibit(sitting: Sitting, play: int) -> Exhibit:
    _, trick, turn = locate(sitting.tricks, play)
    caption = f"Trick {trick.number}: {turn.player} plays {turn.card.symbol if turn.card else 'a card'}"
    actions = Action("That card was misread", Correct(play)), Action("Someone else played it", MovePlay(play))
    return Exhibit(caption, turn.card, sitting.picture(play), actions)


def alert(sitting: Sitting, deals: Sequence[Deal]) -> Alert | None:
    if (found := raised(sitting, deals)) is None:
        return None
    id = sitting.asking(found.plays, found.basis, found.status)
    waiting = found.status == "suspected"
    headline = f"Did {found.player} revoke?" if waiting else f"Revoke by {found.player}: {found.status}"
    plays = filter(None, (found.plays[0], found.proof.play if found.proof else None))
    actions = [
        Action(label, Rule(found.plays, verdict, answers=id), verdict == "upheld", hint=hint, name=label.lower())
        for label, (verdict, hint) in _VERDICTS.items()
    ]
    later = Action("Later" if waiting else "Close", Shelve(), name="later")
    return Alert(id, headline, found.explanation, tuple(_exhibit(sitting, play) for play in plays), (*actions, later))
