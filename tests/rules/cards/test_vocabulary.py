"""A GM's own cards: what is read, what is printed, and the messages for slips."""

import re
import shutil
from pathlib import Path

import pytest

from italianwars.bundled import bundled
from italianwars.core.card_clauses import Need, Requirement, Target
from italianwars.core.card_phrases import MODIFIERS
from italianwars.core.cards import Effect
from italianwars.errors import InputError
from italianwars.game_data import load_tables
from italianwars.game_data.checks import card_faults
from italianwars.rules.cards.legality import playable
from tests.kit import starter_tables
from tests.rules.cards.table import card, seated, tables_with

MANUAL = Path(__file__).parents[3] / "docs" / "cards.md"


def test_every_clause_prints_and_reads_back():
    for each in starter_tables().cards.values():
        for clause in (*each.requires, *each.effects):
            assert type(clause).parse(str(clause)) == clause


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("The Player  gains 1.5 ducats.", "player gains 1d 50f"),
        ("target loses 150 florins", "target loses 1d 50f"),
        ("player gains 2d50f", "player gains 2d 50f"),
        ("player has income – 1.05d for 1 year", "player has income -1d 5f for 1 year"),
        ("PRODIGY OF THE ARTS AT 75FL A YEAR", "prodigy of the arts at 75f a year"),
        ("walls −1", "walls -1"),
    ],
)
def test_an_effect_is_read_as_people_type_it(typed, read):
    assert str(Effect.parse(typed)) == read


@pytest.mark.parametrize(
    ("kind", "typed", "hint"),
    [
        (Effect, "player gains 2", "player gains 2d"),
        (Effect, "player gains 1,500d", "player gains 2d"),
        (Effect, "player has siege +1", "player has siege +1 this year"),
        (Effect, "famin strikes", "famine strikes"),
        (Effect, "__import__('os')", "vocabulary"),
        (Requirement, "player has a fleet", "player has any port"),
        (Target, "provinse", "province"),
    ],
)
def test_an_unknown_phrase_is_answered_with_the_nearest(kind, typed, hint):
    with pytest.raises(ValueError, match=re.escape(hint)):
        kind.parse(typed)


@pytest.mark.parametrize(
    ("slip", "column", "says"),
    [
        (card(1, "target loses 1d"), "target", "Write power"),
        (card(1, "famine strikes", "power"), "target", "Write province"),
        (card(1, "player gains 1d", "power", "target is a port"), "target", "Write province"),
        (card(1, "player gains 1d", "", "player is Venise"), "requires", "Did you mean Venice?"),
        (card(1, "player gains 1d", "", "player controls Roma"), "requires", "Did you mean Rome?"),
        (card(1, "spy|player gains 1d"), "effects", "card for plots"),
        (card(1, "spy", "power"), "target", "from the plot"),
        (card(1, "secret marriage|player gains 1 prestige", "power"), "effects", "give the secret"),
        (card(1, "marriage|game master rules", "power", text="x"), "effects", "cannot share"),
        (card(1, "innovation of war|player has siege -1 this year"), "effects", "cannot wait"),
        (card(1), "text", "nothing to rule on"),
    ],
)
def test_clauses_that_do_not_fit_together(slip, column, says):
    ((place, what, remedy),) = card_faults(slip, starter_tables())
    assert place == column
    assert says in f"{what} {remedy}"


def test_slips_in_the_file_are_all_reported_with_their_place(tmp_path):
    for table in bundled("data").glob("*.csv"):
        shutil.copy(table, tmp_path)
    with (tmp_path / "cards.csv").open("a", encoding="utf-8") as file:
        file.write("200,A,,,player gians 2d,\n201,B,powre,,marriage,\n")
    with pytest.raises(InputError) as caught:
        load_tables(tmp_path)
    assert [x.place.startswith("cards.csv") for x in caught.value.problems] == [True, True]
    assert "player gains 2d" in str(caught.value)


@pytest.mark.parametrize(
    ("need", "met"),
    [
        ("it is Summer", True),
        ("it is not summer", False),
        ("player is venice or FRANCE", True),
        ("player controls Rome or Avignon", True),
        ("player does not control Avignon", False),
        ("player is excommunicated", False),
        ("player has no prodigy of war", True),
        ("player has any knighthood", True),
        ("player has no fleet", False),
        ("player has at least 7 prestige", True),
        ("player has at least 8 prestige", False),
        ("target has fewer than 4 provinces", False),
        ("target is a port", False),
        ("target is not empty", True),
        ("target is near the player", False),
        ("target is a conquered province", False),
        ("target is a home province of Milan", True),
        ("target is not under siege", True),
    ],
)
def test_requirements_for_france_on_cremona_at_the_start(need, met):
    tables = tables_with(card(200, "player gains 1d", "rival province", need))
    trial = seated({"France": [200]}, tables=tables)
    assert ("Cremona" in playable(trial.game, trial.state, "France").get(200, ())) == met


def test_the_rules_text_is_made_from_the_clauses():
    made = card(1, "player pays 1d|target is relief-barred while in play", "power", "it is Spring")
    assert made.rules == (
        "Play on another power. Only if it is Spring. The player pays 1d. "
        "The target power cannot relieve famine while the card is in play. Lasting."
    )


def test_the_manual_shows_the_whole_vocabulary_in_forms_that_read():
    manual = MANUAL.read_text(encoding="utf-8")

    def shown(heading):
        section = manual.split(f"### {heading}\n")[1].split("\n#")[0]
        cells = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
        return re.findall("`(.+?)`", " ".join(cells))

    assert set(map(Target.parse, shown("Targets"))) == set(Target) - {Target.NONE}
    assert {Requirement.parse(text).need for text in shown("Requirements")} == set(Need)
    assert {type(Effect.parse(text)) for text in shown("Effects")} == set(Effect.kinds().values())
    assert set(shown("Standing effects")) == set(MODIFIERS)
