"""The table of a game of tricks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.actions import Action, Field, Form
from companion.commands import Command, GameCommand
from companion.commands.calls import MakeCalls, WhoLed, calls_in_words
from companion.commands.cells import CorrectCall
from companion.commands.counting import CountWonCards
from companion.commands.deals import ChangeRules, Claim, Misdeal, Reseat
from companion.commands.looking import OpenTrick, face_down_tricks
from companion.commands.plays import Correct, Fill, PlayCard
from companion.commands.scores import EditDeal, TypeDeal, typing_label
from companion.commands.table import SWITCHES, Pause, ScoreByHand, Switch
from companion.open_game import OpenGame
from companion.state import Question, StripTrick, Table, Tricks, TrickSlot
from companion.views import status
from companion.views.attention import with_attention
from companion.views.calls import call_round, naming, next_deal_id
from companion.views.questions import alert, findings, question, questions
from companion.views.seats import seat_places, side_numbers
from companion.views.table import DEAL, ENDING, GAME, SHOW, bare_table, rematch, with_menu
from scorekeeper import Deal, Trick
from scorekeeper.paper import PaperColumn
from scorekeeper.sheet import TRICKS_TAKEN, Row, Side
from scorekeeper.tricks.questions import doubts
from scorekeeper.tricks.questions import questions as deal_questions
from scorekeeper.tricks.report import deal_row, sheet

LOST = "I cannot follow the play. Who led?"
UNREADABLE = "I see cards being played, but cannot read this deck. Will you keep the score by hand?"


def trick_slots(deal: Deal, trick: Trick | None, hidden: bool = False) -> tuple[TrickSlot, ...]:
    turns = {turn.player: turn for turn in trick.turns if turn.play or trick.winner} if trick else {}
    slots = []
    for player in deal.players:
        if trick and (turn := turns.get(player)):
            fix: Command = Correct(turn.id) if turn.play else Fill(deal.id, trick.number, player)
            if hidden:
                fix = OpenTrick(deal.id, trick.number)
            card = None if hidden else turn.card
            took = player == trick.winner
            # The newest cards are often doubted only until the next has been seen.
            fresh = trick is deal.tricks[-1] and not deal.finished and turn.card and turn.play and not turn.play.asked
            slots.append(TrickSlot(player, card, True, hidden, took, not (turn.sure or fresh), command=fix))
        else:
            slots.append(TrickSlot(player, note="sits out" if player in deal.terms.sitting_out else ""))
    return tuple(slots)


def _lying(open_game: OpenGame, deal: Deal) -> Iterator[TrickSlot]:
    """Each seat's place in the trick that is on the table."""
    trick = deal.tricks[-1] if deal.tricks else None
    for slot in trick_slots(deal, trick):
        due = slot.player == deal.turn and not (trick and trick.winner)
        out = deal.out_of.get(slot.player, ()) if "voids" in open_game.shown else ()
        note = f"no {' '.join(suit.symbol for suit in out)}" if out else slot.note
        click = slot.command if trick else WhoLed(**naming(open_game, deal))
        yield replace(slot, due=due, marked=slot.marked or due, note=note, command=click)


def _strip(open_game: OpenGame, deal: Deal, grid: Sequence[Sequence[TrickSlot]]) -> Iterator[StripTrick]:
    sides = side_numbers(open_game.game)
    takers = [trick.winner for trick in deal.tricks if trick.winner]
    for number, slots in enumerate(grid, 1):
        words, taker = f"Trick {number}", takers[number - 1] if number <= len(takers) else ""
        doubted = any(slot.doubted for slot in slots)
        if taker:
            words += f", taken by {taker}"
        if doubted:
            words += ", not sure"
        current = number == len(takers) + 1 and not deal.finished
        look = OpenTrick(deal.id, number) if number <= len(deal.tricks) else None
        yield StripTrick(number, words, taker, sides.get(taker), current, doubted, look)


