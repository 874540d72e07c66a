"""What a game of tricks asks of the table: questions and findings at the side, and a revoke in the middle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.actions import Action
from companion.commands import GameCommand
from companion.commands.calls import MakeCalls, WhoLed
from companion.commands.counting import CountWonCards
from companion.commands.deals import Claim, LookThrough, Misdeal, RemoveDeal, Vouch
from companion.commands.plays import Correct, MovePlay, Reopen, Rule, Shelve, TakeBack, locate, suspected
from companion.commands.scores import TypeDeal, typing_label
from companion.open_game import OpenGame
from companion.state import Alert, Exhibit, Question
from companion.views.calls import calls
from companion.views.rulings import effect
from scorekeeper import Deal, Infraction
from scorekeeper.tricks import questions as asked
from scorekeeper.tricks.calls import CallKind
from scorekeeper.tricks.chance import weighed_chance
from scorekeeper.tricks.referee import if_confirmed

MOST_QUESTIONS = 12
FEWEST_SHORT_TRICKS = 2  # before it is asked whether someone sits out
PROBABLY_WRONG = 0.5  # the chance below which a score is not offered as the likeliest answer
_VERDICTS = {
    "Uphold": ("upheld", "It was a revoke, and the penalty applies"),
    "Waive": ("waived", "It was a revoke, but the deal is scored as played"),
    "Dismiss": ("dismissed", "It was no revoke"),
}
Answers = Sequence[tuple[str, GameCommand]]


def question(open_game: OpenGame, about: object, text: str, answers: Answers, play: int | None = None) -> Question:
    """A question for the table, with its likeliest answer first. Whoever answers first closes it for everyone."""
    id = open_game.asking(about)
    actions = []
    for place, (label, answer) in enumerate(answers):
        actions.append(Action(label, replace(answer, answers=id), main=place == 0))
    return Question(id, text, tuple(actions), open_game.picture(play))


def _ways_back(deal: Deal) -> Answers:
    won = "Show the won cards…", CountWonCards(deal.id)
    return [(typing_label(deal), TypeDeal(deal.id)), won, ("Misdeal", Misdeal(deal.id))]


def _whether_a_deal(open_game: OpenGame, deal: Deal) -> Answers:
    """The first, which a hasty tap takes, scores nothing."""
    confirmed = open_game.once(if_confirmed, deal)
    yes = "Yes, it was a deal"
    if confirmed.scored:
        yes = "Yes, score it: " + ", ".join(f"{player} {points}" for player, points in confirmed.points.items())
    answers: list[tuple[str, GameCommand]] = [("No, it was no deal", RemoveDeal(deal.id)), (yes, Vouch(deal.id))]
    if deal.details.guessed:
        answers.append(("Say who took the rest…", Claim(deal.id)))
    return [*answers, *_ways_back(deal)]


def _answers_to_call(open_game: OpenGame, deal: Deal, call: CallKind) -> Answers:
    if call.each_player:
        return [(f"Give the {call.label.lower()}…", MakeCalls(deal.id))]
    keys = [key for row in calls(open_game, deal, [call]) for key in row.actions]
    return [(key.label, key.command) for key in keys if isinstance(key.command, GameCommand)]


def _answers(open_game: OpenGame, deal: Deal, asking: asked.OpenQuestion) -> Answers:
    if deal.awaits_confirmation:
        return _whether_a_deal(open_game, deal)
    if call := deal.variant.find_call(asking.kind):
        return _answers_to_call(open_game, deal, call)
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


def _someone_sat_out(open_game: OpenGame, deal: Deal, label: str) -> Question | None:
    """Where every trick is a card short and a call would explain that, the question whether it was made."""
    tricks = [trick for trick in deal.tricks if trick.winner]
    seen = {sum(bool(turn.play and turn.play.card) for turn in trick.turns) for trick in tricks}
    if deal.typed or len(tricks) < FEWEST_SHORT_TRICKS or seen != {len(deal.players) - 1}:
        return None
    for call in deal.variant.calls:
        if found := call.explains_short_tricks(deal):
            text, offers = found
            answers: list[tuple[str, GameCommand]] = [(each.label, MakeCalls(deal.id, each.chosen)) for each in offers]
            answers.append(("No, cards were missed…", TypeDeal(deal.id)))
            return question(open_game, (deal.id, text), label + text, answers)
    return None


def _whether_right(open_game: OpenGame, deal: Deal, label: str, doubts: list[str]) -> Question:
    """Where the score is probably wrong, the question says so, and a hasty tap does not let it stand."""
    chance = weighed_chance(deal)
    yes: Answers = [("Yes", Vouch(deal.id))]
    look = [("Look through it", LookThrough(deal.id)), ("Who led first…", WhoLed(deal.id))] if deal.tricks else []
    if chance is not None and chance < PROBABLY_WRONG:
        asking, answers = "The score may well be wrong. Is it right?", [*look, *_ways_back(deal), *yes]
    else:
        asking, answers = "Is the score right?", [*yes, *look, *_ways_back(deal)]
    return question(open_game, (deal.id, doubts), f"{label}{' '.join(doubts)} {asking}", answers)


def _of_deal(open_game: OpenGame, deal: Deal, label: str, calling: bool) -> Iterator[Question]:
    if sat_out := _someone_sat_out(open_game, deal, label):
        yield sat_out
        return
    for each in open_game.once(asked.questions, deal):
        if not (calling and each.kind in deal.missing_calls):
            yield question(open_game, each, label + each.text, _answers(open_game, deal, each), each.play)
    if deal.scored and deal.counted and (doubts := open_game.once(asked.doubts, deal)):
        yield _whether_right(open_game, deal, label, doubts)


def questions(open_game: OpenGame, deals: Sequence[Deal], calling: int | None = None) -> tuple[Question, ...]:
    """The latest deal's first. Those of the deal `calling` that its calls would answer are left to them."""
    found: list[Question] = []
    for deal in reversed(deals):
        label = "" if deal is deals[-1] else f"Deal {deal.number}: "
        found += _of_deal(open_game, deal, label, deal.id == calling)
    return tuple(found[:MOST_QUESTIONS])


