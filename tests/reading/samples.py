"""Random orders, answers and rulings of every class, and damaged copies of their text."""

from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

from msgspec.structs import fields, replace

from italianwars.core.calendar import Turn
from italianwars.core.gm import RealDice, Reply, Ruling
from italianwars.core.money import MOST_FLORINS
from italianwars.core.orders import Order
from italianwars.core.units import Piece
from italianwars.rules.armies.muster import Pick
from italianwars.rules.battles.battle import BattleResult
from italianwars.rules.battles.losses import Loss
from italianwars.rules.battles.sheet import SendList
from italianwars.rules.movement.retreats import RetreatTo
from italianwars.rules.returns import Absence
from italianwars.rules.rulebook import order_kinds, ruling_kinds

WRITER = "France"
TEXTS = ("Peace until 1497", "it's #1; if not, A Turin - Milan: 5d?", "Città & <b>co</b>", "secret")


def classes(base):
    answers = (BattleResult, Loss, RealDice, Reply, RetreatTo, SendList)
    kinds = {Order: order_kinds(), Ruling: ruling_kinds()}.get(base, answers)
    return sorted(kinds, key=lambda kind: kind.__name__)


class Sampler:
    """Fills a struct's fields by their names and types."""

    def __init__(self, tables, random):
        self.random = random
        self.areas = list(tables.board.areas)
        self.powers = [power for power in tables.start if power != "Autonomous"]
        own = [troop for troop in tables.troop_types.values() if troop.power == WRITER]
        troops = [text for troop in own for text in (troop.id, troop.name)] + list(tables.lots)
        leaders, cardinals = list(tables.leaders), list(tables.cardinals)
        members = ["FR-2.1", "FM-12.10", "PA-1.20", *leaders[:9]]
        innovations = [each.name for each in tables.innovations.values()]
        self.choices = {
            "area to": self.areas,
            "power other country conqueror winner conceded": self.powers,
            "choices": [*self.areas, "garrison", "disband"],
            "troops sent subject": members,
            "troop": troops,
            "leader leaders successor": leaders,
            "lot": [*tables.lots, *leaders],
            "cardinal": cardinals,
            "innovation": innovations,
            "order": [each.name for each in tables.chivalry.values()],
            "target": [*self.powers, *self.areas, *leaders, *cardinals, *innovations],
            "terms words": TEXTS,
            "reason": ["", *TEXTS],
            "on": ["siege", "siege-defence", "military-prodigy"],
            "card cards": list(tables.cards),
            "florins desired top": [0, 1, 50, 100, 150, 1234, 150_000, MOST_FLORINS],
            "amount": [-250, -3, -1, 0, 1, 2, 100],
            "when": ["before", "after", "card 44", "battle Milan/Pavia", "retreat A Turin"],
        }
        self.choices = {
            key: values for keys, values in self.choices.items() for key in keys.split()
        }

    def value(self, name, kind):
        pick, origin, inner = self.random.choice, get_origin(kind), get_args(kind)
        if origin is Literal:
            return pick(inner)
        if origin in (Union, UnionType):
            return self.value(name, pick(inner))
        if origin is tuple:
            return tuple(self.value(name, inner[0]) for _ in range(self.random.randint(1, 3)))
        plain = {
            NoneType: lambda: None,
            bool: lambda: pick((False, True)),
            Piece: lambda: Piece(pick("AFG"), pick(self.areas)),
            Turn: lambda: Turn(self.random.randint(1494, 1600), self.random.randrange(4)),
            Pick: lambda: Pick(pick(self.choices["troop"]), self.random.randint(1, 4)),
        }
        if kind in plain:
            return plain[kind]()
        return pick(self.choices.get(name, range(6)) if kind is int else self.choices[name])

    def make(self, kind, **given):
        """Fields with a default keep it a third of the time."""
        if kind.__name__ == "SetMen":
            given["troop"] = self.random.choice(self.choices["troops"][:3])
        made = kind(
            **given,
            **{
                field.name: self.value(field.name, field.type)
                for field in fields(kind)
                if field.name not in given and (field.required or self.random.random() > 1 / 3)
            },
        )
        return self._coherent(made)

    @staticmethod
    def _coherent(made):
        """Clear the fields that mean nothing without another."""
        name = type(made).__name__
        if name == "SetWorks" and made.florins is None:
            return replace(made, engineer=False, prodigy=False, undisturbed=0)
        if name == "Deal" and made.power is None:
            return replace(made, in_play=False)
        return made

    def battle(self):
        one, other = sorted(self.random.sample(self.areas, 2))
        return self.random.choice((one, f"{one}/{other}", f"{one} approach"))

    def answer(self, kind):
        pick, battle = self.random.choice, self.battle()
        power, other, piece = pick(self.powers), pick(self.powers), self.value("unit", Piece)
        if kind is BattleResult:
            outcome = pick(("wins", "draw", "dice", "strength", "auto", "postponed", None))
            conceded = self.value("conceded", tuple[str, ...]) * (not outcome or pick((0, 1)))
            winner = power if outcome == "wins" else None
            return BattleResult(f"battle {battle}", outcome, winner, conceded, pick((False, True)))
        if kind is Loss:
            subject = pick(self.choices["subject"])
            return self.make(Loss, name=f"loss {battle} {subject}", battle=battle, subject=subject)
        if kind is Reply:
            replies = {
                f"absent {pick((power, 'all'))}{pick(('', ' second'))}": pick(("hold", "automa")),
                f"line {power}{pick(('', ' second'))} 3": pick(("ignore", f"disband {piece}")),
                f"influence {power}{pick(('', f' on {other}'))}": "2",
                f"intercession {power}": "no",
                "card 44": pick((power, "play 31")),
            }
            name, text = pick(list(replies.items()))
            return (Absence if name.startswith("absent") else Reply)(name, text)
        rolls = (
            f"fortify {piece.area}",
            f"income {power}",
            f"battle {battle} {power}",
            f"spy {power} by {other} 1 picks",
            f"strategic {power} again",
            f"bid {pick(self.choices['lot'])}",
            "famine row",
        )
        names = {
            RealDice: f"roll {pick(rolls)}",
            RetreatTo: f"retreat {piece}",
            SendList: f"send {piece}" + pick(("", f" to {battle}")),
        }
        return self.make(kind, name=names[kind])

    def line(self):
        """A printed order or ruling."""
        kind = self.random.choice(classes(self.random.choice((Order, Order, Ruling))))
        return str(self.make(kind))


NOISE = (
    *"\"'“”#:;,.-–→>/?&+()\t\n\r\x00\x0b\xa0\u200b\u0301\ufeff\ud800½²٣İßǅ𝟗",
    *("not ", "if ", " and ", "A ", " F ", " secret", "after ", "1,500", "9" * 30, ".5", "wrote:"),
    *("\nRetreats:\n", "\nMilan, Fall 1494\n", "\nall hold\n", "\nFrom: a@b\n", " Tre", " Car"),
)


def damaged(sampler):
    """A few printed lines, cut, spliced and salted with noise."""
    random = sampler.random
    text = random.choice(("\n", "\n", ", ", "; ")).join(
        sampler.line() for _ in range(random.randint(1, 3))
    )
    for _ in range(random.randint(0, 4)):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 0, 1, 1, 3, 12))
        text = text[:start] + random.choice(("", random.choice(NOISE))) + text[end:]
    return text.lower() if random.random() < 0.2 else text
