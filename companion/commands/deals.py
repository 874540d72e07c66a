"""Commands for a whole deal of a game of tricks. Where `deal` is None, it is the one in progress or the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from companion import home
from companion.actions import Action, Field, Form, Group, Outcome, choose
from companion.commands import GameCommand, command
from companion.sitting import Sitting
from companion.typed import figure, figure_fields, figures
from scorekeeper import Deal, InputError, Suit
from scorekeeper.cards import DECK
from scorekeeper.options import HouseRules
from scorekeeper.players import listed, match
from scorekeeper.presets import named_rules, own_presets
from scorekeeper.tricks.records import DIRECTIONS

NOT_SAID = "—"


def describe_figures(figures: Mapping[str, object]) -> str:
    return ", ".join(f"{player} {figure}" for player, figure in figures.items())


def describe_score(deal: Deal) -> str:
    if deal.void:
        return f"Deal {deal.number} is a misdeal."
    if deal.scored:
        return f"Deal {deal.number} is scored: {describe_figures(deal.points)}."
    if deal.complete:
        return f"The tricks of deal {deal.number} are: {describe_figures(deal.taken)}."
    return "This deal has no score yet."


@dataclass(frozen=True)
class DealCommand(GameCommand):
    deal: int | None = None

    def chosen(self, sitting: Sitting) -> Deal:
        return sitting.tricks.current_deal if self.deal is None else sitting.tricks.find_deal(self.deal)

    def describe_target(self, sitting: Sitting) -> str:
        return describe_score(self.chosen(sitting))


def said(choice: str | None) -> str | None:
    return None if choice == NOT_SAID else choice or None


def _choice(name: str, label: str, choices: Iterable[str], now: object, key: str | None = None) -> Field:
    return Field(name, "choice", label, str(now or NOT_SAID), key, choices=(NOT_SAID, *choices))


def trump_choices(deal: Deal) -> dict[str, Suit | None]:
    suits: dict[str, Suit | None] = {f"{suit.symbol} {suit.plural.capitalize()}": suit for suit in Suit}
    return suits | ({} if "maker" in deal.working.variant.calls else {"No trumps": None})


def describe_calls(deal: Deal) -> dict[str, str]:
    """A sentence for each thing that may be said of a deal, by its field in `Call`. A bid's is under its bidder."""
    marks, bid_names = deal.marks, deal.working.variant.bids(deal.terms)
    sentences = {}
    if marks.dealer:
        sentences["dealer"] = f"{marks.dealer} deals."
    if marks.first:
        sentences["first"] = f"{marks.first} leads first."
    if marks.passing:
        sentences["passing"] = f"The pass is {marks.passing}."
    if marks.cards:
        sentences["cards"] = f"The hand is of {marks.cards} cards."
    if marks.trump:
        sentences["trump"] = f"{marks.trump.plural.capitalize()} are trumps."
    elif marks.no_trump:
        sentences["trump"] = "There are no trumps."
    if marks.maker:
        sentences["maker"] = f"{marks.maker} goes alone." if marks.alone else f"{marks.maker} made trumps."
    for player, bid in deal.bids.items():
        sentences[f"bid of {player}"] = f"{player} bids {bid_names.get(bid, bid)}."
    return sentences


