"""All the papers of one run, as files in a folder for each reader."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct

from italianwars.campaign.config import Config, Person
from italianwars.model.events.realm import Eliminated
from italianwars.model.game import Game
from italianwars.model.outcome import Outcome, Waiting
from italianwars.model.returns import Reading, Return
from italianwars.model.sheets import BattleQuestion, BattleSheet
from italianwars.model.state import State
from italianwars.papers import letters
from italianwars.papers.battle_sheet import battle_sheet
from italianwars.papers.carried import Carried, Past
from italianwars.papers.document import slug
from italianwars.papers.drafts import LETTER, PUBLIC, draft
from italianwars.papers.duties import duties
from italianwars.papers.packet import packet
from italianwars.papers.page import page
from italianwars.papers.pdf import pdf
from italianwars.papers.reference import reference
from italianwars.papers.results import is_opening, public_scene, results, results_title
from italianwars.papers.return_template import ReturnTemplate, return_template_for, return_text
from italianwars.papers.workbook import return_workbook
from italianwars.views.knowledge import known_state
from italianwars.views.player_view import PlayerView, view_of
from italianwars.views.scene import Scene

REFERENCE = "reference-tables.pdf"
GM = "gm"


Files = dict[str, bytes]


class Edition(Struct, frozen=True):
    """`carried` includes this outcome. `draw` makes a scene into a PNG."""

    campaign: str
    game: Game
    outcome: Outcome
    carried: Carried
    draw: Callable[[Scene], bytes]

    @property
    def sheets(self) -> list[BattleSheet]:
        return [each.about for each in self.outcome.questions if isinstance(each, BattleQuestion)]

    @property
    def is_public(self) -> bool:
        """A wait is published only if its cause is: that there is any other may be a secret."""
        if not isinstance(self.outcome, Waiting):
            return True
        retreats = any(each.keyword == "retreat" for each in self.outcome.questions)
        return bool(self.sheets) or retreats or self.outcome.wants_second_returns


def papers(edition: Edition, reference_pdf: bytes = b"", enclosed: bool = False) -> Files:
    """Every reader's papers. The reference tables go with the club's mail only if `enclosed`."""
    sheets = {
        sheet: pdf(battle_sheet(edition.campaign, edition.outcome.turn, sheet))
        for sheet in edition.sheets
    }
    files = _in(GM, _sheet_files(sheets))
    if edition.is_public:
        files |= _in(PUBLIC, _public(edition, enclosed))
    if reference_pdf:
        files[f"{PUBLIC}/{REFERENCE}" if enclosed else REFERENCE] = reference_pdf
    state, second = edition.outcome.state, edition.outcome.wants_second_returns
    fallen = [each.power for each in edition.outcome.events if isinstance(each, Eliminated)]
    for power in (*state.powers, *fallen):
        present = {sheet: file for sheet, file in sheets.items() if power in sheet.powers}
        view = view_of(edition.game, edition.outcome, power)
        past = edition.carried.pasts.get(power, Past())
        own = _private(edition.campaign, view, past, list(present), second)
        files |= _in(slug(power), own | _sheet_files(present))
    return files


def reference_hash(campaign: str, game: Game) -> str:
    return sha256(msgspec.json.encode(reference(campaign, game.tables))).hexdigest()


def receipts(
    config: Config, state: State, read: Iterable[tuple[Return, Sequence[Reading]]]
) -> Files:
    """A draft for each Return that a player has sent."""
    return {
        f"receipts/{slug(sent.power)}{'-second' * sent.second}.eml": draft(
            letters.receipt_letter(config.name, state.turn, sent, readings),
            config.gm,
            [config.players.get(sent.power, Person())],
            {},
        )
        for sent, readings in read
        if not sent.stand_in
    }


def reminders(
    config: Config, game: Game, state: State, missing: Iterable[str], *, second: bool = False
) -> Files:
    """A draft for each power that has not sent, with its Return attached afresh."""
    blanks = (
        return_template_for(game, known_state(game, state, x), x, second=second) for x in missing
    )
    return {
        f"reminders/{slug(blank.power)}.eml": draft(
            letters.reminder_letter(config.name, blank),
            config.gm,
            [config.players.get(blank.power, Person())],
            _return_files(blank),
        )
        for blank in blanks
    }


def _public(edition: Edition, with_reference: bool) -> Files:
    view = view_of(edition.game, edition.outcome, None)
    paper, picture = results(edition.campaign, view), edition.draw(public_scene(view))
    stem = f"{slug(results_title(view).removeprefix('The '))}-{view.turn.slug}"
    return {
        LETTER: letters.club_letter(edition.campaign, view, with_reference),
        f"{stem}.pdf": pdf(paper, picture),
        f"{stem}.html": page(paper, picture),
    }


def _private(
    campaign: str, view: PlayerView, past: Past, sheets: list[BattleSheet], second: bool
) -> Files:
    """While a turn waits, only a power with something to do has a packet."""
    power, state = view.reader or "", view.state
    plays_on = second or not (view.waiting or state.over or power not in state.powers)
    blank = return_template_for(view.game, state, power, second=second) if plays_on else None
    if not (to_do := duties(view, blank, sheets)):
        return {}
    when = "opening" if is_opening(view) else view.turn.slug + "-so-far" * view.waiting
    return {
        LETTER: letters.packet_letter(campaign, view, to_do, blank),
        f"{slug(power)}-packet-{when}.pdf": pdf(packet(campaign, view, past, to_do, blank)),
        **(_return_files(blank) if blank else {}),
    }


def _return_files(blank: ReturnTemplate) -> Files:
    return {f"{blank.stem}.txt": return_text(blank), f"{blank.stem}.xlsx": return_workbook(blank)}


def _sheet_files(sheets: dict[BattleSheet, bytes]) -> Files:
    return {f"battle-{slug(sheet.name)}.pdf": file for sheet, file in sheets.items()}


def _in(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}
