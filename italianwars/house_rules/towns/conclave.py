"""The election that follows a Pope's death."""

from collections import Counter

from italianwars.house_rules.towns.state import FIGURES, NAME
from italianwars.plugin import (
    PAPACY,
    Event,
    Modifier,
    Question,
    RulerDied,
    State,
    Topic,
    TurnContext,
    counted,
    listed,
    power_named,
    reject,
)

WORD = "conclave"
ABSTAIN = "abstain"
INFLUENCER = "pope-influencer"


class ConclaveQuestion(Question, frozen=True, kw_only=True):
    WORD = WORD


class ConclaveHeld(Event, frozen=True):
    """`votes` has each backer with its candidate's votes, and the powers that gave any."""

    TOPIC, RULE = Topic.COURT, NAME
    votes: tuple[tuple[str, int, tuple[str, ...]], ...]
    majority: int
    fewest_powers: int
    influencer: str | None

    def sentence(self) -> str:
        count = "; ".join(
            f"{counted(votes, 'vote')} for the candidate of {backer}, led by {listed(powers)}"
            for backer, votes, powers in self.votes
        )
        wanted = f"{counted(self.majority, 'vote')} from {counted(self.fewest_powers, 'power')}"
        result = f"{self.influencer} became" if self.influencer else "Nobody became"
        return (
            f"The cardinals met in conclave: {count or 'none cast a vote'}. "
            f"{result} the Pope Influencer, which took {wanted}."
        )


def hold_conclave(play: TurnContext) -> None:
    elect(play, FIGURES.of(play.game).conclave_powers, ConclaveHeld)


def elect(play: TurnContext, fewest: int, told: type[ConclaveHeld]) -> None:
    """A majority must be drawn from at least `fewest` powers."""
    state = play.state
    if state.over or all(death.power != PAPACY for death in play.happened(RulerDied)):
        return
    electors = [power for power in state.powers if power in state.court.cardinals.values()]
    cast = {power: _vote(play, power, told.RULE) for power in electors}
    play.wait()
    backers = {power: backer for power, backer in cast.items() if backer and backer != ABSTAIN}
    votes = _count(play, backers)
    blocs = {x: tuple(power for power in backers if backers[power] == x) for x in votes}
    majority = len(play.tables.cardinals) // 2 + 1
    winner = next((x for x in votes if votes[x] >= majority and len(blocs[x]) >= fewest), None)
    tally = tuple((backer, count, blocs[backer]) for backer, count in votes.most_common())
    play.announce(told(tally, majority, fewest, winner))
    _install(state, winner)


def _vote(play: TurnContext, power: str, rule: str) -> str | None:
    """Whose candidate the power's cardinals vote for; None while it is being asked."""
    own = [] if power == PAPACY else [power]
    others = [each for each in play.state.powers if each not in (power, PAPACY)]
    choices = (*own, ABSTAIN, *others)
    if power in play.absent:
        return choices[0]
    question = ConclaveQuestion(
        name=f"{WORD} {power}",
        prompt=f"The Pope is dead. For which power's candidate do the cardinals of {power} vote?",
        rule=rule,
        choices=choices,
        asked_of=power,
        about=play.state.court.rulers.get(PAPACY, ""),
    )
    if (line := play.answer(question)) is None:
        return None
    typed = line.entry.body()
    backer = ABSTAIN if typed.casefold() == ABSTAIN else power_named(typed, [*own, *others])
    return backer or reject(line, "that is no vote.", f"Write one of: {', '.join(choices)}.")


def _count(play: TurnContext, backers: dict[str, str]) -> Counter[str]:
    """A cardinal whom nobody owns picks by a die among the candidates that have votes."""
    candidates, votes = sorted(set(backers.values())), Counter[str]()
    for cardinal in play.tables.cardinals:
        owner = play.state.court.cardinals.get(cardinal)
        if owner in backers:
            votes[backers[owner]] += 1
        elif not owner and candidates:
            votes[play.break_tie(f"{WORD} {cardinal}", candidates)] += 1
    return votes


def _install(state: State, winner: str | None) -> None:
    """The last conclave's Influencer goes with his Pope. A card's gives way only to a winner."""
    state.modifiers = [
        each
        for each in state.modifiers
        if each.on != INFLUENCER or not (winner or each.source == WORD)
    ]
    if winner:
        state.modifiers.append(Modifier(winner, INFLUENCER, 1, "the conclave", WORD))
