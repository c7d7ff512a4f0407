"""Settings as a GM types them, after ``--set`` or in campaign.toml."""

import re
from collections.abc import Iterable, Mapping

import msgspec
from msgspec import inspect
from msgspec.structs import asdict

from italianwars import house_rules
from italianwars.campaign.spelling import spelt_as, suggestion, unknown
from italianwars.core.english import listed
from italianwars.core.settings import AS_WRITTEN, MINOR_POWERS, Settings
from italianwars.errors import InputError, Problem
from italianwars.game_data.text import bare_name
from italianwars.notation.headings import power_named

FIXED = ("seasons", "minor_powers", "opening_income", "house_rules")  # once a turn is sealed

MEANINGS = {
    "seasons": "Turns in a year; 3 drops Winter.",
    "battles": "How battles are settled.",
    "cards": "Random Event Cards.",
    "famine": "Famine (§13).",
    "plague": "Plague (§13).",
    "minor_powers": "The minor powers in play; the others' cities hold autonomous garrisons.",
    "opening_income": "Whether income is paid before Spring 1494.",
    "spring_returns": "With 2, builds and bids are published before army lists and orders are due.",
    "public_treasuries": "Whether everyone sees every treasury.",
    "banker_keeps_interest": "Whether the interest on loans goes to Florence.",
    "ends_on_conquest": "End when one power holds all four named countries, or when any falls.",
    "last_year": "The game ends after this year.",
    "house_rules": "Optional rules, which may set other settings for themselves.",
    "support_lists": "Who picks the troops of a support that has no list (§7.3).",
    "least_prices": "Whether a bid must reach the least price in the tables (§4.5.2).",
    "publish_all": "Whether casualties, loans, gifts and losing bids are published (§7.1).",
    "late_cards": "Whether a card can be played while a turn waits (§3.3.0.1.2).",
    "gott_hilf_mir": "Whose excommunications of the year that card negates (§12.4).",
    "banker_may_refuse": "Whether the player of Florence is asked about each loan (§16.1).",
    "paper": "The size of the printed papers.",
    "club_tables": "How many games can be played at once on club night.",
}

_FIELDS = {field.name: field.type for field in msgspec.structs.fields(Settings)}
_SWITCH = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)
RULE_SETS = {"usual": {}, "as-written": AS_WRITTEN}
_NOTHING = ("", "none", "no", "never", "false", "off")


def unusual(settings: Settings) -> dict[str, object]:
    """Those that are not at their defaults."""
    usual = asdict(Settings())
    return {key: value for key, value in asdict(settings).items() if value != usual[key]}


def read_assignments(assignments: Iterable[str], over: Settings | None = None) -> Settings:
    """Settings from ``KEY=VALUE`` texts; a later one replaces an earlier, or one of `over`."""
    given = unusual(over or Settings())
    values = {key: list(x) if isinstance(x, tuple) else x for key, x in given.items()}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            remedy = "Write KEY=VALUE, such as battles=dice."
            raise InputError(Problem("--set", f"'{assignment}' gives no value.", remedy))
        values[key] = value
    return read_settings(values, "--set")


def read_settings(values: Mapping[str, object], place: str) -> Settings:
    """Raises InputError with every unknown key and every value that will not do."""
    read: dict[str, object] = {}
    problems = []
    for typed, value in values.items():
        key = spelt_as(typed, [*_FIELDS, "rules"])
        if key == "rules":  # a setting that is named wins over the set
            if name := spelt_as(str(value), RULE_SETS):
                read = RULE_SETS[name] | read
            else:
                problems.append(unknown(place, "set of rules", str(value), RULE_SETS))
        elif key is None:
            problems.append(unknown(place, "setting", typed, _FIELDS))
        else:
            try:
                read[key] = msgspec.convert(_meant(key, value), _FIELDS[key])
            except ValueError:
                remedy = suggestion(str(value), _options(key)) + f"Write {allowed(key)}."
                problems.append(Problem(place, f"{key} cannot be '{value}'.", remedy))
    if problems:
        raise InputError(*problems)
    settings = msgspec.convert(read, Settings)
    house_rules.in_force(settings, place)
    return settings


def check_unchanged(before: Settings, now: Settings, place: str) -> None:
    problems = []
    for key in FIXED:
        if getattr(before, key) != getattr(now, key):
            remedy = f"Put it back to {msgspec.json.encode(getattr(before, key)).decode()}."
            problems.append(Problem(place, f"{key} cannot change once a turn is sealed.", remedy))
    if problems:
        raise InputError(*problems)


def allowed(key: str) -> str:
    """The values of a setting, in words."""
    if key == "minor_powers":
        return f'any of {", ".join(MINOR_POWERS)}; or "all", or "none"'
    if key == "house_rules":
        return f'a list of any of {", ".join(house_rules.sources())}; or "none"'
    if key == "club_tables":
        return "a number from 1 to 20"
    if key == "last_year":
        return 'a year from 1494, or "none"'
    bare = _FIELDS[key] is bool
    options = [each if bare or each.isdecimal() else f'"{each}"' for each in _options(key)]
    return listed(options, "or") if options else "a value like its default"


def _options(key: str) -> list[str]:
    if key == "house_rules":
        return list(house_rules.sources())
    kind = inspect.type_info(_FIELDS[key])
    if isinstance(kind, inspect.BoolType):
        return ["true", "false"]
    return [str(value) for value in kind.values] if isinstance(kind, inspect.LiteralType) else []


def _meant(key: str, value: object) -> object:
    joined = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    text = joined.strip(" \"'[]").casefold()
    if key == "minor_powers":
        return _minor_powers(text)
    if key == "house_rules":
        return _house_rules(text)
    if _FIELDS[key] is bool:
        return _SWITCH.get(text, text)
    if text in _NOTHING and text not in _options(key):
        return None
    return int(text) if text.isdecimal() else text


def _minor_powers(text: str) -> tuple[str, ...]:
    if text == "all" or _SWITCH.get(text):
        return MINOR_POWERS
    chosen = {power_named(name, MINOR_POWERS) for name in _items(text)}
    if None in chosen:
        raise ValueError(text)
    return tuple(power for power in MINOR_POWERS if power in chosen)


def _house_rules(text: str) -> tuple[str, ...]:
    """In alphabetical order, so that the order of typing changes no game."""
    chosen = {spelt_as(name, house_rules.sources()) for name in _items(text)}
    if None in chosen:
        raise ValueError(text)
    return tuple(sorted(filter(None, chosen)))


def _items(text: str) -> list[str]:
    names = [] if text in _NOTHING else filter(bare_name, re.split(r"[,;|+]", text))
    return [name.strip(" \"'") for name in names]
