"""A static site for any free host: the public papers, and each private page encrypted."""

from base64 import urlsafe_b64decode
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from secrets import token_bytes

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from msgspec.structs import replace

from italianwars.bundled import web_script
from italianwars.campaign.files import discard, from_json, to_json, write_all
from italianwars.campaign.folder import Folder
from italianwars.campaign.inbox import CHRONICLE, changing
from italianwars.campaign.notices import open_notices
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.spelling import unknown
from italianwars.errors import InputError, Problem
from italianwars.notation.headings import power_named
from italianwars.notation.lexicon import lexicon
from italianwars.papers.chronicle import chronicle
from italianwars.papers.document import slug
from italianwars.papers.drafts import PUBLIC, page_link
from italianwars.papers.edition import PAGE
from italianwars.papers.templates import template
from italianwars.runner.kept_papers import sealed_papers
from italianwars.runner.post import keep_loose, publications
from italianwars.runner.run import Progress

INDEX = "index.html"
_MARK = ".italianwars-site"  # lists the files that were written, so that no other is touched
_NONCE, _BLOCK = 12, 2**17


def publish(folder: Folder, out: Path, anew: Sequence[str], progress: Progress) -> dict[str, str]:
    """Write the site, with new keys for the powers named. Returns each power's link."""
    written = _written_before(folder, out)
    with changing(folder):
        opened = OpenTurn(folder)
        powers = list(lexicon(opened.game.tables).powers)
        named = [_power(name, powers) for name in anew]
        published = publications(opened, open_notices(opened))
        keep_loose(folder, published[-1])
        keys = folder.make_keys(powers, named)
    campaign, site, titles = opened.config.name, {}, {}
    latest = {name: file for each in published for name, file in each.papers.items()}
    earlier = map(sealed_papers, folder.records()[:-1])
    for name, file in chain.from_iterable(x.items() for x in (*earlier, latest)):
        if name.startswith(f"{PUBLIC}/") and name.endswith(".html"):
            site[name := name.removeprefix(f"{PUBLIC}/")] = file
            titles[name] = _title(name)
    if folder.sealed():
        site[CHRONICLE], titles[CHRONICLE] = chronicle(folder, progress).encode(), "The chronicle"
    pages = {x: page for x in powers if (page := latest.get(f"{slug(x)}/{slug(x)}{PAGE}"))}
    # All of one length, since that a page has grown or shrunk would tell that its power was asked.
    length = -(-max(map(len, pages.values()), default=0) // _BLOCK) * _BLOCK
    for power, page in pages.items():
        site[f"{slug(power)}/{INDEX}"] = _locked(campaign, power, page.ljust(length), keys[power])
    front = template("site.html").render(campaign=campaign, papers=dict(reversed(titles.items())))
    site[INDEX] = front.encode()
    write_all(out, {_MARK: to_json(sorted({*site, *written}))} | site)
    for name in set(written) - set(site):
        discard(out / name)
    config = replace(opened.config, page_keys=keys)
    return {power: page_link(config, power) for power in pages}


def _written_before(folder: Folder, out: Path) -> list[str]:
    place, root = out.resolve(), folder.root.resolve()
    if place == root or place in root.parents or root in place.parents:
        what = "the site must lie apart from the campaign, whose secrets would go up with it."
        raise InputError(Problem(str(out), what, "Name a folder outside the campaign's."))
    if (out / _MARK).is_file():
        names = from_json((out / _MARK).read_bytes(), list[str], _MARK)
        return [name for name in names if place in (place / name).resolve().parents]
    if out.is_file() or (out / INDEX).exists():
        what = "there is something else there, and nothing was overwritten."
        raise InputError(Problem(str(out), what, "Name a new or empty folder."))
    return []


def _power(name: str, powers: list[str]) -> str:
    if power := power_named(name, powers):
        return power
    raise InputError(unknown("--new-key", "power", name, powers))


def _title(file: str) -> str:
    """``Turn Results, Spring 1494``."""
    *kind, year, season = file.removesuffix(".html").split("-")
    return f"{' '.join(kind).title()}, {season.title()} {year}"


def _locked(campaign: str, power: str, page: bytes, key: str) -> bytes:
    nonce = token_bytes(_NONCE)
    sealed = nonce + AESGCM(urlsafe_b64decode(f"{key}=")).encrypt(nonce, page, None)
    locked = template("locked.html")
    script = web_script("unlock.js")
    return locked.render(campaign=campaign, power=power, sealed=sealed, script=script).encode()
