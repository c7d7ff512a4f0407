"""A power's own page, made from its view alone: its packet, the map, and orders to click."""

import gzip
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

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
from italianwars.plots.map.arrows import LINES
from italianwars.plots.map.diagram import atlas_for
from italianwars.plots.map.svg import SvgMap
from italianwars.plots.palette import livery
from italianwars.views.forms.order_book import order_book
from italianwars.views.forms.unfolding import Node
from italianwars.views.player_view import PlayerView
from italianwars.views.result_form import result_form
from italianwars.views.scene import Scene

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


class PageMap:
    """The turn's public map, drawn once for all the pages."""

    def __init__(self, scene: Scene, folder: Path | None) -> None:
        self.svg = SvgMap(atlas_for(scene, folder))
        self.layers = self.svg.layers(scene) | {"areas": self.svg.areas()}


class Postmark(Struct, frozen=True):
    """`campaign_id` keeps a browser's drafts apart, and `reply_to` is the GM's address."""

    campaign_id: str = ""
    reply_to: str = ""


def player_page(
    packet: Document,
    view: PlayerView,
    form: ReturnTemplate | None,
    drawn: PageMap | None,
    postmark: Postmark,
    news: Sequence[str],
    battles: Sequence[BattleSheet] = (),
) -> bytes:
    """With no `form` it takes only answers. No map is `drawn` before the moves are public."""
    power = view.reader or ""
    subject = f"{packet.campaign}: {power}, answer for {view.turn}"
    data: Node = {"to": postmark.reply_to, "subject": subject, "heading": [], "file": "answer"}
    if form:
        book = order_book(view.game, view.state, power, _PHASES[form.part])
        which = f"{'second ' * (form.part == 'second')}Return for {form.state.turn}"
        data |= {
            "subject": f"{packet.campaign}: {power}, {which}",
            "heading": [*form.heading, WHOLE_RETURN],
            "file": form.stem,
            "book": book,
            "map": _map_data(book, power, drawn.svg) if drawn else None,
        }
    else:
        data["questions"] = [
            {"name": x.name, "prompt": x.prompt, "choices": x.choices, "open": x.open_ended}
            for x in view.questions
        ]
        data["battles"] = list(map(result_form, battles))
        data["file"] = f"{slug(power)}-answer"
    data["key"] = f"italianwars {postmark.campaign_id} {data['subject']}"
    own = [unit.area for unit in view.state.units(power)]
    return (
        template("player.html")
        .render(
            paper=msgspec.to_builtins(packet),
            realm_from=_realm_from(packet),
            news=news,
            layers=drawn and drawn.layers,
            home=drawn and drawn.svg.view(own),
            form=form,
            reply_to=postmark.reply_to,
            data=gzip.compress(msgspec.json.encode(data, enc_hook=int), 6, mtime=0),
            style=web_file("board.css") + web_file("page.css"),
            script=web_script(*(f"{name}.js" for name in _SCRIPTS)),
        )
        .encode()
    )


def _realm_from(packet: Document) -> int:
    """Where the packet turns from what has happened to what the power has."""
    headings = ((at, x.text) for at, x in enumerate(packet.blocks) if isinstance(x, Heading))
    return next((at for at, text in headings if text not in NEWS_HEADINGS), len(packet.blocks))


def _map_data(book: Node, power: str, svg: SvgMap) -> Node:
    """Where arrows run, how they are inked, and the counters of units yet to be built."""
    units = [unit for unit in book["units"] if unit["area"] in svg.atlas]
    paths = (
        x.get("arrow", ())[1:] for unit in units if unit["kind"] == "F" for x in unit["orders"]
    )
    legs = sorted({leg for path in paths for leg in pairwise(path) if leg[0] != leg[1]})
    return {
        "colour": livery(power).colour,
        "lines": LINES,
        "spots": {area: svg.spot(area) for area in svg.atlas.slots},
        "lanes": {"/".join(leg): svg.lane(*leg) for leg in legs},
        "counters": {
            x["name"]: svg.counter(power, x["kind"], x["area"]) for x in units if "needs" in x
        },
    }
