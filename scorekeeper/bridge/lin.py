"""Reads and writes LIN, the format of Bridge Base Online: a run of commands such as `pc|SA|`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.bridge.contract import (
    DOUBLE,
    PASS,
    PASSED_OUT,
    REDOUBLE,
    Contract,
    contract_of,
    is_auction_over,
    shortest_auction,
)
from scorekeeper.bridge.record import (
    SUITS,
    UNSURE,
    Hands,
    Record,
    RecordedTrick,
    card_text,
    check_count,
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
from scorekeeper.bridge.seats import SEATS, TRICKS, Seat, Vulnerable, dealer_of_board
from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError, quoted

_ORDER = Seat.SOUTH.around()  # of the names and the hands, and of the dealer's digit
_COMMAND = re.compile(r"(?<!\w)([a-z]\n?[a-z])\s?\|([^|]*)(\||\Z)", re.IGNORECASE)
_USED = ("vg", "rs", "pn", "qx", "md", "ah", "sv", "mb", "pc", "mc", "nt")
_DOUBT = f"{UNSURE}: "
_CALL = re.compile(r"PASS|P|DBL|RDBL|XX|X|R|D|[1-7](?:NT|[CDHSN])")
_CALLS = {"P": PASS, "PASS": PASS, "D": DOUBLE, "DBL": DOUBLE, "R": REDOUBLE, "RDBL": REDOUBLE}
_CALL_LETTERS = {PASS: "p", DOUBLE: "d", REDOUBLE: "r"}
_VULNERABLE_LETTERS = {Vulnerable.NONE: "o", Vulnerable.NS: "n", Vulnerable.EW: "e", Vulnerable.ALL: "b"}
_VULNERABLE = {letter: each for each, letter in _VULNERABLE_LETTERS.items()} | dict.fromkeys("0-", Vulnerable.NONE)
_LISTED_RESULT = re.compile(r"([1-7][CDHSN])([NESW])(X{0,2})(=|[+-]\d\d?)")


@dataclass
class _Commands:
    """The values of one deal's commands, by their two letters."""

    line: int
    values: dict[str, list[str]] = field(default_factory=dict)

    def all(self, key: str) -> list[str]:
        return self.values.get(key, [])

    def last(self, key: str) -> str:
        return self.values.get(key, [""])[-1]

    @property
    def board(self) -> int | None:
        numbers = re.findall(r"\d+", self.last("ah")) or re.findall(r"\d+", self.last("qx"))
        return find_board(numbers[0]) if numbers else None

    @property
    def closed_room(self) -> bool:
        return self.last("qx").lower().startswith("c")

    def begins_another(self, key: str) -> bool:
        if key in ("md", "qx") and key in self.values:
            return True
        if key == "pn":  # the names may also come just after the hands
            return "md" in self.values and not self.values.keys().isdisjoint(("pn", "sv", "mb"))
        return key in ("qx", "vg") and "md" in self.values


def _split(text: str) -> list[_Commands]:
    deals: list[_Commands] = []
    line, counted_to = 1, 0
    for command in _COMMAND.finditer(text):
        key, value = command[1].replace("\n", "").lower(), command[2].replace("\n", "").strip()
        if key not in _USED:
            continue
        if not deals or deals[-1].begins_another(key):
            line += text.count("\n", counted_to, command.start())
            counted_to = command.start()
            deals.append(_Commands(line))
            check_count(len(deals))
        if (key, value, command[3]) == ("mc", "1", ""):
            value += "…"  # the file was cut here, perhaps in the middle of 10 to 13
        deals[-1].values.setdefault(key, []).append(value)
    return deals


def _hand(text: str) -> list[Card]:
    before, *rest = re.split("([SHDC])", "".join(text.upper().split()))
    if before:
        raise InputError(f"the hand {quoted(text)} does not begin with a suit")
    return [
        card for suit, ranks in zip(rest[::2], rest[1::2], strict=True) for card in parse_holding(Suit(suit), ranks)
    ]


