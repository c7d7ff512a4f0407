"""What each effect of the card vocabulary does."""

from collections.abc import Iterable

from msgspec import Struct

from italianwars.model.calendar import Turn
from italianwars.model.card_clauses import BY_RULE, STANDING, Effect, Verb
from italianwars.model.card_phrases import THIS_TURN, THIS_YEAR, WHILE_IN_PLAY
from italianwars.model.cards import Card
from italianwars.model.events.cards import CardRolled, ChurchAnswered, Named
from italianwars.model.gm import Answer
from italianwars.model.money import Posting, money
from italianwars.model.questions import Question
from italianwars.model.scenario import PAPACY
from italianwars.model.state import Modifier
from italianwars.rules.armies import muster
from italianwars.rules.cards import hands, lasting, legality, requirements
from italianwars.rules.court import bans, cardinals, causes, succession, treaties
from italianwars.rules.play import TurnContext, reject
from italianwars.rules.realm import control, disasters, rebellions
from italianwars.rules.rulings.carry_out import make_rulings

KIND, PATRONAGE = "Cards", "Patronage"
NOTHING = "nothing"


class Act(Struct, frozen=True):
    """A card being played by `power`. `other` is the target power, if there is one."""

    card: Card
    power: str
    target: str | None = None
    other: str | None = None

    @property
    def named(self) -> Named:
        return Named(self.card.id, self.card.title)

    @property
    def question(self) -> str:
        return lasting.label(self.card.id)

    @property
    def facts(self) -> dict[str, object]:
        """What an answer to the card's question depends on."""
        return {"card": self.card.id, "power": self.power, "target": self.target}

    def subject(self, effect: Effect) -> str:
        return self.power if effect.slots.who == "player" else self.other or ""


def take_effect(play: TurnContext, act: Act, effects: Iterable[Effect]) -> None:
    """Carry out effects in the order written, passing over any that has lost its point."""
    for effect in effects:
        if act.subject(effect) not in play.state.powers or legality.not_here(
            play.game, play.state, act.power, act.target, effect
        ):
            continue
        if amount := _sum(play, act, effect):
            kind = PATRONAGE if effect.verb is Verb.PRODIGY else KIND
            play.credit(act.subject(effect), amount, kind, str(act.named), effect.slots.currency)
        set_modifier(play, act, effect)
        _at_court(play, act, effect)
        _in_province(play, act, effect)


def _sum(play: TurnContext, act: Act, effect: Effect) -> int:
    slots = effect.slots
    if effect.verb is Verb.GAIN_DIE:
        roll = play.roll(act.question, 6)
        won = roll.total * slots.amount
        play.tell_privately(
            CardRolled(act.subject(effect), act.named, roll, won, slots.currency),
            act.subject(effect),
        )
        return won
    return requirements.sure_sum(play.game, play.state, act.subject(effect), effect)


def set_modifier(play: TurnContext, act: Act, effect: Effect) -> None:
    """Put in force the standing effect that this is, or that the rules attach to it, if any."""
    slots = effect.slots
    if by_rule := BY_RULE.get((effect.verb, slots.word)):
        on, amount, until = by_rule[0], by_rule[1], None
    elif effect.verb in STANDING:
        amount = 1 if effect.verb is Verb.FLAG else slots.amount
        on, until = slots.word, _last_turn(play.turn, slots.span, play.settings.seasons)
    else:
        return
    play.state.modifiers.append(
        Modifier(act.subject(effect), on, amount, act.card.title, act.question, until)
    )
    if on == "famine-proof":
        for area in play.state.provinces(act.subject(effect)):
            disasters.end_famine(play, area)


def _last_turn(now: Turn, span: str, seasons: int) -> Turn | None:
    """So many years run from this turn, and take in just so many Springs and year's ends."""
    if span == WHILE_IN_PLAY:
        return None
    if span == THIS_TURN:
        return now
    if span == THIS_YEAR:
        return Turn(now.year, seasons - 1)
    year, season = divmod(now.season + int(span.split()[1]) * seasons - 1, seasons)
    return Turn(now.year + year, season)


