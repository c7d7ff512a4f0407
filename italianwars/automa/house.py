"""The way in by which a house rule advises a stand-in."""

from italianwars.automa.plan import Plan
from italianwars.core.hooks import hook


@hook
def advise(plan: Plan, style: str) -> None:
    """Add to the plan, or change it, once the style has written its own orders."""
