"""The map in a mail's body: all of it, and the reader's own part, which a phone can show."""

import io
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from PIL import Image

from italianwars.campaign.files import from_json, to_json
from italianwars.papers.document import slug
from italianwars.papers.turn_map import TurnMap

_PICTURE, _CLOSE_UPS = "map.jpg", "map.json"  # beside the readers' folders
_PIXELS = 1200
_MARGIN, _LEAST, _MOST = 0.12, 0.38, 0.75  # of the sheet's side

Square = tuple[float, float, float]  # left, top and side, as shares of the sheet's side


class MailMap(Struct, frozen=True):
    jpeg: bytes
    close_up: Square | None = None

    def pictures(self) -> dict[str, bytes]:
        squares = {"close-up": self.close_up, "map": (0, 0, 1)}
        return {name: _cut(self.jpeg, square) for name, square in squares.items() if square}


def mail_map_files(drawn: TurnMap) -> dict[str, bytes]:
    squares = {
        slug(power): _around([(x / drawn.side, y / drawn.side) for x, y in spots])
        for power, spots in drawn.units.items()
    }
    return {_PICTURE: _jpeg(Image.open(io.BytesIO(drawn.png))), _CLOSE_UPS: to_json(squares)}


def mail_map(papers: Mapping[str, bytes], reader: str) -> MailMap | None:
    """None where the papers publish no map."""
    if _PICTURE not in papers:
        return None
    squares = from_json(papers.get(_CLOSE_UPS, b"{}"), dict[str, Square | None], _CLOSE_UPS)
    return MailMap(papers[_PICTURE], squares.get(reader))


def _around(points: list[tuple[float, float]]) -> Square | None:
    """None if they are so far apart that the whole map does as well."""
    spans = [(min(each), max(each)) for each in zip(*points, strict=True)]
    side = max(_LEAST, *(high - low + 2 * _MARGIN for low, high in spans))
    left, top = (min(max((low + high - side) / 2, 0), 1 - side) for low, high in spans)
    return (round(left, 3), round(top, 3), round(side, 3)) if side <= _MOST else None


@lru_cache(4)
def _cut(jpeg: bytes, square: Square) -> bytes:
    picture, (left, top, side) = _decoded(jpeg), square
    edges = (left, top, left + side, top + side)
    x0, y0, x1, y1 = (round(edge * picture.width) for edge in edges)
    part = picture.crop((x0, y0, x1, y1))
    part.thumbnail((_PIXELS, _PIXELS), Image.Resampling.HAMMING)
    return _jpeg(part)


@lru_cache(1)
def _decoded(jpeg: bytes) -> Image.Image:
    return Image.open(io.BytesIO(jpeg)).convert("RGB")


def _jpeg(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.convert("RGB").save(file, "JPEG", quality=78)
    return file.getvalue()
