"""Reads and writes Portable Bridge Notation."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import shorten

from scorekeeper.bridge.contract import PASS, Contract, contract_of, is_auction_over
from scorekeeper.bridge.pbn_tags import Tags, split_records
from scorekeeper.bridge.record import (
    SUITS,
    UNSURE,
    Hands,
    Record,
    RecordedTrick,
    card_text,
    check_play,
    faulty,
    find_board,
    holding,
    made_in_play,
    parse_holding,
    parse_tricks,
    whole_hands,
    winner,
)
from scorekeeper.bridge.seats import SEATS, TRICKS, Seat, Vulnerable
from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError, quoted
from scorekeeper.players import listed

_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+|\^[RIS]", re.IGNORECASE)
_LED_OUT_OF_TURN = "^L"
_LONGEST_VALUE = 230  # the standard allows a line 255 characters
_FOR_A_SIDE = re.compile(r"(?:(NS|EW)\s*)?([+-]?\d{1,6})(?:\s+(?:NS|EW)\s*[+-]?\d+)?", re.IGNORECASE)
_VULNERABLE = {Vulnerable.NONE: "None", Vulnerable.NS: "NS", Vulnerable.EW: "EW", Vulnerable.ALL: "All"}


def _value(tags: Tags, name: str) -> str:
    """A tag's value, which is empty where it is missing or unknown."""
    value = tags.values.get(name, "")
    return "" if value == "?" else value


def _seat(tags: Tags, name: str) -> Seat | None:
    value = _value(tags, name).lstrip("^")
    return None if value in ("", "-") else Seat.parse(value)


def _vulnerable(text: str) -> Vulnerable | None:
    if text == "-":
        return Vulnerable.NONE
    return Vulnerable.parse(text) if text else None


def _date(text: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text.replace(".", "-"))
    except ValueError:  # part of it may be unknown: 2012.08.??
        return None


def _hand(text: str) -> list[Card]:
    if text == "-":
        return []
    holdings = text.split(".")
    if len(holdings) != len(SUITS):
        raise InputError(f"the hand {quoted(text)} does not have four suits, parted by full stops")
    return [card for suit, ranks in zip(SUITS, holdings, strict=True) for card in parse_holding(suit, ranks)]


def _hands(text: str) -> Hands:
    if not text:
        return {}
    first, colon, rest = text.partition(":")
    hands = rest.split()
    if not colon or len(hands) > len(SEATS):
        raise InputError(f"the deal {quoted(text)} is not a seat, a colon and four hands")
    return whole_hands(dict(zip(Seat.parse(first).around(), map(_hand, hands), strict=False)))


def _rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """The words of each line of an auction or a play, up to the mark that ends it."""
    for line in lines:
        words, *after_the_end = re.split(r"[*+]", _ANNOTATION.sub(" ", line), maxsplit=1)
        if row := re.sub(r"\^L\s+", _LED_OUT_OF_TURN, words.upper()).split():
            yield row
        if after_the_end:
            return


def _from_auction(tags: Tags) -> tuple[Contract | None, Seat | None]:
    calls: list[str] = []
    for row in _rows(tags.sections.get("auction", ())):
        for word in row:
            if word == "AP":
                calls += [PASS] * (3 if calls else 4)
            elif word in ("P", "PASS", "-"):
                calls.append(PASS)
            else:
                calls.append(word)
    first = _seat(tags, "auction")
    if first is None or not is_auction_over(calls):
        return None, None
    return contract_of(first, calls)


def _contract(tags: Tags) -> tuple[Contract | None, Seat | None]:
    """The contract and its declarer: by their own tags, or else by the auction, or by who led."""
    written, declarer = _value(tags, "contract"), _seat(tags, "declarer")
    contract = Contract.parse(written) if written else None
    if contract is None or (declarer is None and not contract.passed_out):
        bid, bidder = _from_auction(tags)
        contract, declarer = contract or bid, declarer or bidder
    if contract is None or contract.passed_out:
        return contract, None
    if declarer is None and (leader := _seat(tags, "play")):
        declarer = leader.left(-1)
    if declarer is None:
        raise InputError(f"it does not say who played {contract.symbol}")
    return contract, declarer


def _play_words(lines: Iterable[str]) -> list[str]:
    words: list[str] = []
    for row in _rows(lines):
        if len(words) == TRICKS * len(SEATS) and not re.fullmatch(r"[SHDC]\w", row[0]):
            break  # a whole play needs no mark at its end, and this is a remark after it
        if len(words) % len(SEATS):
            raise InputError(f"trick {len(words) // len(SEATS) + 1} does not have four cards")
        words += row
    return words


def _seat_of_line(cards: Mapping[int, Card], first: Seat, hands: Hands) -> Seat:
    """Where a line begins. Some programs begin one at the wrong seat, which the hands then show."""
    if len(cards) == len(SEATS):
        for start in first.around():
            if all(cards[at] in hands.get(seat, ()) for at, seat in enumerate(start.around())):
                return start
    return first


