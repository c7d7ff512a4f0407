import pytest

from italianwars.errors import InputError
from tests.rules.stage import reasons, summer

OFFER = 'treaty with Milan "Peace until 1497"'


def readers(trial):
    return [x for x in trial.state.powers if any("until" in line for line in trial.told(x))]


def test_a_treaty_stands_when_both_write_it_in_any_case_or_spacing():
    trial = summer()
    trial.play({"France": OFFER, "Milan": 'treaty with France " PEACE  until 1497."'})
    assert [(x.parties, x.secret) for x in trial.state.court.pacts] == [
        (("France", "Milan"), False)
    ]
    assert readers(trial) == trial.state.powers
    trial.play({"France": OFFER})
    assert reasons(trial) == ["that treaty already stands"]


def test_an_offer_unmatched_is_known_to_its_writer_alone():
    told = []
    for reply in ("", 'treaty with France "Peace till 1498"'):
        trial = summer()
        trial.play({"France": OFFER, "Milan": reply})
        assert (trial.state.court.pacts, readers(trial)) == ([], ["France"])
        told.append(trial.told("France"))
    assert told[0] == told[1]


def test_either_party_can_make_it_secret_and_its_end_is_secret_too():
    trial = summer()
    trial.play({"France": OFFER, "Milan": 'treaty with France "Peace until 1497" secret'})
    assert readers(trial) == ["France", "Milan"]
    trial.play({"France": "renounce treaty with Milan", "Milan": "renounce treaty with France"})
    assert (trial.state.court.pacts, readers(trial), reasons(trial)) == (
        [],
        ["France", "Milan"],
        [],
    )


def test_renouncing_by_its_terms_spares_other_treaties_and_marriages():
    trial = summer(
        'treaty France with Milan "Peace": yes\ntreaty France with Milan "Trade": yes\n'
        'marriage France with Milan "Peace": yes'
    )
    trial.play({"Milan": 'renounce treaty with France "peace"\nrenounce treaty with Venice'})
    left = [(pact.kind, pact.terms) for pact in trial.state.court.pacts]
    assert left == [("treaty", "Trade"), ("marriage", "Peace")]
    assert reasons(trial) == ["Milan has no treaty with Venice"]
    assert len(trial.rule("marriage Milan with France: no").state.court.pacts) == 1


@pytest.mark.parametrize(
    ("ruling", "fault"),
    [
        ("treaty France with Milan: no", "no such treaty"),
        ("treaty France with Milan: yes", "its terms"),
        ("ban Papal States: yes", "cannot be excommunicated"),
    ],
)
def test_a_ruling_that_cannot_stand_names_its_line(ruling, fault):
    with pytest.raises(InputError, match=f"line 1.*{fault}"):
        summer(ruling)
