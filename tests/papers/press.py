"""Trials whose papers can be made, and ways to read those papers."""

import email
import email.policy
import io
import tomllib

import msgspec
from PIL import Image, PngImagePlugin
from pypdf import PdfReader

from italianwars.bundled import bundled
from italianwars.campaign.config import Config, Person, Player
from italianwars.campaign.results import START, Results
from italianwars.core.outcome import Sealed
from italianwars.papers.carried import Carried, carry
from italianwars.papers.document import slug
from italianwars.papers.edition import Edition, papers
from italianwars.papers.turn_map import draw_turn_map
from tests.kit import Trial, starter_tables

CONFIG = Config(
    name="The Descent",
    gm=Person("The GM", "gm@example.org"),
    players={x: Player(x, f"{slug(x)}@example.org") for x in starter_tables().start},
)
EVERYTHING = {"cards": True, "famine": True, "plague": True}


def sketch(scene):
    """The map with a quick stand-in for its picture, which changes whenever the scene does."""
    about, file = PngImagePlugin.PngInfo(), io.BytesIO()
    about.add_text("scene", msgspec.json.encode(scene, order="deterministic").decode())
    Image.new("RGB", (4, 4), "white").save(file, "PNG", pnginfo=about)
    return draw_turn_map(scene, None, file.getvalue())


class Club(Trial):
    """A trial that keeps what its papers carry forward."""

    def __init__(self, *given, **settings):
        super().__init__(*given, **settings)
        self.carried = self.now = carry(Carried(), Results.of(START, self.game, self.last))

    def run(self, *given, **how):
        outcome = super().run(*given, **how)
        self.now = carry(self.carried, Results.of(outcome.turn.slug, self.game, outcome))
        if isinstance(outcome, Sealed):
            self.carried = self.now
        return outcome

    def edition(self, draw=sketch, name=CONFIG.name):
        return Edition(name, self.game, self.last, self.now, draw)

    def papers(self, **how):
        return papers(self.edition(**how))


def demo():
    """The demonstration's campaign, and each turn's Returns and gm.txt."""
    script = tomllib.loads(bundled("data", "demo", "demo.toml").read_text(encoding="utf-8"))
    club = Club(seed=script["seed"], **EVERYTHING)
    turns = []
    for season in ("spring", "summer", "fall", "winter"):
        sent = bundled("data", "demo", f"1494-{season}").iterdir()
        texts = {file.stem: file.read_text(encoding="utf-8") for file in sent}
        returns = {x: texts[slug(x)] for x in club.state.powers if slug(x) in texts}
        turns.append((returns, texts.get("gm", "")))
    return club, turns


def words(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def mail(eml):
    return email.message_from_bytes(eml, policy=email.policy.default)


def attachments(eml):
    return {x.get_filename(): x.get_payload(decode=True) for x in mail(eml).iter_attachments()}


def body(eml):
    return mail(eml).get_body(("plain",)).get_content()
