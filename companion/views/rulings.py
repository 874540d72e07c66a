"""What each ruling on a revoke would do to the score, in a few words."""

from collections.abc import Mapping
from dataclasses import replace

from companion.commands.plays import ruled_together
from scorekeeper import Deal, Infraction
from scorekeeper.sheet import side_name
from scorekeeper.tricks.records import Ruling
from scorekeeper.tricks.referee import work_out


def _if_ruled(deal: Deal, found: Infraction, verdict: str, claimer: str | None = None) -> Deal:
    """The deal as it would be after this verdict; with a `claimer`, if that player then took the rest."""
    rulings = [Ruling(each.kind, each.plays, verdict, each.basis) for each in ruled_together(deal, found)]
    details = replace(deal.details, rulings=(*deal.details.rulings, *rulings))
    if claimer:
        details = replace(details, claimed=True, claimer=claimer)
    return work_out(replace(deal.record, details=details, kept=None), deal.variant, deal.start)


def _in_words(deal: Deal, points: Mapping[str, int], offender: str) -> str:
    """Such as "Ben 26, others 0", with the offender's side first."""
    own, *others = dict.fromkeys(deal.terms.side_of(player) for player in (offender, *deal.players))
    parts = [f"{side_name(own)} {points[own[0]]}"]
    if len(others) > 1 and len({points[side[0]] for side in others}) == 1:
        parts.append(f"others {points[others[0][0]]}")
    else:
        parts += [f"{side_name(side)} {points[side[0]]}" for side in others]
    return ", ".join(parts)


def _penalty_rule(deal: Deal) -> str:
    rule = deal.rules.sentences().get("revoke", "The penalty applies")
    return str(rule[0].lower() + rule[1:])


def effect(deal: Deal, found: Infraction, verdict: str) -> str:
    """The deal's points after a verdict. Where the rest of the play decides those, it is the rule that applies."""
    offender = found.player or deal.players[0]
    ruled = _if_ruled(deal, found, verdict)
    if ruled.scored:
        return _in_words(deal, ruled.points, offender)
    if verdict != "upheld":
        return "no penalty"
    if not deal.terms.values:
        return _penalty_rule(deal)
    words = _in_words(deal, ruled.points, offender)
    endings = (_if_ruled(deal, found, verdict, claimer) for claimer in deal.terms.playing)
    return words if all(ending.points == ruled.points for ending in endings) else f"{words} so far"
