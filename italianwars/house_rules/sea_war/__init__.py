"""Damage to fleets, the Levant convoys and their raiders, after Mistral."""

from italianwars.house_rules.sea_war import advice, convoys, fleets, raiders, showing, tasks
from italianwars.house_rules.sea_war.figures import CORSAIRS, FIGURES, NAVIES, ROUTES
from italianwars.house_rules.sea_war.state import NAME, PART
from italianwars.plugin import HouseRule, adding, after, around, before, hooks, steps

RULE = HouseRule(
    name=NAME,
    summary="Fleets take damage; Levant convoys run past corsairs and the Knights of Malta.",
    orders=[tasks.Raid, tasks.ShowOfForce, raiders.SendCorsair, raiders.SendKnights],
    rulings=[
        fleets.SetDamage,
        convoys.SetConvoy,
        convoys.SetDealt,
        raiders.SetCorsair,
        raiders.SetKnights,
    ],
    tables=(FIGURES, NAVIES, ROUTES, CORSAIRS),
    part=PART,
    adjustments=(
        after(steps.order_steps, steps.offer_bribes, fleets.buy_the_damage_too),
        before(
            steps.order_steps,
            steps.move_and_fight,
            raiders.launch_corsairs,
            raiders.send_the_knights,
        ),
        after(steps.order_steps, steps.move_strategically, tasks.carry_out_tasks),
        # These refuse no order, so a receipt's rehearsal leaves them out.
        before(steps.season_steps, steps.make_retreats, fleets.batter_the_dislodged),
        after(
            steps.season_steps,
            steps.cut_hands,
            raiders.chase_corsairs,
            convoys.sail_convoys,
            raiders.end_the_sailing_season,
            fleets.repair_fleets,
            fleets.weather_the_winter,
            fleets.forget_lost_fleets,
        ),
        around(hooks.impossible, fleets.impossible),
        around(hooks.support_choices, fleets.support_choices),
        adding(hooks.marks, showing.marks),
        around(hooks.events_scene, showing.events_scene),
        adding(hooks.listings, showing.listings),
        around(hooks.advise, advice.advise),
    ),
)
