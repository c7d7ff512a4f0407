"""A power's own page, made from its view alone: its packet, the map, and orders to click."""

import gzip
from collections.abc import Callable, Sequence
from itertools import pairwise

import msgspec
from msgspec import Struct

from italianwars.bundled import web_file, web_script
from italianwars.campaign.received.texts import WHOLE_RETURN
from italianwars.core.orders import Phase
from italianwars.core.sheets import BattleSheet
from italianwars.papers.document import Document, Heading, slug
from italianwars.papers.packet import NEWS_HEADINGS
from italianwars.papers.return_template import ReturnTemplate
from italianwars.papers.templates import template
from italianwars.papers.turn_map import TurnMap
from italianwars.plots.palette import livery
from italianwars.views.forms.order_book import order_book
from italianwars.views.forms.unfolding import Node
from italianwars.views.player_view import PlayerView
from italianwars.views.result_form import result_form

_SCRIPTS = (
    "board",
    "dom",
    "draft",
    "arrows",
    "units",
    "forms",
    "report",
    "answers",
    "handover",
    "page",
)
_PHASES = {"whole": list(Phase), "first": [Phase.FUNDING], "second": [Phase.ACTION]}


class Postmark(Struct, frozen=True):
    """`campaign_id` keeps a browser's drafts apart, and `reply_to` is the GM's address."""

    campaign_id: str = ""
    reply_to: str = ""


def player_page(
    packet: Document,
    view: PlayerView,
    form: ReturnTemplate | None,
    postmark: Postmark,
    news: Sequence[str],
    battles: Sequence[BattleSheet],
) -> Callable[[TurnMap | None], bytes]:
    """The page, but for its map, of which there is none before the moves are public.

    With no `form` it takes only answers.
    """
    power = view.reader or ""
    subject = f"{packet.campaign}: {power}, answer for {view.turn}"
    data: Node = {"to": postmark.reply_to, "subject": subject, "heading": [], "file": "answer"}
    if form:
        book = order_book(view.game, view.state, power, _PHASES[form.part])
        data |= {
            "subject": f"{packet.campaign}: {power}, {form.title}",
            "heading": [*form.heading, WHOLE_RETURN],
            "file": form.stem,
            "book": book,
        }
    else:
        data["questions"] = [
            {"name": x.name, "prompt": x.prompt, "choices": x.choices, "open": x.open_ended}
            for x in view.questions
        ]
        data["battles"] = list(map(result_form, battles))
        data["file"] = f"{slug(power)}-answer"
    data["key"] = f"italianwars {postmark.campaign_id} {data['subject']}"

    def with_map(drawn: TurnMap | None) -> bytes:
        placed = {"map": drawn and _map_data(data["book"], power, drawn)} if form else {}
        page = template("player.html").render(
            paper=msgspec.to_builtins(packet),
            realm_from=_realm_from(packet),
            news=news,
            layers=drawn and drawn.layers,
            home=drawn and drawn.views.get(power, drawn.views[""]),
            form=form,
            reply_to=postmark.reply_to,
            data=gzip.compress(msgspec.json.encode(data | placed, enc_hook=int), 6, mtime=0),
            style=web_file("board.css") + web_file("page.css"),
            script=web_script(*(f"{name}.js" for name in _SCRIPTS)),
        )
        return page.encode()

    return with_map


def _realm_from(packet: Document) -> int:
    """Where the packet turns from what has happened to what the power has."""
    headings = ((at, x.text) for at, x in enumerate(packet.blocks) if isinstance(x, Heading))
    return next((at for at, text in headings if text not in NEWS_HEADINGS), len(packet.blocks))


def _map_data(book: Node, power: str, drawn: TurnMap) -> Node:
    """Where arrows run, how they are inked, and the counters of units yet to be built."""
    units = [unit for unit in book["units"] if unit["area"] in drawn.spots["field"]]
    paths = (
        x.get("arrow", ())[1:] for unit in units if unit["kind"] == "F" for x in unit["orders"]
    )
    legs = sorted({leg for path in paths for leg in pairwise(path) if leg[0] != leg[1]})
    return {
        "colour": livery(power).colour,
        "lines": drawn.lines,
        "spots": drawn.spots["field"],
        "cities": drawn.spots["garrison"],
        "lanes": {"/".join(leg): drawn.lane(*leg) for leg in legs},
        "counters": drawn.counters.get(power, {}),
    }
