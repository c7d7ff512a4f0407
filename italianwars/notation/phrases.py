"""Wordings that several rules share."""

NOBODY = "nobody | none | no one | neutral"
NO_ONE = "(nothing | none | nobody)"

SUM = "<florins:money>"
