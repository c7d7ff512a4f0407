"""The one way in which a house rule changes the game's own workings.

A function marked `hook` can be wrapped, by `around` or `adding`. The wrapping holds only in a game
that has the rule switched on.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct

P = ParamSpec("P")
T = TypeVar("T")

Usual = Callable[..., T]  # the function that a wrapper is given

HOOKS: set[object] = set()


def hook(usual: Callable[P, T]) -> Callable[P, T]:
    """Open a function to house rules. Its first argument is the Game, or has it as `.game`."""

    @wraps(usual)
    def hooked(*args: P.args, **named: P.kwargs) -> T:
        game: Any = getattr(args[0], "game", args[0])
        if not game.rules:
            return usual(*args, **named)
        call = usual
        for rule in game.rules:
            for adjustment in rule.adjustments:
                if adjustment.hook is hooked:
                    call = partial(adjustment.wrapper, call)
        return call(*args, **named)

    HOOKS.add(hooked)
    return hooked


class Adjustment(Struct, frozen=True):
    """Made by `around` and `adding`, which check its types."""

    hook: object
    wrapper: Callable[..., Any]


def around(
    hooked: Callable[P, T], wrapper: Callable[Concatenate[Callable[P, T], P], T]
) -> Adjustment:
    """Call `wrapper` in a hook's place, with the usual function and then the usual arguments."""
    if hooked not in HOOKS:
        raise TypeError(f"{hooked.__name__} is not marked @hook")
    return Adjustment(hooked, wrapper)


def adding(hooked: Callable[P, Sequence[T]], more: Callable[P, Iterable[T]]) -> Adjustment:
    """Add to the end of what a hook lists. `more` takes the same arguments."""

    def longer(usual: Callable[P, Sequence[T]], /, *args: P.args, **named: P.kwargs) -> Sequence[T]:
        return (*usual(*args, **named), *more(*args, **named))

    return around(hooked, longer)
