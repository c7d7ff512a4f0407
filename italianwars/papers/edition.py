"""All the papers of one run, as files in a folder for each reader."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256

import msgspec
from msgspec import Struct

from italianwars.campaign.notices import NO_NOTICES, Notices
from italianwars.core.calendar import Turn
from italianwars.core.game import Game
from italianwars.core.outcome import Outcome, Waiting
from italianwars.core.returns import Reading, Return
from italianwars.core.sheets import BattleSheet
from italianwars.core.state import State
from italianwars.papers import letters
from italianwars.papers.battle_sheet import battle_sheet
from italianwars.papers.carried import Carried, Past
from italianwars.papers.document import Document, slug
from italianwars.papers.drafts import PUBLIC, Envelope
from italianwars.papers.duties import duties
from italianwars.papers.mail_maps import mail_map_files
from italianwars.papers.packet import packet
from italianwars.papers.pdf import pdf
from italianwars.papers.player_page import Postmark, player_page
from italianwars.papers.programme import MOST_SEQUELS, Evening, programme, public_programme
from italianwars.papers.reference import reference
from italianwars.papers.results import is_opening, news, public_scene, results, results_title
from italianwars.papers.return_template import ReturnTemplate, return_template_for, return_text
from italianwars.papers.templates import page
from italianwars.papers.turn_map import TurnMap
from italianwars.papers.workbook import return_workbook
from italianwars.rules.battles.battle import BattleQuestion
from italianwars.rules.elimination import Eliminated
from italianwars.rules.movement.retreats import RetreatQuestion
from italianwars.views.knowledge import known_state
from italianwars.views.player_view import PlayerView, view_of
from italianwars.views.scene import Scene

REFERENCE = "reference-tables.pdf"
GM = "gm"
PAGE = "-page.html"  # after a power's name


_PRESS = ThreadPoolExecutor(1)  # Typst sets one paper while Python writes the next
Files = dict[str, bytes]
Paper = bytes | Future[bytes]
Papers = dict[str, Paper]
Pages = dict[str, Callable[[TurnMap | None], bytes]]


class Edition(Struct, frozen=True):
    """`carried` includes this outcome."""

    campaign: str
    game: Game
    outcome: Outcome
    carried: Carried
    draw: Callable[[Scene], TurnMap]
    notices: Notices = NO_NOTICES
    postmark: Postmark = Postmark()
    players: dict[str, str] = {}  # their names, by power

    def printed(self, paper: Document, map_png: bytes = b"") -> Future[bytes]:
        return _PRESS.submit(pdf, paper, map_png, self.game.settings.paper)

    @property
    def evening(self) -> Evening:
        return Evening(
            self.campaign, self.game, self.outcome.turn, self.players, self.outcome.ready_battles
        )

    @property
    def is_public(self) -> bool:
        """A wait is published only if its cause is: that there is any other may be a secret."""
        if not isinstance(self.outcome, Waiting):
            return True
        fights = (isinstance(x, BattleQuestion | RetreatQuestion) for x in self.outcome.questions)
        return any(fights) or self.outcome.wants_second_returns


def papers(edition: Edition, reference_pdf: Paper = b"", enclosed: bool = False) -> Files:
    """Every reader's papers. The reference tables go with the club's mail only if `enclosed`."""
    evening = edition.evening
    sheets = {x.sheet: edition.printed(battle_sheet(evening, x)) for x in evening.called}
    files = _in(GM, _sheet_files(sheets) | _for_the_gm(edition))
    pages: Pages = {}
    if reference_pdf:
        files[f"{PUBLIC}/{REFERENCE}" if enclosed else REFERENCE] = reference_pdf
    fallen = [each.power for each in edition.outcome.events if isinstance(each, Eliminated)]
    for power in (*edition.outcome.state.powers, *fallen):
        present = {sheet: file for sheet, file in sheets.items() if power in sheet.powers}
        own = _private(edition, power, list(present), pages)
        files |= _in(slug(power), own | _sheet_files(present))
    public = view_of(edition.game, edition.outcome, None)
    drawn = edition.draw(public_scene(public)) if edition.is_public else None  # last: it may wait
    files |= _public(edition, public, drawn, enclosed) if drawn else {}
    files |= {name: finished(drawn) for name, finished in pages.items()}
    return {name: x.result() if isinstance(x, Future) else x for name, x in files.items()}


def reference_hash(campaign: str, game: Game) -> str:
    size = game.settings.paper.removeprefix("letter")
    return sha256(msgspec.json.encode(reference(campaign, game.tables)) + size.encode()).hexdigest()


def receipt_mail(
    campaign: str,
    turn: Turn,
    sent: Return,
    readings: Sequence[Reading],
    dropped: Iterable[str] = (),
) -> Envelope:
    letter = letters.receipt_letter(campaign, turn, sent, readings, dropped)
    reader = slug(sent.power)
    return Envelope(f"receipts/{reader}{'-second' * sent.second}", reader, letter)


def reminder_mail(campaign: str, game: Game, state: State, power: str, *, second: bool) -> Envelope:
    """With the power's Return attached afresh."""
    template = return_template_for(game, known_state(game, state, power), power, second=second)
    letter = letters.reminder_letter(campaign, template)
    return Envelope(f"reminders/{slug(power)}", slug(power), letter, _return_files(template))