@command
class Call(DealCommand):
    """What the table says of a deal, in any number of parts. With none, the reply is a form for them all."""

    dealer: str | None = None
    first: str | None = None
    passing: str | None = None
    cards: str | None = None
    bids: Mapping[str, str] | None = None
    trump: str | None = None
    maker: str | None = None
    alone: bool = False
    from_form: bool = False  # so it repeats every call, and not only the one that was tapped

    def describe_target(self, sitting: Sitting) -> str:
        sentences = describe_calls(self.chosen(sitting))
        if not self.from_form:
            tapped = [name for name in ("dealer", "first", "passing", "cards", "trump", "maker") if getattr(self, name)]
            tapped += [f"bid of {player}" for player in self.bids or ()]
            sentences = {name: sentences[name] for name in tapped if name in sentences}
        return " ".join(sentences.values()) or "That has not been called."

    def apply(self, sitting: Sitting) -> Outcome:
        game, deal = sitting.tricks, self.chosen(sitting)
        if self == Call(self.deal, table=self.table, answers=self.answers, revision=self.revision):
            return self._form(deal)
        bids = {player: bid for player, bid in (self.bids or {}).items() if said(bid)}
        parts = {
            "dealer": said(self.dealer) not in (None, deal.dealer),
            "first lead": said(self.first),
            "pass": said(self.passing) not in (None, deal.passing),
            "size of the hand": (each := figure(self.cards or "")) not in (None, deal.terms.each),
            f"{next(iter(bids))}'s bid" if len(bids) == 1 else "bids": bids,
            "trumps": (trump := said(self.trump)),
            "maker": (maker := said(self.maker)),
        }
        named = [name for name, given in parts.items() if given]
        with game.step(named[0] if len(named) == 1 else "calls"):
            if parts["size of the hand"]:
                game.set_cards(each or 0, self.deal)
            if maker:
                game.set_maker(maker, self.deal, alone=self.alone)
            if parts["dealer"] or parts["first lead"] or parts["pass"]:
                dealer, passing = self.dealer if parts["dealer"] else None, self.passing if parts["pass"] else None
                game.set_opening(dealer=dealer, first=said(self.first), passing=passing, deal=self.deal)
            if trump:
                game.set_trump(trump_choices(deal).get(trump, trump), self.deal)
            for player, bid in bids.items():
                game.bid(player, bid, self.deal)
        return None

    def _form(self, deal: Deal) -> Form:
        variant, players, terms, marks = deal.working.variant, deal.players, deal.terms, deal.marks
        fields = [_choice("dealer", "Dealer", players, deal.dealer), _choice("first", "First lead", players, None)]
        if variant.rotation(len(players)) != ("hold",):
            fields.append(_choice("passing", "Pass", DIRECTIONS, deal.passing))
        other = 1 + terms.each % (len(DECK) // len(players) - 1)
        if variant.terms(deal.working.played.setting, replace(marks, cards=other)).each != terms.each:
            fields.append(Field("cards", "number", "Cards each", str(terms.each)))
        if "bids" in variant.calls:
            names = variant.bids(terms)
            made = {player: names.get(bid) for player, bid in deal.bids.items()}
            fields += [_choice("bids", f"{p} bids", names.values(), made.get(p), p) for p in players]
        if "trump" in variant.calls:
            choices = trump_choices(deal)
            called = [name for name, suit in choices.items() if suit == marks.trump and (suit or marks.no_trump)]
            fields.append(_choice("trump", "Trumps", choices, next(iter(called), None)))
        if "maker" in variant.calls:
            fields += [_choice("maker", "Maker", players, marks.maker), Field("alone", "tick", "Alone", marks.alone)]
        filled_in = replace(self, from_form=True)
        return Form(f"Deal {deal.number}", filled_in, tuple(fields), "Set", "Later deals rotate on from this one.")


@command
class WhoLed(DealCommand):
    """The quickest way back for a camera that has lost its bearings."""

    def apply(self, sitting: Sitting) -> Form:
        deal = self.chosen(sitting)
        leaders = []
        for player in deal.terms.playing:
            leaders.append(Action(player, Call(self.deal, first=player, answers=self.answers)))
        if deal.tricks:
            return choose("Who led the first trick?", leaders)
        return choose("Who leads the first trick?", leaders, "The first card that is played is taken to be theirs.")


@command
class PassOut(DealCommand):
    def apply(self, sitting: Sitting) -> None:
        sitting.tricks.pass_out(self.deal)


@command
class Misdeal(DealCommand):
    def apply(self, sitting: Sitting) -> None:
        sitting.tricks.misdeal(self.deal)


@command
class Claim(DealCommand):
    player: str | None = None  # "" is nobody, once the score is settled

    def apply(self, sitting: Sitting) -> Outcome:
        if not self.chosen(sitting).tricks:
            raise InputError("no card has been played in this deal, so there is nothing to claim")
        if self.player is None:
            takers = [Action(player, replace(self, player=player)) for player in self.chosen(sitting).terms.playing]
            return choose("Who takes the rest?", [*takers, Action("Nobody: it is settled", replace(self, player=""))])
        sitting.tricks.claim(self.player or None, self.deal)
        return None


@command
class ChooseMoon(GameCommand):
    deal: int
    way: str

    def apply(self, sitting: Sitting) -> None:
        sitting.tricks.choose_moon(self.way, self.deal)


@command
class Vouch(GameCommand):
    """A deal that was not sure has been looked at, and stands."""

    deal: int

    def describe_target(self, sitting: Sitting) -> str:
        return describe_score(sitting.tricks.find_deal(self.deal))

    def apply(self, sitting: Sitting) -> None:
        sitting.tricks.vouch(self.deal)


@command
class Remark(GameCommand):
    deal: int
    text: str | None = None

    def describe_target(self, sitting: Sitting) -> str:
        remark = sitting.tricks.find_deal(self.deal).marks.remark
        return f"The remark is “{remark}”." if remark else "There is no remark."

    def apply(self, sitting: Sitting) -> Outcome:
        if self.text is None:
            deal = sitting.tricks.find_deal(self.deal)
            field = Field("text", "text", "Remark", deal.marks.remark)
            return Form(f"A remark on deal {deal.number}", self, (field,), "Keep it")
        sitting.tricks.remark(self.text, self.deal)
        return None


@command
class RemoveDeal(GameCommand):
    deal: int

    def describe_target(self, sitting: Sitting) -> str:
        return describe_score(sitting.tricks.find_deal(self.deal))

    def apply(self, sitting: Sitting) -> None:
        sitting.tricks.remove_deal(self.deal)


@command
class LookThrough(GameCommand):
    """Opens `State.review` on a deal that was played."""

    deal: int


@command
class Reseat(GameCommand):
    players: tuple[str, ...] | None = None
    scores: Mapping[str, str] | None = None  # of those who join

    def describe_target(self, sitting: Sitting) -> str:
        return f"The players are {listed(sitting.game.players)}, clockwise."

    def apply(self, sitting: Sitting) -> Outcome:
        game = sitting.tricks
        if self.players is None:
            field = Field("players", "players", "Players, clockwise", game.players, choices=tuple(game.totals))
            return Form("Players and seats", self, (field,), "Seat them")
        new = [name for name in self.players if name.strip() and not match(name, game.totals)]
        if new and self.scores is None:
            leavers = dict(zip(self.players, game.players, strict=False))
            worst = (max if game.variant.lowest_wins else min)(game.totals[player] for player in game.players)
            totals = {p: worst if leavers.get(p, p) in self.players else game.totals[leavers[p]] for p in new}
            return Form("What do they join with?", self, figure_fields("scores", new, totals), "Seat them")
        game.reseat(self.players, figures(self.scores or {}, self.players))
        return None


@command
class ChangeRules(GameCommand):
    options: Mapping[str, str] | None = None
    preset: str | None = None

    def describe_target(self, sitting: Sitting) -> str:
        rules = sitting.tricks.rules
        usual, described = type(rules)().options(), rules.described()
        unusual = [f"{described[name].label}: {text}." for name, text in rules.options().items() if text != usual[name]]
        return " ".join(unusual) or "The rules are the usual ones."

    def apply(self, sitting: Sitting) -> Outcome:
        game = sitting.tricks
        now, own = game.rules.options(), home.presets(game.kind)
        if self.preset:
            game.change_rules(named_rules(type(game.rules), self.preset, own))
        elif self.options is not None:
            game.change_rules(game.rules.with_options({k: v for k, v in self.options.items() if v != now.get(k)}))
        else:
            names = [*game.rules.PRESETS, *own_presets(type(game.rules), own)]
            presets = Group("Or take a preset", tuple(Action(p, replace(self, preset=p)) for p in names))
            return Form("Rules from the next deal on", self, rule_fields(game.rules), "Change them", groups=(presets,))
        return None


def rule_fields(rules: HouseRules) -> tuple[Field, ...]:
    now = rules.options()
    return tuple(
        Field(
            "options",
            "choice" if now[name] in about.choices else "text",
            about.label,
            now[name],
            name,
            "",
            about.hint,
            about.choices,
        )
        for name, about in rules.described().items()
    )
