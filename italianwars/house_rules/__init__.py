"""Optional rules, found by name. Each module or package here offers one, as its `RULE`."""

import pkgutil
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from italianwars.core.rule import HouseRule
from italianwars.core.settings import Settings
from italianwars.errors import InputError, Problem
from italianwars.legacy import restore_old_names

ENTRY_POINTS = "italianwars.house_rules"  # where an installed package offers a rule of its own


@cache
def sources() -> dict[str, str]:
    """Where each rule is, by its name. None is imported until it is wanted."""
    from importlib.metadata import entry_points

    installed = {each.name: each.value for each in entry_points(group=ENTRY_POINTS)}
    modules = (each.name for each in pkgutil.iter_modules(__path__))
    shipped = {module.replace("_", "-"): f"{__name__}.{module}:RULE" for module in modules}
    return dict(sorted((installed | shipped).items()))


@cache
def rule_named(name: str) -> HouseRule:
    place = f"The house rule {name}"
    if name not in sources():
        remedy = f"Install the package that has it, or choose from: {', '.join(sources())}."
        raise InputError(Problem(place, "there is no such rule here.", remedy))
    remedy = "Ask its author to mend it."
    if not sources()[name].startswith(__name__):
        restore_old_names()
    try:
        rule = pkgutil.resolve_name(sources()[name])
    except Exception as fault:  # another's code may fail in any way
        raise InputError(Problem(place, f"it cannot be loaded ({fault!r}).", remedy)) from fault
    if not isinstance(rule, HouseRule) or rule.name != name:
        raise InputError(Problem(place, f"{sources()[name]} is no rule of that name.", remedy))
    return replace(rule, source=sources()[name])


def rules_of(settings: Settings) -> tuple[HouseRule, ...]:
    return tuple(map(rule_named, settings.house_rules))


def in_force(settings: Settings, place: str) -> Settings:
    """The settings with those that the rules fix. Raises InputError for a senseless mixture."""
    rules = rules_of(settings)
    if problems := [Problem(place, *clash) for clash in _clashes(rules, settings)]:
        raise InputError(*problems)
    return replace(settings, **{key: x for rule in rules for key, x in rule.settings.items()})


def _clashes(rules: Iterable[HouseRule], settings: Settings) -> Iterator[tuple[str, str]]:
    earlier: list[HouseRule] = []
    for rule in rules:
        for other in earlier:
            if _excludes(rule, other) or _excludes(other, rule):
                yield f"{other.name} and {rule.name} cannot be played together.", "Choose one."
        for key, fixed in rule.settings.items():
            if getattr(settings, key) not in (fixed, getattr(Settings(), key)):
                yield f"{rule.name} sets {key} for itself.", f"Put {key} back, or drop the rule."
        earlier.append(rule)


def _excludes(rule: HouseRule, other: HouseRule) -> bool:
    differ = (other.settings.get(key, fixed) != fixed for key, fixed in rule.settings.items())
    return rule.alone or other.name in rule.conflicts or any(differ)