def _tricks(open_game: OpenGame, deal: Deal, last: Deal | None) -> Tricks:
    shown = last if last and last.tricks and not deal.started and last.players == deal.players else deal
    covered = face_down_tricks(open_game, shown)
    grid = [trick_slots(shown, trick, n < covered) for n, trick in enumerate(shown.tricks)]
    grid += [trick_slots(shown, None)] * (shown.terms.each - len(grid))
    by_hand = "by-hand" in open_game.shown
    left = deal.terms.cards.difference(play.card for play in deal.plays if not play.withdrawn)
    keys = Field("card", "card", "Card", cards=tuple(sorted(left)) if by_hand and not open_game.game.winners else ())
    keypad = Form("Play a card", PlayCard(answers=next_deal_id(open_game)), (keys,))
    strip = tuple(_strip(open_game, shown, grid))
    return Tricks(tuple(_lying(open_game, deal)), tuple(grid), keypad, status.trumps(deal), by_hand, strip)


def _lost(open_game: OpenGame, deal: Deal) -> tuple[Question, ...]:
    """The question to ask when the camera has lost the play, if it has."""
    if not (trouble := open_game.tracked and open_game.tracked.trouble):
        return ()
    id = deal.id if deal.started else None
    answers: list[tuple[str, GameCommand]] = []
    if "first-lead" in trouble.offers:
        answers += [(f"{player} led", MakeCalls(id, first=player)) for player in deal.terms.playing]
    if "won-cards" in trouble.offers:
        answers.append(("Show the won cards…", CountWonCards(id)))
    return (question(open_game, "lost", trouble.text, [*answers, (typing_label(deal), TypeDeal(id))]),)


def _unreadable(open_game: OpenGame, deal: Deal) -> Question:
    id = deal.id if deal.started else None
    answers: list[tuple[str, GameCommand]] = [("Keep the score by hand", ScoreByHand())]
    answers.append((typing_label(deal), TypeDeal(id)))
    return question(open_game, "unreadable", UNREADABLE, answers)


def _offers(open_game: OpenGame, deal: Deal) -> dict[str, Action]:
    """All that may be done to the current deal, by the name of each action."""
    at, over = naming(open_game, deal), bool(open_game.game.winners)
    offers: dict[str, tuple[str, Command]] = {
        "pause": ("Go on" if open_game.paused else "Pause", Pause(not open_game.paused)),
        "points": (typing_label(deal), TypeDeal(**at)),
        "won-cards": ("Score from the won cards…", CountWonCards(**at)),
        "claim": ("Claim the rest…", Claim(**at)),
        "misdeal": ("Misdeal", Misdeal(**at)),
        "opening": (f"Dealer, first lead and {calls_in_words(deal)}…", MakeCalls(**at)),
        "players": ("Players and seats…", Reseat()),
        "rules": ("Rules…", ChangeRules()),
    }
    actions = {name: Action(label, None if over else offer, name=name) for name, (label, offer) in offers.items()}
    actions["pause"] = replace(actions["pause"], checked=open_game.paused)
    if not deal.tricks:
        actions["claim"] = replace(actions["claim"], command=None)
    return actions


def _notes(open_game: OpenGame, deal: Deal) -> tuple[str, ...]:
    """Why the deal in progress is not sure; or between deals, the camera's latest note."""
    if deal.started:
        return tuple(open_game.once(doubts, deal))
    if open_game.tracked and not open_game.game.winners:
        return tuple(open_game.tracked.notes[-1:])
    return ()


def _correction(this_deal: dict[str, Any], row: Row, side: Side, column: PaperColumn | None) -> Command:
    """What a tap on the sheet sends. `this_deal` names the deal in progress, or the next."""
    named = this_deal if row.current else {"deal": row.id}
    if column and column.corrects == TRICKS_TAKEN:
        return TypeDeal(**named)
    if column and column.corrects:
        return CorrectCall(call=column.corrects, players=side, **named)
    if not row.id:
        return TypeDeal(**named) if side else MakeCalls(**named)
    is_score = column is not None and column.kind != "figure"
    return EditDeal(row.id, next((player for player in side if is_score and player in row.cells), None))


