"""What a game of tricks asks of the table: questions and findings at the side, and a revoke in the middle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.actions import Action
from companion.commands import GameCommand
from companion.commands.counting import CountWonCards
from companion.commands.deals import Call, ChooseMoon, Claim, LookThrough, Misdeal, RemoveDeal, Vouch, WhoLed
from companion.commands.plays import Correct, MovePlay, Reopen, Rule, Shelve, locate, suspected
from companion.commands.scores import TypeDeal, typing_label
from companion.sitting import Sitting
from companion.state import Alert, Exhibit, Question
from companion.views.calls import calls
from scorekeeper import Deal, Infraction
from scorekeeper.tricks import questions as asked
from scorekeeper.tricks.referee import if_confirmed

MOST_QUESTIONS = 4
_VERDICTS = {
    "Uphold": ("upheld", "It was a revoke, and the penalty applies"),
    "Waive": ("waived", "It was a revoke, but the deal is scored as played"),
    "Dismiss": ("dismissed", "It was no revoke"),
}
Answers = Sequence[tuple[str, GameCommand]]


def question(sitting: Sitting, about: object, text: str, answers: Answers, play: int | None = None) -> Question:
    """The first answer closes it for everyone."""
    id = sitting.asking(about)
    actions = (Action(label, replace(answer, answers=id), not n) for n, (label, answer) in enumerate(answers))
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


def _answers(sitting: Sitting, deal: Deal, asking: asked.Question) -> Answers:
    if deal.awaits_confirmation:
        return _whether_a_deal(sitting, deal)
    match asking.kind:
        case "claim":
            return [(p, Claim(deal.id, p)) for p in sorted(deal.terms.playing, key=lambda p: p != asking.answer)]
        case "moon":
            return [
                ("Others go up", ChooseMoon(deal.id, "others")),
                ("Shooter goes down", ChooseMoon(deal.id, "shooter")),
            ]
        case "bids":
            return [("Give the bids…", Call(deal.id))]
        case "trump" | "maker" | "dealer":
            (call,) = calls(sitting, deal, (asking.kind,))
            return [(each.label, each.command) for each in call.actions if isinstance(each.command, GameCommand)]
        case "card" if asking.play and asking.answer:
            return [("Yes", Correct(asking.play, asking.answer)), ("No…", Correct(asking.play))]
        case "card" if asking.play:
            return [("Choose the card…", Correct(asking.play)), *_ways_back(deal)[:1]]
    return [*([("Yes", Vouch(deal.id))] if asking.answer and deal.scored else []), *_ways_back(deal)]


def _of_deal(sitting: Sitting, deal: Deal, label: str, calling: bool) -> Iterator[Question]:
    for each in sitting.once(asked.questions, deal):
        if not (calling and each.kind in deal.working.wants):
            yield question(sitting, each, label + each.text, _answers(sitting, deal, each), each.play)
    if deal.scored and deal.counted and (doubts := sitting.once(asked.doubts, deal)):
        text = f"{label}{' '.join(doubts)} Is the score right?"
        look = [("Look through it", LookThrough(deal.id)), ("Who led first…", WhoLed(deal.id))] if deal.tricks else []
        yield question(sitting, (deal.id, doubts), text, [("Yes", Vouch(deal.id)), *look, *_ways_back(deal)])


def questions(sitting: Sitting, deals: Sequence[Deal], calling: int | None = None) -> tuple[Question, ...]:
    """The latest deal's first. Those of the deal `calling` that its calls would answer are left to them."""
    found: list[Question] = []
    for deal in reversed(deals):
        found += _of_deal(sitting, deal, f"Deal {deal.number}: " * (deal is not deals[-1]), deal.id == calling)
    return tuple(found[:MOST_QUESTIONS])


def raised(sitting: Sitting, deals: Sequence[Deal]) -> Infraction | None:
    reopened = [x for deal in deals for x in deal.infractions if (x.kind, x.plays) == ("revoke", sitting.reopened)]
    waiting = [found for deal in deals for found in suspected(deal) if found.plays not in sitting.shelved]
    return next((found for found in reopened + waiting if found.player), None)


def findings(sitting: Sitting, deals: Sequence[Deal]) -> Iterator[Question]:
    shown = raised(sitting, deals)
    for deal in deals:
        # One that names nobody does not interrupt play, or hint at who holds what.
        for found in deal.infractions if deal is deals[-1] else suspected(deal):
            if found != shown and (found.player or deal.finished):
                revoke = found.kind == "revoke"
                open_ = revoke and found.player and found.status not in ("corrected", "late")
                text = found.explanation + f" ({found.status.capitalize()}.)" * revoke
                actions = (Action("Look at it", Reopen(found.plays)),) if open_ else ()
                yield Question(sitting.asking(found.plays, text), text, actions, finding=True)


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