def _dealt(text: str) -> tuple[Seat | None, Hands]:
    """Read `md`: the dealer's digit, and the hands."""
    dealer = dict(zip("1234", _ORDER, strict=True)).get(text[:1])
    if text[:1] in "01234":
        text = text[1:]
    hands = text.rstrip(", ").split(",")
    if len(hands) > len(SEATS):
        raise InputError(f"it deals {len(hands)} hands")
    return dealer, whole_hands(dict(zip(_ORDER, map(_hand, hands), strict=False)))


def _vulnerable(text: str) -> Vulnerable | None:
    if not text:
        return None
    return _VULNERABLE.get(text.lower()) or Vulnerable.parse(text)


def _calls(values: Iterable[str]) -> Iterator[str]:
    for value in values:
        text = re.sub(r"[\s!-]", "", value.upper())
        calls = _CALL.findall(text)
        if "".join(calls) != text:
            raise InputError(f"{quoted(value)} is not a call")
        yield from (_CALLS.get(call, call) for call in calls)


def _tricks(cards: Sequence[Card], leader: Seat, trump: Suit | None) -> Iterator[RecordedTrick]:
    for start in range(0, len(cards), len(SEATS)):
        trick = list(zip(leader.around(), cards[start : start + len(SEATS)], strict=False))
        yield trick
        leader = winner(trick, trump) or leader


def _players(names: str, closed_room: bool) -> dict[Seat, str]:
    """A match names the open room's four players, and then the closed room's."""
    listed = [name.strip() for name in names.split(",")]
    if closed_room and len(listed) > len(SEATS):
        listed = listed[len(SEATS) :]
    return {seat: name for seat, name in zip(_ORDER, listed, strict=False) if name}


def _listed_result(match: _Commands, commands: _Commands) -> Record | None:
    """What a match's list of results, `rs`, says of a deal. It has two for each board, from the one that `vg` names."""
    title = [part.strip() for part in match.last("vg").split(",")]
    first = find_board(title[3]) if len(title) > 3 else None
    if first is None or commands.board is None or not commands.last("qx"):
        return None
    results, place = match.last("rs").split(","), 2 * (commands.board - first)
    if commands.closed_room:
        place += 1
    text = results[place].strip().upper() if 0 <= place < len(results) else ""
    if text in ("P", "PASS"):
        return Record(contract=PASSED_OUT)
    written = _LISTED_RESULT.fullmatch(text)
    if written is None:
        return None
    contract = Contract.parse(written[1] + written[3])
    made = contract.needs + int(written[4].replace("=", "0"))
    return Record(contract=contract, declarer=Seat(written[2]), made=made) if 0 <= made <= TRICKS else None


def _result_text(record: Record) -> str:
    if record.contract and record.declarer and record.made is not None:
        return f"{record.contract.symbol} by {record.declarer.noun}, {record.made} tricks"
    return record.contract.symbol if record.contract else "no contract"


def _checked_against(record: Record, listed: Record) -> Record:
    if record.made is None and (record.contract, record.declarer) == (listed.contract, listed.declarer):
        return replace(record, made=listed.made)
    if (record.contract, record.declarer, record.made) == (listed.contract, listed.declarer, listed.made):
        return record
    doubt = f"The record gives {_result_text(record)}, but the file's list of results has {_result_text(listed)}."
    return replace(record, doubts=(*record.doubts, doubt))


