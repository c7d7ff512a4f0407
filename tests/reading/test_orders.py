"""Orders as people type them, one line at a time, at the 1494 start."""

import pytest

from tests.kit import Trial
from tests.reading.reading import cases, obeyed, read, statuses

ONE_MEANING = """
France | a avi --> tur | A Avignon - Turin
Florence | A(Flo) => Pistoia | A Florence - Pistoia
Venice | A Pad – Fer | A Padua - Ferrara
France | Swiss to Turin | A Swiss - Turin
France | 3) Fleet Marseille sails for the Gulf of Lion | F Marseille - Gulf of Lyons
Venice | A Pad H; A Trv-Fri, F Dal-UA | A Padua H; A Treviso - Friuli; F Dalmatia - Upper Adriatic
Imperial | A Tirol attacks Milano!! | A Tyrolea - Milan
Ferrara & Modena | Modena keeps up the seige | A Modena besiege
Imperial | F Nap - Sal | F Naples - Salerno
Imperial | F Nap - Tyr | F Naples - Tyrrhenian Sea
Imperial | A Aus - Car | A Austria - Carinthia
Milan | A Mil - Rome | A Milan - Rome
Papal States | A Bol supports Venice into Ferrara | A Bologna supports Venice into Ferrara
Papal States | A Bol S Venice - Ferrara | A Bologna supports Venice into Ferrara
Milan | A Pavia S Milan - Como | A Pavia S A Milan - Como
France | A Swiss supports the Milanese attack on Turin | A Swiss supports Milan into Turin
Venice | G Ven convert F | G Venice convert F
Venice | Venice holds | G Venice H
Venice | Venice: A Padua H | A Padua H
France | Please move my army in Avignon to Torino. | A Avignon - Turin
France | A\xa0AVIGNON\u200b\u2009→\u3000TURIN | A Avignon - Turin
France | • **A Swiss**: stand firm | A Swiss H
France | - A. Avignon -- Turin :) | A Avignon - Turin
France | A Avignon\tto\tTurin | A Avignon - Turin
France | Avignon army marches on Turin, thanks! | A Avignon - Turin
France | F Mar - W Med | F Marseille - Western Mediterranean
France | The Swiss army will support the attack on Turin from Avignon | A Swiss S A Avignon - Turin
France | Swiss supports Avignon's attack on Turin | A Swiss S A Avignon - Turin
France | A Swiss supports the Savoyard army | A Swiss S A Turin
France | A Avi - Tur, supported by Swiss | A Avignon - Turin; A Swiss S A Avignon - Turin
France | A Swiss and A Avignon hold | A Swiss H; A Avignon H
France | A Avignon holds. A Swiss - Turin F Mar H | A Avignon H; A Swiss - Turin; F Marseille H
France | A Avi - GoL - WM - Sar | A Avignon - Sardinia via convoy
France | A Avi - Cor by sea | A Avignon - Corsica via convoy
France | F Mar transports Avignon to Corsica | F Marseille C A Avignon - Corsica
France | If dislodged, Avignon retreats to Pro or Mar | retreat A Avignon: Provence, Marseille
France | I'd like to build a new army in Provenza | build A Provence
France | let the Venetians pass | allow Venice
France | give the Pope two hundred florins | give Papal States 2d
France | pay half a ducat to the Turks | give Ottoman 50f
France | 1.5d to Venice | give Venice 1d 50f
France | take a 2 year loan of 10 ducats | borrow 10d for 2 years
France | bribe Lucca to disband with 6 ducats | bribe 6d disband G Lucca
France | discard 12, #13 and 14 | discard 12; discard 13; discard 14
France | muster Swiss: 2 x gendarme, m014 x3 | muster A Swiss: 2 Gendarmes, 3 M14
France | muster Swiss: crossbowman | muster A Swiss: Crossbowmen
France | generals A Avignon: Bayard, la tremoille | generals A Avignon: L11, L07
France | treaty with Milan “Peace; not #1” # note | treaty with Milan "Peace; not #1"
France | A Milan - Pavia | A Milan - Pavia
"""

WITH_A_WARNING = """
Milan | F Mil - Como | A Milan - Como | is an army
France | A Swiss S F Avignon - Turin | A Swiss S A Avignon - Turin | is an army
France | A Avignon - Turni | A Avignon - Turin | Turin
France | A Swiss suports A Avignon | A Swiss S A Avignon | suports
France | allow Ferrara & Msdena | allow Ferrara & Modena | Modena
France | buld A Provence | build A Provence | buld
France | A Avignon Turin | A Avignon - Turin | advance
"""