def raised(open_game: OpenGame, deals: Sequence[Deal]) -> Infraction | None:
    """The revoke to show in the middle: one that was opened again, or else the first that awaits a ruling."""
    reopened = [x for deal in deals for x in deal.infractions if (x.kind, x.plays) == ("revoke", open_game.reopened)]
    waiting = [found for deal in deals for found in suspected(deal) if found.plays not in open_game.shelved]
    return next((found for found in reopened + waiting if found.player), None)


def _finding(open_game: OpenGame, found: Infraction) -> Question:
    text = found.explanation
    actions: tuple[Action, ...] = ()
    if found.kind == "revoke":
        text += f" ({found.status.capitalize()}.)"
        if found.player and found.status not in ("corrected", "late"):
            actions = (Action("Look at it", Reopen(found.plays)),)
    return Question(open_game.asking(found.plays, text), text, actions, finding=True)


def findings(open_game: OpenGame, deals: Sequence[Deal]) -> Iterator[Question]:
    shown = raised(open_game, deals)
    for deal in deals:
        # One that names nobody does not interrupt play, or hint at who holds what.
        for found in deal.infractions if deal is deals[-1] else suspected(deal):
            if found != shown and (found.player or deal.finished):
                yield _finding(open_game, found)


def _exhibit(open_game: OpenGame, play: int) -> Exhibit:
    _, trick, turn = locate(open_game.tricks, play)
    caption = f"Trick {trick.number}: {turn.player} plays {turn.card.symbol if turn.card else 'a card'}"
    actions = Action("That card was misread", Correct(play)), Action("Someone else played it", MovePlay(play))
    return Exhibit(caption, turn.card, open_game.picture(play), actions)


def _can_go_back(deal: Deal, found: Infraction) -> bool:
    """Whether a revoke was seen as it was made, and its trick still lies on the table."""
    in_last_trick = found.trick == len(deal.tricks)
    return in_last_trick and not deal.finished and not deal.plays[-1].gathered


def alert(open_game: OpenGame, deals: Sequence[Deal]) -> Alert | None:
    if (found := raised(open_game, deals)) is None:
        return None
    id = open_game.asking(found.plays, found.basis, found.status)
    waiting = found.status == "suspected"
    headline = f"Did {found.player} revoke?" if waiting else f"Revoke by {found.player}: {found.status}"
    plays = filter(None, (found.plays[0], found.proof.play if found.proof else None))
    deal = next(deal for deal in deals if found in deal.infractions)
    actions = []
    for word, (verdict, hint) in _VERDICTS.items():
        label = f"{word}: {effect(deal, found, verdict)}"
        ruling = Rule(found.plays, verdict, answers=id)
        actions.append(Action(label, ruling, verdict == "upheld", hint=hint, name=word.lower()))
    if waiting and _can_go_back(deal, found):
        hint = "It is put right in time, and costs nothing"
        back = Action("Take the card back", TakeBack(found.plays[0], answers=id), True, hint=hint, name="take-back")
        actions = [back, *(replace(action, main=False) for action in actions)]
    later = Action("Later" if waiting else "Close", Shelve(), name="later")
    return Alert(id, headline, found.explanation, tuple(_exhibit(open_game, play) for play in plays), (*actions, later))
