"""Commands for the cards of a game of tricks: playing them by hand, putting them right, and ruling on them."""

from dataclasses import dataclass, replace

from companion.actions import Action, CommandResult, Field, Form, Group, choose
from companion.commands import GameCommand, command
from companion.open_game import OpenGame
from scorekeeper import Card, Deal, Infraction, InputError, Trick
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.layout import Turn

MOST_LIKELY = 6


def locate(game: TrickGame, play: int) -> tuple[Deal, Trick, Turn]:
    for deal in reversed(game.deals):
        for trick in deal.tricks:
            for turn in trick.order:
                if turn.id == play:
                    return deal, trick, turn
    raise InputError("that play is no longer there")


def suspected(deal: Deal) -> list[Infraction]:
    """The revokes in a deal that name a player and await a ruling."""
    if not deal.counted:
        return []
    return [each for each in deal.infractions if (each.kind, each.status) == ("revoke", "suspected") and each.player]


def ruled_together(deal: Deal, found: Infraction) -> list[Infraction]:
    """One card may prove several show-outs false, and the table rules on them as one."""
    alike = [each for each in suspected(deal) if (each.player, each.proof) == (found.player, found.proof)]
    return list(dict.fromkeys([found, *alike]))


def _card_field(deal: Deal, turn: Turn | None) -> Field:
    """A field to choose a card in. The likeliest are what the reader thought, and then what elimination leaves."""
    pack = deal.terms.cards
    likely: list[Card | None] = []
    if turn:
        likely.append(turn.card)
        if turn.play:
            likely += turn.play.candidates
    unseen = sorted(pack.difference(card for trick in deal.tricks for card in trick.cards))
    likely += unseen if len(unseen) < MOST_LIKELY else deal.unplaced
    likeliest = tuple(card for card in dict.fromkeys(likely) if card and card in pack)[:MOST_LIKELY]
    now = str(turn.card) if turn and turn.card else ""
    return Field("card", "card", "Card", now, cards=tuple(sorted(pack)), likeliest=likeliest)


@command
class PlayCard(GameCommand):
    card: str = ""
    player: str | None = None  # None is whoever is due

    def apply(self, open_game: OpenGame) -> CommandResult:
        game, card = open_game.tricks, Card.parse(self.card)
        deal = game.current_deal
        if not (self.player or deal.turn or deal.tricks or game.winners):
            leaders = (Action(player, replace(self, player=player)) for player in deal.terms.playing)
            return choose(f"Who leads {card.symbol}?", leaders)
        with game.step(f"play {card.symbol}"):
            game.play(card, self.player, time=open_game.clock)
        return None


@dataclass(frozen=True)
class PlayCommand(GameCommand):
    """An edit of one card that was played."""

    play: int

    @property
    def edited_plays(self) -> tuple[int, ...]:
        return (self.play,)

    def describe_target(self, open_game: OpenGame) -> str:
        _, trick, turn = locate(open_game.tricks, self.play)
        card = turn.card.symbol if turn.card else "unknown"
        return f"That card is {turn.player}'s, in trick {trick.number}, and is {card}."


@command
class Correct(PlayCommand):
    card: str | None = None  # "" is one that nobody can name

    def apply(self, open_game: OpenGame) -> CommandResult:
        deal, trick, turn = locate(open_game.tricks, self.play)
        if self.card is not None:
            open_game.tricks.correct(self.play, self.card or None)
            if turn.play:
                open_game.named(turn.play)
            return None
        fates = [
            Action("Not a play", RemovePlay(self.play)),
            Action("Not known", replace(self, card="")),
            Action("One missed before it", InsertPlay(self.play)),
        ]
        if trick is deal.tricks[-1]:
            fates.append(Action("Taken back", TakeBack(self.play)))
        groups = Group("Played by", _other_seats(deal, turn)), Group("Or", tuple(fates))
        title = f"{turn.player}'s card in trick {trick.number}"
        return Form(title, self, (_card_field(deal, turn),), picture=open_game.picture(self.play), groups=groups)


@command
class Fill(GameCommand):
    """Supply a card that a trick was gathered without."""

    deal: int
    trick: int
    player: str
    card: str | None = None

    def apply(self, open_game: OpenGame) -> CommandResult:
        if self.card is None:
            field = _card_field(open_game.tricks.find_deal(self.deal), None)
            return Form(f"{self.player}'s card in trick {self.trick}", self, (field,))
        open_game.tricks.fill(self.deal, self.trick, self.player, self.card)
        return None


def _other_seats(deal: Deal, turn: Turn) -> tuple[Action, ...]:
    return tuple(Action(player, MovePlay(turn.id, player)) for player in deal.terms.playing if player != turn.player)


@command
class MovePlay(PlayCommand):
    player: str | None = None

    def apply(self, open_game: OpenGame) -> CommandResult:
        if self.player is None:
            deal, _, turn = locate(open_game.tricks, self.play)
            return choose("Who played it?", _other_seats(deal, turn))
        open_game.tricks.move(self.play, self.player)
        return None


@command
class RemovePlay(PlayCommand):
    def apply(self, open_game: OpenGame) -> None:
        open_game.tricks.remove(self.play)


@command
class InsertPlay(GameCommand):
    before: int

    def describe_target(self, open_game: OpenGame) -> str:
        return Correct(self.before).describe_target(open_game)

    def apply(self, open_game: OpenGame) -> None:
        open_game.tricks.insert(None, self.before)


@command
class TakeBack(PlayCommand):
    def apply(self, open_game: OpenGame) -> None:
        open_game.tricks.take_back(self.play)


@command
class Rule(GameCommand):
    """The table's verdict on the revoke that is alleged of these plays."""

    plays: tuple[int, ...]
    verdict: str

    def grounds(self, deal: Deal) -> object:
        return [found.player for found in deal.infractions if found.plays == self.plays]

    def apply(self, open_game: OpenGame) -> None:
        game = open_game.tricks
        deal, _, _ = locate(game, next(iter(self.plays), 0))
        found = next((each for each in deal.infractions if (each.kind, each.plays) == ("revoke", self.plays)), None)
        if found is None:
            raise InputError("the cards have changed since that was found; look at it again")
        with game.step("ruling"):
            for each in ruled_together(deal, found):
                game.rule(each, self.verdict)
        open_game.reopened = None


@command
class Shelve(GameCommand):
    """Leave every suspected revoke at the side, for later."""

    def apply(self, open_game: OpenGame) -> None:
        open_game.shelved |= {found.plays for deal in open_game.tricks.deals for found in suspected(deal)}
        open_game.reopened = None


@command
class Reopen(GameCommand):
    plays: tuple[int, ...]

    def apply(self, open_game: OpenGame) -> None:
        open_game.reopened = self.plays
