"""What a power must do next, for the head of its packet and for its mail."""

from collections.abc import Iterator, Sequence

from italianwars.core.english import counted, listed
from italianwars.core.money import money
from italianwars.core.sheets import BattleSheet
from italianwars.papers.return_template import ReturnTemplate
from italianwars.rules import upkeep
from italianwars.rules.armies.sieges import siege_turns
from italianwars.rules.loans import falling_due
from italianwars.rules.succession import diplomacy
from italianwars.views.house import is_plain
from italianwars.views.player_view import PlayerView
from italianwars.views.standings import standings

Duty = tuple[str, Sequence[str]]  # what to do, and lines that would do it

_MOST_ANSWERS = 8


def duties(
    view: PlayerView, template: ReturnTemplate | None, sheets: Sequence[BattleSheet]
) -> list[Duty]:
    """`sheets` are of the battles at which the reader is present."""
    power = view.reader or ""
    asked: list[Duty] = [
        (
            f"{each.prompt} Send the game master "
            + ("a line such as:" if each.open_ended else "one of these lines:"),
            [
                f"{each.name}: {choice}"
                for choice in each.choices[: _MOST_ANSWERS if each.open_ended else None]
            ],
        )
        for each in view.questions
    ]
    texts = [_battle(sheet, power) for sheet in sheets]
    if template:
        texts += [_send(template), *_warnings(template)]
    elif not view.waiting:
        texts.append(_farewell(view, power))
    return [*asked, *((text, ()) for text in texts)]


def _battle(sheet: BattleSheet, power: str) -> str:
    sides = [side.power for side in sheet.sides]
    if power not in sides:
        return f"Your support joins the battle of {sheet.name}, between {listed(sides)}."
    foes = listed(side for side in sides if side != power)
    return (
        f"Fight the battle of {sheet.name} against {foes}, or tell the game master that you "
        "concede. The battle sheet has the table and both sides' lists. You can send the "
        "result from your page."
    )


def _send(template: ReturnTemplate) -> str:
    turn = template.state.turn
    if template.part == "first":
        return (
            f"Send your first Return for {turn}, with builds, bids, cards, loans and treaties. "
            "Army lists and orders follow in a second, once the bids are settled."
        )
    which = "second Return, with army lists and orders," if template.is_second else "Return"
    is_yearly = turn.is_spring and template.part == "whole" and not is_plain(template.game)
    spring = ", with this year's bids, army lists and works" * is_yearly
    return (
        f"Send your {which} for {turn}{spring}. Click your orders on your page, fill in a form, "
        "or type them in a mail. A unit with no order holds."
    )


def _warnings(template: ReturnTemplate) -> Iterator[str]:
    game, state, power = template.game, template.state, template.power
    units = state.units(power)
    if not template.is_second and not is_plain(game):
        if due := falling_due(state, power):
            yield f"You must pay the bank {money(due)} this turn, or default (§16.4)."
        if upkeep.pays_upkeep(state) and units:
            pay = upkeep.unit_price(game, state, power) * len(units)
            short = pay + due - state.balance(power)
            yield f"Keeping your {counted(len(units), 'unit')} costs {money(pay)} (§8.5)." + (
                f" You are {money(short)} short: borrow, or disband some." * (short > 0)
            )
        if (over := len(state.cards.hand(power)) - diplomacy(game, state, power)) > 0:
            yield (
                f"Your hand is {counted(over, 'card')} over its limit. Play, pass on or discard "
                "some, or lose the oldest (§3.3.0.1)."
            )
    for unit in units:
        if unit.siege:
            left = max(siege_turns(game, state, unit) - unit.siege, 1)
            yield f"The siege of {unit.area} needs {counted(left, 'more turn')} (§7.6)."
    hungry = [str(unit) for unit in units if unit.area in state.famine]
    if hungry and state.turn.is_spring:
        yield f"Famine will destroy {listed(hungry)}, unless you move out or relieve it (§13.4)."
    for area, rising in sorted(state.rebellions.items()):
        if rising.against == power:
            yield f"{area} is in rebellion against you (§10.2)."
    if power in state.court.bans:
        yield "You are excommunicated, and lose prestige each turn until it is reversed (§12.4)."


def _farewell(view: PlayerView, power: str) -> str:
    if power not in view.state.powers:
        return f"{power} is out of the game, and sends no more Returns."
    own = next(each for each in standings(view.game, view.state) if each.power == power)
    points = counted(own.victory_points, "victory point")
    return f"The game is over. {power} ends in place {own.place}, with {points}."
