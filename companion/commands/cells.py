"""What a tap on one of a game's own cells of the sheet opens."""

from companion.actions import Action, Form, Group
from companion.commands import command
from companion.commands.calls import MakeCalls
from companion.commands.deals import DealCommand
from companion.commands.scores import TypeDeal, typing_label
from companion.open_game import OpenGame


@command
class CorrectCall(DealCommand):
    """The reply has the keys for one call of a deal: all of them, or only those of some `players`."""

    call: str = ""
    players: tuple[str, ...] = ()

    def apply(self, open_game: OpenGame) -> Form:
        deal = self.chosen(open_game)
        call = deal.variant.find_call(self.call)
        groups = []
        for row in call.rows(deal) if call and call.parts(deal) else ():
            if row.player is None or row.player in self.players:
                keys = []
                for offer in row.offers:
                    make = None if offer.barred else MakeCalls(self.deal, offer.chosen, answers=self.answers)
                    keys.append(Action(offer.label, make, checked=offer.stands, hint=offer.barred))
                groups.append(Group(row.label, tuple(keys)))
        others = (
            Action("The dealer and all the calls…", MakeCalls(self.deal, answers=self.answers)),
            Action(typing_label(deal), TypeDeal(self.deal, answers=self.answers)),
        )
        return Form(f"Deal {deal.number}", groups=(*groups, Group("Or", others)))
