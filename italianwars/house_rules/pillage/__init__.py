"""Pillage, unpaid armies and a livelier deck, after Karl Laskas's variant for Thirty Years War."""

from italianwars.house_rules.pillage import advice, cities, deck, looting, showing
from italianwars.house_rules.pillage.state import FIGURES, NAME, PART
from italianwars.plugin import HouseRule, adding, after, around, before, hooks, steps

RULE = HouseRule(
    name=NAME,
    summary="Armies sack cities or go unpaid; some cards strike when discarded, some come once.",
    orders=[cities.Pillage, looting.Unpaid],
    rulings=[cities.SetPillage, looting.SetUnpaid, deck.SetSpent, deck.SetReserve],
    tables=(FIGURES, deck.CARDS),
    part=PART,
    adjustments=(
        before(steps.order_steps, steps.keep_and_build, looting.withhold_pay),
        after(steps.order_steps, steps.detach_garrisons, looting.share_arrears),
        after(steps.order_steps, steps.put_down_rebellions, cities.sack_cities),
        # These depend on dice or on other powers, so a receipt's rehearsal leaves them out.
        before(steps.season_steps, steps.play_cards, deck.note_once_only),
        after(steps.season_steps, steps.play_cards, deck.strike_with_discards),
        after(
            steps.season_steps,
            steps.cut_hands,
            deck.strike_with_surplus,
            deck.expand_the_deck,
            cities.bank_the_plunder,
            looting.loot,
        ),
        after(steps.new_year_steps, steps.collect_income, cities.let_cities_recover),
        # Looting may leave an army nothing but mercenaries, who go when their year ends.
        after(steps.new_year_steps, steps.end_contracts, steps.remove_broken_units),
        around(hooks.keep_price, looting.keep_price),
        around(hooks.city_pays, cities.city_pays),
        around(hooks.out_of_deck, deck.out_of_deck),
        adding(hooks.marks, showing.marks),
        adding(hooks.listings, showing.listings),
        around(hooks.advise, advice.advise),
    ),
)