def _with_menus(table: Table, open_game: OpenGame, offers: dict[str, Action]) -> Table:
    switches = [
        Action(label, Switch(name, name not in open_game.shown), checked=name in open_game.shown, name=name)
        for name, label in SWITCHES.items()
    ]
    groups = {"misdeal": ENDING, "players": GAME, "rules": GAME}
    for name, action in reversed(offers.items()):
        table = with_menu(table, groups.get(name, DEAL), [action])
    return with_menu(table, SHOW, switches)


def _of_the_moment(
    open_game: OpenGame, deal: Deal, offers: dict[str, Action], timed: bool, unsure: bool
) -> list[Action]:
    """The actions that get a button of their own, the likeliest first."""
    if open_game.game.winners:
        return [rematch()]
    if open_game.watched or open_game.paused:
        actions = [offers["pause"], offers["points"]]
    elif timed:
        actions = [offers["points"], offers["pause"]]
    else:
        actions = [offers["points"]]
    if unsure and open_game.watched:
        actions.append(Action("Who led?", WhoLed(**naming(open_game, deal)), name="who-led"))
    return actions


def table(open_game: OpenGame, unreadable_deck: bool = False) -> Table:
    game = open_game.tricks
    deals, deal = game.deals, game.current_deal
    last = next((each for each in reversed(deals) if each.finished), None)
    # A deal that was played out before it was called keeps the calls, until the next has begun.
    asked = open_game.once(deal_questions, last) if last and not deal.started else ()
    late = next((each.text for each in asked if last and each.kind in last.missing_calls), "")
    called = last if last and late else deal
    inserts = Action("Insert a forgotten deal…", TypeDeal(before=deals[-1].id) if deals else None, name="insert")
    kept = sheet(game, partial(open_game.once, deal_row))
    bare = bare_table(
        open_game, kept, partial(_correction, naming(open_game, deal)), status.progress(deal, last), inserts
    )
    offers = _offers(open_game, deal)
    unreadable_deck = unreadable_deck and open_game.watched and not game.winners
    lost = (_unreadable(open_game, deal),) if unreadable_deck else _lost(open_game, deal)
    clock = status.time_left(game, open_game.clock)
    if bare.status:
        line = bare.status
    elif open_game.paused:
        line = "Paused"
    elif unreadable_deck:
        line = "I cannot read this deck"
    elif lost:
        line = LOST
    elif late:
        line = f"Deal {called.number}: {late}"
    else:
        line = status.status(deal, last)
    shown = alert(open_game, deals)
    notes = () if lost else _notes(open_game, deal)
    tricks = _tricks(open_game, deal, last)
    due = next((slot.player for slot in tricks.lying if slot.due and not game.winners), None)
    playing = replace(
        _with_menus(bare, open_game, offers),
        status=line,
        headline=shown.headline if shown else line,
        advice="" if deal.started or game.winners else status.briefing(deal),
        notes=notes,
        clock=clock,
        between=bool(kept.rows) and (not deal.tricks or bool(game.winners)),
        alert=shown,
        scored=sum(each.scored for each in deals),
        tricks=tricks,
        sides=tuple(replace(tile, due=due in tile.players) for tile in bare.sides),
        seats=seat_places(open_game, None if game.winners else deal, due),
        context="" if game.winners else status.context(deal),
        calling=None if game.winners else call_round(open_game, called),
    )
    of_the_moment = _of_the_moment(open_game, deal, offers, timed=bool(clock), unsure=bool(notes))
    to_ask = (*lost, *questions(open_game, deals, called.id if late else None), *findings(open_game, deals))
    bids_are_going_round = bool(deal.bids) and not deal.started
    return with_attention(playing, open_game, of_the_moment, to_ask, calls_first=bool(late) or bids_are_going_round)