def _public(edition: Edition, view: PlayerView, drawn: TurnMap, with_reference: bool) -> Papers:
    paper, picture = results(edition.campaign, view, public_programme(edition.evening)), drawn.png
    stem = f"{slug(results_title(view).removeprefix('The '))}-{view.turn.slug}"
    files: Papers = {f"{stem}.pdf": edition.printed(paper, picture)}
    files[f"{stem}.html"] = page(paper, picture)
    letter = letters.club_letter(edition.campaign, view, with_reference)
    return {**_in(PUBLIC, {**letter.files(), **files}), **mail_map_files(drawn)}


def _private(edition: Edition, power: str, sheets: list[BattleSheet], pages: Pages) -> Papers:
    """While a turn waits, only a power with something to do has any. Its page joins `pages`."""
    view = view_of(edition.game, edition.outcome, power)
    second = edition.outcome.wants_second_returns
    state, past = view.state, edition.carried.pasts.get(power, Past())
    plays_on = second or not (view.waiting or state.over or power not in state.powers)
    template = return_template_for(view.game, state, power, second=second) if plays_on else None
    if not (to_do := duties(view, template, sheets)):
        return {}
    when = "opening" if is_opening(view) else view.turn.slug + "-so-far" * view.waiting
    paper = packet(edition.campaign, view, past, to_do, template, edition.notices.still_ahead())
    headlines = news(view) if edition.is_public else ()
    pages[f"{slug(power)}/{slug(power)}{PAGE}"] = player_page(
        paper, view, template, edition.postmark, headlines, sheets
    )
    return {
        **letters.packet_letter(edition.campaign, view, to_do, template).files(),
        f"{slug(power)}-packet-{when}.pdf": edition.printed(paper),
        **(_return_files(template) if template else {}),
    }


def _return_files(template: ReturnTemplate) -> Files:
    return {
        f"{template.stem}.txt": return_text(template),
        f"{template.stem}.xlsx": return_workbook(template),
    }


def _for_the_gm(edition: Edition) -> Papers:
    """The programme, and the sheets of the battles that may follow."""
    evening = edition.evening
    sequels = {
        f"only-if-{number}-battle-{slug(each.sheet.name)}.pdf": battle_sheet(evening, each)
        for number, each in enumerate(evening.sequels[:MOST_SEQUELS], 1)
    }
    papers = {"programme.pdf": programme(evening), **sequels} if evening.called else {}
    return {name: edition.printed(paper) for name, paper in papers.items()}


def _sheet_files(sheets: Mapping[BattleSheet, Paper]) -> Papers:
    return {f"battle-{slug(sheet.name)}.pdf": file for sheet, file in sheets.items()}


def _in(folder: str, files: Mapping[str, Paper]) -> Papers:
    return {f"{folder}/{name}": content for name, content in files.items()}
