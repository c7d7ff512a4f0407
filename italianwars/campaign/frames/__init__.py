"""The campaign's tables as DataFrames, built from what its turns have saved."""

from italianwars.campaign.frames.open_turn import orders, questions, tabletop
from italianwars.campaign.frames.snapshot import Frames

__all__ = ["Frames", "orders", "questions", "tabletop"]
