"""The GM's additions to his tables: what headings mean, cards' tags, and the club's files."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath

from msgspec import Struct, structs

from italianwars.campaign import files
from italianwars.campaign.backup import BACKUPS
from italianwars.campaign.folder import Folder
from italianwars.core.outcome import Sealed
from italianwars.core.tables import Tables
from italianwars.errors import InputError, Problem
from italianwars.game_data import limits
from italianwars.game_data.checks import card_faults
from italianwars.game_data.club.prose_cards import CardTag, read_tags, tagged
from italianwars.game_data.folder import SEPARATED, TAGS_FILE, WORKBOOKS, is_stray
from italianwars.game_data.meanings import MEANINGS_FILE, GivenMeaning, Meanings
from italianwars.game_data.text import bare_name
from italianwars.game_data.workbooks import read_workbook
from italianwars.rules.cards.ruled import CardTagged


def remember(data: Path, meaning: GivenMeaning) -> None:
    """With no `means`, the heading is forgotten."""
    key = meaning.table, bare_name(meaning.heading)
    kept = [x for x in Meanings(data).rows if (x.table, bare_name(x.heading)) != key]
    _write(data / MEANINGS_FILE, GivenMeaning, [*kept, *[meaning] * bool(meaning.means)])


def tag_card(data: Path, tables: Tables, tag: CardTag) -> None:
    """Refuses clauses that cannot be read or do not fit. With none, the tag is taken off."""
    card, faults = tagged(tables.cards[tag.id], tag)
    faults = faults or list(card_faults(card, tables))
    if faults:
        raise InputError(*(Problem(f"Card {tag.id}, {field}", *rest) for field, *rest in faults))
    _keep(data, [tag])


def keep_answers(data: Path, outcome: Sealed) -> None:
    """Tag the cards whose effects the GM gave in a turn now sealed, and wished to keep."""
    given = (x for x in outcome.events if isinstance(x, CardTagged) and x.kept)
    if tags := [CardTag(x.card.id, x.target, effects=" | ".join(x.effects)) for x in given]:
        _keep(data, tags)


def _keep(data: Path, new: Iterable[CardTag]) -> None:
    problems: list[Problem] = []
    tags = {tag.id: tag for tag in (*read_tags(data, problems), *new)}
    if problems:
        raise limits.refusal(problems)
    _write(data / TAGS_FILE, CardTag, [tags[n] for n in sorted(tags) if tags[n] != CardTag(n)])


def _write(path: Path, kind: type[Struct], rows: Sequence[Struct]) -> None:
    plain = ([str(x).removeprefix("'") for x in structs.astuple(row)] for row in rows)
    files.write_whole(path, files.to_csv([kind.__struct_fields__, *plain]).encode("utf-8-sig"))


def add_table_file(folder: Folder, name: str, content: bytes) -> str:
    """Put a file among the tables, and say what became of it. One that it replaces is kept."""
    path = folder.data / PureWindowsPath(name).name
    if path.suffix.lower() not in (*WORKBOOKS, *SEPARATED) or is_stray(path.name):
        what = "tables are read from .xlsx and CSV files."
        raise InputError(Problem(name, what, "Save it as one."))
    if path.suffix.lower() in WORKBOOKS:
        read_workbook(content, path.name)
    said = set_aside_table(folder, path.name) if path.exists() else ""
    files.write_whole(path, content)
    return f"{path.name} is among the tables. {said}".strip()


def set_aside_table(folder: Folder, name: str) -> str:
    kept = files.first_free(lambda n: folder.root / BACKUPS / f"tables {n}" / name)
    files.move(folder.data / name, kept)
    return f"The earlier {name} is kept as {folder.name_of(kept)}."
