"""campaign.toml as a form: the name, the players and the settings."""

from collections.abc import Iterable

from ipywidgets import DOMWidget, Dropdown
from msgspec import inspect
from msgspec.structs import asdict, fields, replace

from italianwars import house_rules
from italianwars.campaign.addresses import address_fault
from italianwars.campaign.config import (
    ADDRESS_REMEDY,
    STYLES,
    Config,
    GameMaster,
    Person,
    Player,
    check_site,
    read_time_zone,
)
from italianwars.campaign.settings import FIXED, MEANINGS, read_settings
from italianwars.core.settings import MINOR_POWERS, Settings
from italianwars.errors import InputError, Problem
from italianwars.widgets.common import badge, box, column, row, styled, text, tick
from italianwars.widgets.desk.frame import heading

_PLAYED_BY = {"a player": ""} | {f"the {style}": style for style in STYLES}


class PersonRow:
    def __init__(self, who: str, label: str, person: Person) -> None:
        self._who = who
        self.name = styled(box(person.name, placeholder="Name"), "grow")
        self.email = styled(box(person.email, placeholder="E-mail address"), "grow")
        self.widget = row(text(label, "who"), self.name, self.email, classes="person")

    def read(self) -> tuple[str, str]:
        email = " ".join(self.email.value.split())
        if fault := address_fault(email):
            raise InputError(Problem(self._who, fault, ADDRESS_REMEDY))
        return " ".join(self.name.value.split()), email


class ConfigForm:
    """Once the campaign has `started`, with a turn sealed, some settings are fixed."""

    def __init__(self, config: Config, powers: Iterable[str], *, started: bool) -> None:
        self._config = config
        self.name = styled(box(config.name, placeholder="The campaign's name"), "grow")
        zone = box(config.time_zone, placeholder="Time zone, such as Europe/Rome")
        self.time_zone = styled(zone, "grow")
        self.gm = PersonRow("Game master", "You, the GM", config.gm)
        self.site = styled(
            box(config.site, "Where you publish the pages, if you do: https://…"), "grow"
        )
        self.players: dict[str, tuple[PersonRow, Dropdown]] = {}
        for power in powers:
            player = config.players.get(power, Player())
            person = PersonRow(power, badge(power), player)
            played_by = styled(Dropdown(options=_PLAYED_BY, value=player.automa or ""), "fate")
            person.widget.children += (played_by,)
            self.players[power] = person, played_by
        minors, rules = config.settings.minor_powers, config.settings.house_rules
        self.minors = {x: tick(x, x in minors, disabled=started) for x in MINOR_POWERS}
        self.rules = {x: tick(x, x in rules, disabled=started) for x in house_rules.sources()}
        values = asdict(config.settings)
        self.settings = {
            field.name: _control(field.type, values[field.name], started and field.name in FIXED)
            for field in fields(Settings)
            if field.name not in ("minor_powers", "house_rules")
        }
        self.widget = row(self._people(), self._settings(), classes="top")

    def config(self) -> Config:
        values = {key: control.value for key, control in self.settings.items()}
        values["minor_powers"] = [power for power, box in self.minors.items() if box.value]
        values["house_rules"] = [name for name, box in self.rules.items() if box.value]
        players = {
            power: Player(*person.read(), played_by.value or None)
            for power, (person, played_by) in self.players.items()
        }
        if site := self.site.value.strip():
            check_site(site, "Site")
        return replace(
            self._config,
            time_zone=read_time_zone(self.time_zone.value.strip(), "Time zone"),
            name=" ".join(self.name.value.split()) or Config().name,
            settings=read_settings(values, "Settings"),
            gm=GameMaster(*self.gm.read(), site),
            players=self._config.players | players,
        )

    def _people(self) -> DOMWidget:
        name = row(text("Campaign", "who"), self.name, self.time_zone)
        rows = (person.widget for person, _ in self.players.values())
        site = row(text("Site", "who"), self.site)
        return column(
            heading("Players"), name, self.gm.widget, *rows, site, classes="card grow tight"
        )

    def _settings(self) -> DOMWidget:
        minors = row(text("Minor powers", "who"), *self.minors.values())
        rules = row(text("House rules", "who"), row(*self.rules.values(), classes="grow"))
        rows = (
            row(
                text(key.replace("_", " ").capitalize(), "setting"),
                control,
                text(MEANINGS.get(key, ""), "small grow"),
            )
            for key, control in self.settings.items()
        )
        fixed = "the first turn fixes powers, house rules, seasons and opening income"
        return column(heading("Settings", fixed), minors, rules, *rows, classes="card grow tight")


def _control(kind: object, value: object, fixed: bool) -> DOMWidget:
    info = inspect.type_info(kind)
    if isinstance(info, inspect.BoolType):
        control = Dropdown(options={"yes": True, "no": False}, value=value)
    elif isinstance(info, inspect.LiteralType):
        control = Dropdown(options=info.values, value=value)
    else:
        control = box("" if value is None else str(value), placeholder="none")
    control.disabled = fixed
    return styled(control, "value")