def _record(commands: _Commands, names: str, listed: Record | None) -> Record:
    dealer, hands = _dealt(commands.last("md"))
    if dealer is None and commands.board:
        dealer = dealer_of_board(commands.board)
    calls = list(_calls(commands.all("mb")))
    cards = [Card.parse(value) for value in commands.all("pc") if value]
    contract, declarer = (listed.contract, listed.declarer) if listed else (None, None)
    if is_auction_over(calls) or (calls and cards):
        if dealer is None:
            raise InputError("it does not say who dealt, and so who made which call")
        contract, declarer = contract_of(dealer, calls)
    tricks: list[RecordedTrick] = []
    made = None
    if contract and declarer:
        tricks = list(_tricks(cards, declarer.left(), contract.trump))
        check_play(tricks, hands)
        claim = commands.last("mc")
        made = parse_tricks(claim) if claim else made_in_play(tricks, contract, declarer)
    elif cards:
        raise InputError("cards are played, but no contract was bid")
    record = Record(
        board=commands.board,
        players=_players(names, commands.closed_room),
        dealer=dealer,
        vulnerable=_vulnerable(commands.last("sv")),
        hands=hands,
        contract=contract,
        declarer=declarer,
        tricks=tricks,
        made=made,
        doubts=tuple(remark.removeprefix(_DOUBT) for remark in commands.all("nt") if remark.startswith(_DOUBT)),
    )
    return _checked_against(record, listed) if listed else record


def read_lin(text: str) -> list[Record]:
    """Every deal of a file, in its order. One that cannot be read has only its `fault`."""
    records: list[Record] = []
    names, match = "", _Commands(0)
    for commands in _split(text):
        names = commands.last("pn") or names
        if "vg" in commands.values:
            match = commands
        if commands.values.keys().isdisjoint(("md", "mb", "pc")):
            continue
        try:
            records.append(_record(commands, names, _listed_result(match, commands)))
        except InputError as error:
            records.append(faulty(len(records) + 1, commands.line, commands.board, error))
    if not records:
        raise InputError("it holds no LIN record, which has commands such as md|…|")
    return records


def _play_commands(record: Record) -> Iterator[str]:
    """The play as far as LIN can say it: it has no unknown card, and no lead out of turn."""
    assert record.contract and record.declarer
    leader: Seat | None = record.declarer.left()
    for trick in record.tricks:
        cards = [card_text(card) for _, card in trick if card]
        if len(cards) < len(trick) or trick[0][0] != leader:
            return
        if len(cards) == len(SEATS):
            yield "".join(f"pc|{card}|" for card in cards) + "pg||"
        elif record.made is not None:
            yield from (f"pc|{card}|" for card in cards)
        else:
            yield from (f"PC|{card}|" for card in cards)
        leader = winner(trick, record.contract.trump)


def _commands(record: Record) -> Iterator[str]:
    """A deal's commands.

    endplay refuses a whole file for a deal with no hands, a play that stops within a trick and has no claim, or a
    remark with no auction. It passes over commands in capitals, which Bridge Base's viewer reads as any others, so
    those parts are in capitals.
    """
    deal, claim = ("md", "mc") if len(record.hands) == len(SEATS) else ("MD", "MC")
    dealer = record.dealer or Seat.NORTH
    names = [re.sub(r"[|,]", " ", record.players.get(seat, "")) for seat in _ORDER]
    hands = ["".join(suit + holding(record.hands.get(seat, ()), suit) for suit in SUITS) for seat in _ORDER]
    yield f"pn|{','.join(names)}|st||{deal}|{_ORDER.index(dealer) + 1}{','.join(hands)}|rh||"
    if record.board:
        yield f"ah|Board {record.board}|"
    if record.vulnerable:
        yield f"sv|{_VULNERABLE_LETTERS[record.vulnerable]}|"
    if record.contract:  # LIN can give a contract only by an auction
        for call in shortest_auction(dealer, record.contract, record.declarer):
            yield f"mb|{_CALL_LETTERS.get(call, call.removesuffix('T'))}|"
    yield "pg||"
    if record.declarer:
        yield from _play_commands(record)
    if record.made is not None:
        yield f"{claim}|{record.made}|"
    for doubt in record.doubts:
        yield f"NT|{_DOUBT}{doubt.replace('|', ' ')}|"


def write_lin(records: Iterable[Record]) -> str:
    return "".join("".join(_commands(record)) + "\n" for record in records)
