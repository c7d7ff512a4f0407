"""The reference tables I to VII (§2.0). Made from the tables alone, they can hold no secret."""

from collections.abc import Iterator

from italianwars.core.manifests import Innovation, Leader, Lot, Province
from italianwars.core.money import money
from italianwars.core.tables import Tables
from italianwars.papers.document import Aside, Band, Block, Cell, Document, Heading, Row, table
from italianwars.papers.forces import TROOP_TYPES, men, troop_type_row


def reference(campaign: str, tables: Tables) -> Document:
    manifests = (_cards, _armies, _innovations, _leaders, _cardinals, _mercenaries)
    parts = (*manifests, _provinces) if tables.troop_types else (_provinces,)
    note = Aside(
        "These are the campaign's tables, with owners as in 1494. What has changed in play since "
        "is in the latest Turn Results, under “The powers” and “The state of Italy”."
    )
    return Document(
        campaign=campaign,
        title="Reference Tables",
        subtitle="I to VII",
        readers="For all players",
        blocks=[note, *(block for part in parts for block in part(tables))],
        contents=True,
    )


def _cards(tables: Tables) -> Iterator[Block]:
    yield Heading("I. Random Event Card Manifest", "§3.3.0.1")
    yield Aside("A card whose number is on blue stays in play once it is played.")
    rows: list[Row] = [
        [
            Cell(str(card.id), "lasting" if card.lasting else "strong"),
            Cell(f"{card.title}\n{card.text}", "noted"),
            card.rules,
        ]
        for card in tables.cards.values()
    ]
    yield from table("ID 5, Card 47, Rules 48", rows)


def _armies(tables: Tables) -> Iterator[Block]:
    yield Heading("II. Army Compositions", "§7.2", new_page=True)
    yield Aside(
        "At least half of an army's points come from its core list. “×2” is the number in the "
        "standard army, and “Most” the limit for one army."
    )
    rows: list[Row] = []
    for power in dict.fromkeys(each.power for each in tables.troop_types.values()):
        allowance = f"up to {tables.allowances.get(power, 0)} points of an army may be hired"
        rows.append(Band(power, allowance, power))
        rows += (troop_type_row(x) for x in tables.troop_types.values() if x.power == power)
    yield from table(TROOP_TYPES, rows)


def _innovations(tables: Tables) -> Iterator[Block]:
    yield Heading("III. Military Innovations", "§18.2")
    yield Aside("A power gains the earliest that it lacks, and may pick where dates are equal.")
    rows: list[Row] = [
        [str(x.date), Cell(f"{x.name}\n{x.text}", "noted"), _new_troop(x), ", ".join(x.known_to)]
        for x in sorted(tables.innovations.values(), key=lambda x: x.date)
    ]
    yield from table("Date 6, Innovation 42, Troops that it allows 34, Known in 1494 18", rows)


def _new_troop(each: Innovation) -> str | Cell:
    if not each.arm:
        return ""
    size = men(each.men, each.arm) + " men" * (each.arm != "artillery")
    facts = f"{each.arm}; {each.stands} stands, {size}, {each.points} points; most {each.most}"
    return Cell(f"{each.troop or each.name}\n{facts}", "noted")


def _leaders(tables: Tables) -> Iterator[Block]:
    yield Heading("IV. Leaders Directory", "§4.5.2.1", new_page=True)
    yield Aside(
        "Rank A may lead an army, C a garrison, M one element and N nothing. Rulers succeed by "
        "seniority. A leader with a price may be hired by anyone; one on yellow is inactive."
    )
    rows: list[Row] = []
    for power in dict.fromkeys(each.power for each in tables.leaders.values()):
        rows.append(Band(power or "Of no power", power=power))
        rows += (_leader(each) for each in tables.leaders.values() if each.power == power)
    heads = "ID 6, Leader 27, Rank 6, Capability 11, Seniority 9>, Diplomacy 10>, Price 8>, Note 32"
    yield from table(heads, rows)


def _leader(each: Leader) -> Row:
    return [
        Cell(each.id, "typed"),
        Cell(each.name, "inactive") if each.inactive else each.name,
        each.command,
        each.capability,
        *(str(x) if each.seniority else "" for x in (each.seniority, each.diplomacy)),
        money(each.least_price) if each.mercenary else "",
        Cell(each.note, "faint"),
    ]


def _cardinals(tables: Tables) -> Iterator[Block]:
    yield Heading("V. Directory of Cardinals", "a point of prestige each", new_page=True)
    rows: list[Row] = [
        [Cell(x.id, "typed"), x.name, _owner(x.power), Cell(x.note, "faint")]
        for x in tables.cardinals.values()
    ]
    yield from table("ID 6, Cardinal 32, Owner in 1494 21, Note 41", rows)
    yield Heading("Orders of chivalry", "§19.1")
    named = {key: each.name for key, each in tables.chivalry.items()}
    orders: list[Row] = [
        [x.name, _owner(x.power), ", ".join(x.members), ", ".join(named[k] for k in x.requires)]
        for x in tables.chivalry.values()
    ]
    yield from table("Order 20, In the gift of 20, Members in 1494 38, Needs first 22", orders)


def _mercenaries(tables: Tables) -> Iterator[Block]:
    yield Heading("VI. Mercenary Manifest", "§4.5.2.2", new_page=True)
    yield Aside("Each is hired for one year, by blind bids in Spring, for no less than its price.")
    heads = "ID 6, Company 32, Arm 15, Stands 7>, Men 8>, Points 7>, Price 8>, Skills 26"
    yield from table(heads, [_lot(each) for each in tables.lots.values()])


def _lot(lot: Lot) -> Row:
    size = [str(lot.stands), men(lot.men, lot.arm), str(lot.points)] if lot.points else [""] * 3
    skills = Cell(", ".join(lot.skills), "faint")
    return [Cell(lot.id, "typed"), lot.name, lot.arm, *size, money(lot.least_price), skills]


def _provinces(tables: Tables) -> Iterator[Block]:
    yield Heading("VII. Province Summary", "§3.2", new_page=True)
    yield Aside("A province scores 1 victory point, and its city its worth.")
    board = tables.board
    homes = {area: power for power, start in tables.start.items() for area in start.home}
    rows: list[Row] = []
    for name, area in sorted(board.areas.items(), key=lambda item: not item[1].is_province):
        about = tables.provinces.get(name, Province(name, terrain="sea" * area.is_sea))
        facts = "; ".join(filter(None, (about.region, about.terrain, about.note)))
        city = [f"worth {area.city}"] * bool(area.city) + ["walls"] * area.fortified
        town = Cell(f"{about.town}\n{', '.join(city + ['port'] * area.port)}", "noted")
        ways = (", ".join(board.reach[kind][name]) for kind in "AF")
        place = Cell(f"{name}\n{facts}", "noted")
        rows.append([place, town, _owner(homes.get(name, "")), *(Cell(x, "faint") for x in ways)])
    yield from table("Area 22, Town 17, Home of 21, Armies go to 24, Fleets go to 24", rows)


def _owner(power: str) -> str | Cell:
    return Cell(power, "power") if power else ""
