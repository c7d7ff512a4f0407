"""What one turn's papers hand to the next, so that none has to read the whole past."""

from msgspec import Struct

from italianwars.campaign.results import START, Results
from italianwars.core.calendar import Turn
from italianwars.rules.plots.spying import SpyReported
from italianwars.views.honours import Honour
from italianwars.views.player_view import may_read

ITEMISED = 30  # entries on a Prestige Record Sheet; older ones are brought forward by their kind


class PastEntry(Struct, frozen=True):
    when: str
    kind: str
    reason: str
    points: int


class Report(Struct, frozen=True):
    when: str
    text: str


class Past(Struct, frozen=True):
    """All that a power's papers remember. `reports` has the latest on each victim and secret."""

    forward: dict[str, int] = {}
    entries: tuple[PastEntry, ...] = ()
    reports: dict[str, Report] = {}
    honours: tuple[Honour, ...] = ()


class Carried(Struct, frozen=True):
    """`reference` is the hash of what the reference tables said when they were last set."""

    pasts: dict[str, Past] = {}
    reference: str = ""
    has_honours: bool = False  # an earlier release's has none, and is worked out afresh


def carry(carried: Carried, results: Results) -> Carried:
    """The same, a turn later."""
    when = "Start" if results.name == START else str(Turn.from_slug(results.name))
    prestige = [each for each in results.postings() if each.currency == "prestige"]
    spied = [each for each in results.events() if each.kind == SpyReported.__name__]
    pasts, honours = {}, results.honours()
    for power in (score.power for score in results.scores()):
        past = carried.pasts.get(power, Past())
        entries = past.entries + tuple(
            PastEntry(when, each.kind, each.reason, each.change_for(power))
            for each in prestige
            if may_read(each, power) and each.change_for(power)
        )
        forward = dict(past.forward)
        for old in entries[:-ITEMISED]:
            forward[old.kind] = forward.get(old.kind, 0) + old.points
        reports = {
            f"{each.facts['victim']}: {each.facts['seeking']}": Report(when, each.sentence)
            for each in spied
            if power in each.seen_by
        }
        won = tuple(each for each in honours if each.power == power)
        pasts[power] = Past(
            forward, entries[-ITEMISED:], past.reports | reports, past.honours + won
        )
    return Carried(pasts, carried.reference, has_honours=True)
