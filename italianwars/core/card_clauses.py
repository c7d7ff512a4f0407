"""The card vocabulary: what a card is played on, and what it needs."""

from enum import Enum, StrEnum
from functools import cached_property
from typing import Self

from msgspec import Struct

from italianwars.core.card_phrases import Slots, read_phrase


class Target(StrEnum):
    """What follows ``on`` when the card is played."""

    NONE = ""
    POWER = "power"
    PROVINCE = "province"
    OWN_PROVINCE = "own province"
    RIVAL_PROVINCE = "rival province"
    LEADER = "inactive leader"
    FREE_CARDINAL = "free cardinal"
    RIVAL_CARDINAL = "rival cardinal"
    INNOVATION = "military innovation"

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(read_phrase(text, filter(None, cls), "a target")[0] if text.strip() else "")

    @property
    def text(self) -> str:
        return _TARGET_TEXT[self]


_TARGET_TEXT = {
    Target.NONE: "nothing",
    Target.POWER: "another power",
    Target.PROVINCE: "a province",
    Target.OWN_PROVINCE: "one of the player's provinces",
    Target.RIVAL_PROVINCE: "another power's province",
    Target.LEADER: "one of the player's inactive leaders",
    Target.FREE_CARDINAL: "a cardinal whom nobody owns",
    Target.RIVAL_CARDINAL: "another power's cardinal",
    Target.INNOVATION: "one of the earliest military innovations that the player lacks",
}
PROVINCES = (Target.PROVINCE, Target.OWN_PROVINCE, Target.RIVAL_PROVINCE)
CARDINALS = (Target.FREE_CARDINAL, Target.RIVAL_CARDINAL)
WITH_A_POWER = (Target.POWER, Target.RIVAL_PROVINCE, Target.RIVAL_CARDINAL)


class Need(Enum):
    """A requirement's phrase, and its denial. Those with {who} are about a power."""

    SEASON = "it is {season}", "it is not {season}"
    PORT = "target is a port", "target is not a port"
    EMPTY = "target is empty", "target is not empty"
    NEAR = "target is near the player", "target is not near the player"
    CONQUERED = "target is a conquered province", "target is not a conquered province"
    BESIEGED = "target is under siege", "target is not under siege"
    HOME_OF = "target is a home province of {names}", "target is not a home province of {names}"
    BANNED = "{who} is excommunicated", "{who} is not excommunicated"
    PRODIGY = "{who} has a prodigy of {field}", "{who} has no prodigy of {field}"
    ONE = "{who} has any {counted}", "{who} has no {counted}"
    PRESTIGE = "{who} has at least {number} prestige", "{who} has less than {number} prestige"
    SIZE = "{who} has at least {number} provinces", "{who} has fewer than {number} provinces"
    AWARDS = "{who} awards an order of chivalry", "{who} awards no order of chivalry"
    CONTROLS = "{who} controls {names}", "{who} does not control {names}"
    IS = "{who} is {names}", "{who} is not {names}"


_NEEDS = {need.value[denied]: (need, denied) for need in Need for denied in (True, False)}


class Requirement(Struct, frozen=True, dict=True):
    """Something that must be so, or with `denied` not so, for the card to be played."""

    need: Need
    denied: bool
    slots: Slots

    @classmethod
    def parse(cls, text: str) -> Self:
        phrase, slots = read_phrase(text, _NEEDS, "a requirement")
        return cls(*_NEEDS[phrase], slots)

    @cached_property
    def of_a_province(self) -> bool:
        return self.need.value[0].startswith("target")

    @cached_property
    def text(self) -> str:
        return ("" if self.need is Need.SEASON else "the ") + str(self)

    def __str__(self) -> str:
        return self.slots.fill(self.need.value[self.denied])