def _at_court(play: TurnContext, act: Act, effect: Effect) -> None:
    title, target = act.card.title, act.target or ""
    match effect.verb:
        case Verb.DRAW:
            hands.deal(play, {act.power: effect.slots.amount}, f"{act.question} draw", act.card.id)
        case Verb.MARRIAGE | Verb.SECRET_MARRIAGE:
            treaties.marry(play, act.power, target, title, effect.verb is Verb.SECRET_MARRIAGE)
        case Verb.CHURCH_MONEY | Verb.CHURCH_LAND:
            _claim_for_church(play, act, effect)
        case Verb.LIFT_BAN:
            bans.lift_ban(play, act.power, f"it played {title}")
        case Verb.RULER_DIES:
            succession.ruler_dies(play, act.subject(effect), "of natural causes")
        case Verb.LEADER:
            play.state.forces.activated.add(target)
        case Verb.CARDINAL_JOINS:
            cardinals.move_cardinal(play, target, act.power, title)
        case Verb.CARDINAL_LEAVES:
            cardinals.move_cardinal(play, target, None, title)
        case Verb.MILITARY:
            due = play.state.cards.coming.get(act.power, ())
            ids = [x.id for x in play.tables.innovations.values() if x.name == target]
            play.state.cards.coming[act.power] = (*due, *ids)
        case Verb.RULING:
            _ask_for_ruling(play, act)


def _in_province(play: TurnContext, act: Act, effect: Effect) -> None:
    state, area = play.state, act.target or ""
    match effect.verb:
        case Verb.FAMINE:
            disasters.strike_famine(play, area)
        case Verb.FAMINE_ENDS:
            disasters.end_famine(play, area)
        case Verb.PLAGUE:
            disasters.strike_plague(play, area)
        case Verb.REBELS:
            rebellions.rise(play, area, f"the agents of {act.power}")
        case Verb.REBELS_END:
            rebellions.end_rebellion(play, area, f"{act.power} played {act.named}")
        case Verb.WALLS:
            state.walls[area] += effect.slots.amount
        case Verb.GARRISON_JOINS:
            state.put(muster.change_sides(play, state.garrisons[area], act.power))
        case verb if verb in legality.RAISED:
            state.put(muster.raise_unit(play, act.power, legality.RAISED[verb], area))


def _claim_for_church(play: TurnContext, act: Act, effect: Effect) -> None:
    """§12.1. An absent power does nothing, and so refuses."""
    holder, florins = act.other or "", effect.slots.amount
    claim = money(florins) if effect.verb is Verb.CHURCH_MONEY else act.target or ""
    able = play.state.balance(holder) >= florins
    question = Question(
        name=act.question,
        prompt=f"{act.power} plays {act.named}. Will {holder} return Church property ({claim}) "
        f"to the {PAPACY}? Refusing is a cause for excommunication."
        + " Its treasury cannot pay."
        * (not able),
        rule="§12.1",
        choices=("return", "refuse") if able else ("refuse",),
        asked_of=holder,
        about=act.facts | {"claim": claim, "able": able},
    )
    answer = "refuse" if holder in play.absent else play.choice(question)
    if answer is None:
        return
    play.announce(ChurchAnswered(holder, claim, answer == "return"))
    if answer == "refuse":
        causes.record_refusal(play, holder)
    elif effect.verb is Verb.CHURCH_LAND:
        control.hand_over(play, claim, PAPACY)
    else:
        play.post(Posting(holder, PAPACY, florins, "florins", KIND, str(act.named)))


def _ask_for_ruling(play: TurnContext, act: Act) -> None:
    aim = f" on {act.target}" if act.target else ""
    question = Question(
        name=act.question,
        prompt=f"{act.power} plays {act.named}{aim}: {act.card.text} What happens? Give rulings, "
        f"such as '{act.question}: adjust {act.power}: +2d', or '{act.question}: {NOTHING}'.",
        rule=hands.RULE,
        choices=(NOTHING,),
        open_ended=True,
        about=act.facts | {"text": act.card.text},
    )
    lines = play.answers.to(question)
    if not lines:
        play.questions.append(question)
    for line in lines:
        if isinstance(line.entry, Answer) and line.entry.body().casefold() != NOTHING:
            reject(line, "that is no ruling.", f"Write a ruling after the colon, or '{NOTHING}'.")
    make_rulings(play, lines, act.question)
