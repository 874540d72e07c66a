"""The four seats, who is vulnerable, and what a board's number says of both."""

from enum import StrEnum

from scorekeeper.errors import InputError, quoted

TRICKS = 13  # in a deal, and so cards in a hand
LAST_BOARD = 99_999


class Seat(StrEnum):
    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @staticmethod
    def parse(text: str) -> "Seat":
        """Read `N` or `north`."""
        word = text.strip().upper()
        for seat in SEATS:
            if word in (seat.value, seat.name):
                return seat
        raise InputError(f"{quoted(text)} is not a seat; write N, E, S or W")

    @property
    def noun(self) -> str:
        return self.name.capitalize()

    @property
    def side(self) -> str:
        """Its partnership: NS or EW."""
        return "NS" if self in "NS" else "EW"

    def left(self, places: int = 1) -> "Seat":
        return SEATS[(SEATS.index(self) + places) % len(SEATS)]

    def around(self) -> tuple["Seat", ...]:
        """The four seats, clockwise from this one."""
        place = SEATS.index(self)
        return SEATS[place:] + SEATS[:place]


SEATS = tuple(Seat)


class Vulnerable(StrEnum):
    NONE = "none"
    NS = "NS"
    EW = "EW"
    ALL = "all"

    @staticmethod
    def parse(text: str) -> "Vulnerable":
        found = _VULNERABLE_WORDS.get("".join(filter(str.isalpha, text.lower())))
        if found is None:
            raise InputError(f"{quoted(text)} does not say who is vulnerable; write none, NS, EW or all")
        return found

    def holds(self, seat: Seat) -> bool:
        return self in (Vulnerable.ALL, seat.side)


_VULNERABLE_WORDS = {each.lower(): each for each in Vulnerable} | {
    "love": Vulnerable.NONE,
    "nobody": Vulnerable.NONE,
    "neither": Vulnerable.NONE,
    "both": Vulnerable.ALL,
}


def dealer_of_board(board: int) -> Seat:
    return Seat.NORTH.left(board - 1)


def vulnerable_on_board(board: int) -> Vulnerable:
    """Boards run none, NS, EW, all; each set of four begins one further on."""
    sets, place = divmod(board - 1, 4)
    return tuple(Vulnerable)[(sets + place) % 4]


def vulnerable_in_chicago(deals_before: int, dealer: Seat) -> Vulnerable:
    """Over four deals: nobody, the dealer's side, the dealer's side, all."""
    dealers = Vulnerable(dealer.side)
    return (Vulnerable.NONE, dealers, dealers, Vulnerable.ALL)[deals_before % 4]