def _play(words: Sequence[str], first: Seat, trump: Suit | None, hands: Hands) -> tuple[list[RecordedTrick], str]:
    """The tricks, and a remark on any line that had to be put right.

    Each line begins at the seat of the opening leader. An unknown card ends the play: it hides who led next.
    """
    tricks: list[RecordedTrick] = []
    put_right = []
    leader: Seat | None = first
    for start in range(0, len(words), len(SEATS)):
        row = words[start : start + len(SEATS)]
        leader = next((first.left(at) for at, word in enumerate(row) if word.startswith(_LED_OUT_OF_TURN)), leader)
        line = {at: Card.parse(word.removeprefix(_LED_OUT_OF_TURN)) for at, word in enumerate(row) if word.strip("-")}
        if leader is None or not line:
            break
        begins = _seat_of_line(line, first, hands if start else {})  # a first line from another seat hides who led
        if begins != first:
            put_right.append(len(tricks) + 1)
        cards = {begins.left(at): card for at, card in line.items()}
        trick = [(seat, cards.get(seat)) for seat in leader.around()]
        while trick[-1][1] is None:
            trick.pop()
        tricks.append(trick)
        leader = winner(trick, trump)
    if not put_right:
        return tricks, ""
    which = f"{'trick' if len(put_right) == 1 else 'tricks'} {listed(map(str, put_right))}"
    return tricks, f"the file begins {which} at the wrong seat, which the hands put right"


def _made(text: str, declarer: Seat) -> int | None:
    """Read a result: the declarer's tricks, or those of a side that it names."""
    if not text:
        return None
    written = _FOR_A_SIDE.fullmatch(text)
    if written is None:
        raise InputError(f"the result {quoted(text)} is not a number of tricks")
    side, tricks = (written[1] or declarer.side).upper(), parse_tricks(written[2])
    return tricks if side == declarer.side else TRICKS - tricks


def _score(text: str, declarer: Seat | None) -> int | None:
    """Read a score, which is the declarer's unless it names a side. Ours does not rest on it, so it is no fault."""
    written = _FOR_A_SIDE.fullmatch(text)
    if written is None:
        return None
    side = written[1] or (declarer or Seat.NORTH).side
    return int(written[2]) if side.upper() == "NS" else -int(written[2])


def _record(tags: Tags) -> Record:
    if tags.faults:
        raise InputError(tags.faults[0])
    hands, result = _hands(_value(tags, "deal")), _value(tags, "result")
    contract, declarer = _contract(tags)
    tricks: list[RecordedTrick] = []
    made, remark = None, ""
    if contract and declarer:
        first = _seat(tags, "play") or declarer.left()
        tricks, remark = _play(_play_words(tags.sections.get("play", ())), first, contract.trump, hands)
        check_play(tricks, hands)
        made = _made(result.lstrip("^"), declarer)
        if made is None:
            made = made_in_play(tricks, contract, declarer)
    return Record(
        board=find_board(_value(tags, "board")),
        date=_date(_value(tags, "date")),
        players={seat: name for seat in SEATS if (name := _value(tags, seat.noun.lower()))},
        dealer=_seat(tags, "dealer"),
        vulnerable=_vulnerable(_value(tags, "vulnerable")),
        hands=hands,
        contract=contract,
        declarer=declarer,
        tricks=tricks,
        made=made,
        remark=remark,
        ruled=result.startswith("^"),
        score=_score(_value(tags, "score"), declarer),
        doubts=(doubt,) if (doubt := _value(tags, UNSURE.lower())) else (),
    )


def read_pbn(text: str) -> list[Record]:
    """Every record of a file, in its order. One that cannot be read has only its `fault`."""
    records = []
    for number, tags in enumerate(split_records(text), 1):
        try:
            records.append(_record(tags))
        except InputError as error:
            records.append(faulty(number, tags.line, find_board(_value(tags, "board")), error))
    if not records:
        raise InputError('it holds no PBN record, which has tags such as [Deal "N:…"]')
    return records


def _tag(name: str, value: object) -> str:
    text = "?" if value is None else str(value)
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _deal_text(record: Record) -> str:
    first = record.dealer or Seat.NORTH
    hands = []
    for seat in first.around():
        hand = record.hands.get(seat)
        hands.append(".".join(holding(hand, suit) for suit in SUITS) if hand else "-")
    return f"{first}:{' '.join(hands)}"


def _play_lines(tricks: Sequence[RecordedTrick]) -> Iterator[str]:
    first = tricks[0][0][0]
    yield _tag("Play", first)
    for trick in tricks:
        cards = {seat: card_text(card) for seat, card in trick if card}
        yield " ".join(cards.get(seat, "-") for seat in first.around())
    if sum(map(len, tricks)) < TRICKS * len(SEATS):
        yield "*"


def _lines(record: Record) -> Iterator[str]:
    """The fifteen tags that the standard asks of every record, in its order, and then the others."""
    yield _tag("Event", None)
    yield _tag("Site", None)
    yield _tag("Date", record.date and record.date.isoformat().replace("-", "."))
    yield _tag("Board", record.board)
    for seat in Seat.WEST.around():
        yield _tag(seat.noun, record.players.get(seat))
    yield _tag("Dealer", record.dealer)
    yield _tag("Vulnerable", record.vulnerable and _VULNERABLE[record.vulnerable])
    yield _tag("Deal", _deal_text(record))
    yield _tag("Scoring", None)
    if record.contract and record.contract.passed_out:
        yield from (_tag("Declarer", ""), _tag("Contract", PASS), _tag("Result", ""))
    else:
        yield from (_tag("Declarer", record.declarer), _tag("Contract", record.contract), _tag("Result", record.made))
    if record.score is not None:
        yield _tag("Score", f"NS {record.score}")
    if record.doubts:
        yield _tag(UNSURE, shorten(" ".join(record.doubts), _LONGEST_VALUE, placeholder="…"))
    if record.tricks:
        yield from _play_lines(record.tricks)


def write_pbn(records: Iterable[Record]) -> str:
    header = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
    return header + "\n".join("\n".join(_lines(record)) + "\n" for record in records)