TO_ASK = """
Florence | A Flo - Pis | more than one way | A Florence - Pisa / A Florence - Pistoia
Venice | A Pad - Brescia | no area called “Brescia” | A Padua H
France | Send Venice 50 | ducats or florins | give Venice 50f / give Venice 50d
France | give Venice 1,500d | thousands | give Venice 1500d / give Venice 1d 50f
France | counterbribe 3 F Pisa | ducats or florins | counterbribe 3f F Pisa / counterbribe 3d F Pisa
Milan | If France goes for Turin, Pav-Tur | cannot depend | A Pavia - Turin / A Pavia H
Milan | do not move A Milan to Pavia | what not to do | A Milan H
France | A Avignon - Turin? | for certain | A Avignon - Turin / A Avignon H
Venice | Padua - Verona or maybe Friuli | certain | A Padua - Verona / A Padua - Friuli / A Padua H
Venice | Padua - Verona or Friuli falls | certain | A Padua - Verona / A Padua H
France | A Avignon - Floernce | may be a slip | A Avignon - Florence
France | build Provence | more than one way | build A Provence / build F Provence
France | A Swiss besieges Turin | first advance | A Swiss - Turin
"""

NEVER_OBEYED = """
A Avignon - Turin unless Savoy holds
A Avignon - Turin; only if Savoy leaves
A Avignon - Turin, not really
A Avignon - Turin next year
A Avignon - Turin or Provence
A Avignon - Provence - Turin
A Avignon <- Turin
A Avignon won't go to Turin
A Avignon - Savona
~~A Avignon - Turin~~
never give Venice 5d
give Venice -5d
give Venice 1 000 florins
give Venice 5d if he asks
loan 5d to Venice
lend Venice 5d
counterbribe 1d 50 F Pisa
iscard 12
Spring 1494 orders: attack Turin
pay 31
A Aivgnon besige Lodi
repel Bologna
disallow Venice
A Swiss S
A Brescia - Lodi
Brescia - Lodi
Swiss twiddles its thumbs
attack Turin
muster A Avignon: 3 Dragons
2 Crossbowmen, M14
Same orders as last turn
Scratch that.
"""

TALK = """
Hi Bob,
Here are my orders for this turn:
Thanks, Charles, King of France
The Duke of Milan
Good luck in Turin on Thursday!
Sorry these are late, I was in Rome last week.
I can't make it on Thursday
Let me know if anything is unclear
A very happy Christmas to you all
Vive la France!
Sent from my iPhone
Mobile 07700 900123
Builds: none
Spring builds
Total: 9 ducats
Death to the Turks!
-----
"""


@pytest.mark.parametrize(("power", "typed", "meant"), cases(ONE_MEANING))
def test_an_order_with_one_meaning_is_followed(power, typed, meant):
    assert "; ".join(obeyed(typed, power)) == meant
    assert set(statuses(typed, power)) == {"read"}


@pytest.mark.parametrize(("power", "typed", "meant", "note"), cases(WITH_A_WARNING))
def test_a_mended_order_carries_a_warning(power, typed, meant, note):
    [reading] = read(typed, power)
    assert (reading.status, str(reading.order)) == ("warning", meant)
    assert note in reading.note


@pytest.mark.parametrize(("power", "typed", "note", "choices"), cases(TO_ASK))
def test_a_doubt_is_a_question_with_choices(power, typed, note, choices):
    [reading] = read(typed, power)
    assert (reading.status, " / ".join(reading.choices)) == ("question", choices)
    assert note in reading.note


@pytest.mark.parametrize("typed", cases(NEVER_OBEYED))
def test_what_might_be_misread_is_asked_about(typed):
    assert statuses(typed) == ["question"]


@pytest.mark.parametrize("typed", cases(TALK))
def test_talk_is_listed_as_not_read(typed):
    assert statuses(typed) == ["not read"]


@pytest.mark.parametrize(
    "typed",
    ["give Venice 0.005d", "give Venice 1000001d", "adjust France: +2d", "battle Turin: draw"],
)
def test_impossible_sums_and_the_gms_lines_are_refused(typed):
    assert [(each.status, each.order) for each in read(typed)] == [("refused", None)]


def test_an_abbreviation_means_the_only_area_within_reach():
    trial = Trial({"Imperial": "A Naples, A Turin"})
    expected = ["A Naples - Salerno", "A Turin - Saluzzo"]
    assert obeyed("A Nap - Sal\nA Tur - Sal", "Imperial", trial=trial) == expected


def test_a_choice_carries_the_lines_other_orders():
    hold, question = read("A Arezzo H, A Flo - Pis", "Florence")
    assert hold.status == "read"
    assert question.choices == ("A Arezzo H; A Florence - Pisa", "A Arezzo H; A Florence - Pistoia")


def test_supporting_a_power_warns_when_another_holds_its_city():
    trial = Trial({"France": "A Milan, A Pavia"})
    [reading] = read("A Pavia supports Milan into Como", trial=trial)
    assert reading.status == "warning"
    assert "not A Milan" in reading.note
