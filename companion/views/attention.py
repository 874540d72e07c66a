"""Chooses the one thing that asks the table, and the one main action of the moment."""

from collections.abc import Sequence
from dataclasses import replace

from companion.actions import Action
from companion.commands.looking import PutOff
from companion.open_game import OpenGame
from companion.state import Asking, Question, Table
from scorekeeper.players import counted

MOST_BESIDE = 2  # small buttons
WHERE_TO_ANSWER = "Answer on the computer or on another phone, and leave this one where it is."


def _calls_are_due(table: Table) -> bool:
    return table.calling is not None and table.calling.current is not None and not table.paused


def _asking(table: Table, question: Question | None, calls_first: bool) -> Asking:
    if table.counter and table.counter.urgent:
        return "counter"
    if table.alert:
        return "alert"
    if question and not (calls_first and _calls_are_due(table)):
        return "question"
    if _calls_are_due(table):
        return "calling"
    return "pad" if table.pad else ""


def _waiting_label(waiting: Sequence[Question], asking: Asking) -> str:
    findings = [each for each in waiting if each.finding]
    parts = []
    if questions := len(waiting) - len(findings):
        parts.append(counted(questions, "more question" if asking else "question"))
    if findings:
        parts.append(counted(len(findings), "finding"))
    return " and ".join(parts)


def _camera_line(table: Table) -> str:
    if table.alert:
        return f"{table.alert.headline} {WHERE_TO_ANSWER}"
    if table.question:
        return f"{table.question.text} {WHERE_TO_ANSWER}"
    return table.status


def with_attention(
    table: Table,
    open_game: OpenGame,
    offers: Sequence[Action],
    questions: Sequence[Question] = (),
    calls_first: bool = False,
) -> Table:
    """The table with one thing asking. `offers` are the actions of the moment, the likeliest first.

    `questions` are all the open questions and findings, in the order in which to ask them.
    With `calls_first`, a question does not take the place of the keys, as when the bids are going round.
    """
    unanswered = (each for each in questions if not each.finding and each.id not in open_game.put_off)
    question = next(unanswered, None)
    asking = _asking(table, question, calls_first)
    if asking != "question":
        question = None
    waiting = tuple(each for each in questions if each is not question)
    if question:
        question = replace(question, later=Action("Later", PutOff(answers=question.id), name="later"))
    main, beside = None, list(offers)
    if beside and not asking:
        main = replace(beside.pop(0), main=True)
    table = replace(
        table,
        asking=asking,
        question=question,
        waiting=waiting,
        waiting_label=_waiting_label(waiting, asking),
        main=main,
        beside=tuple(replace(action, main=False) for action in beside[:MOST_BESIDE]),
    )
    return replace(table, camera_line=_camera_line(table))
