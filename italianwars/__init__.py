"""The game master's referee for The Great Italian Wars. Its names load when first used."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from italianwars.legacy import OldPaths

if TYPE_CHECKING:
    from italianwars.api.campaign import Campaign
    from italianwars.errors import InputError
    from italianwars.sandbox import Board, adjudicate

sys.meta_path.append(OldPaths())

__all__ = ["Board", "Campaign", "InputError", "adjudicate"]

_HOMES = {
    "Board": "sandbox",
    "Campaign": "api.campaign",
    "InputError": "errors",
    "adjudicate": "sandbox",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
