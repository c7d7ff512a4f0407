from italianwars.rules.movement.stranding import deciding, knot
from italianwars.rules.movement.waves import cycles


def test_a_tail_is_no_part_of_the_cycle_it_leads_to():
    waits = {"tail": "a", "a": "b", "b": "a", "c": "out", "d": "tail"}
    assert cycles(waits) == [["a", "b"]]


def test_what_only_hangs_on_a_paradox_is_no_part_of_it():
    waits = {"hanger": ["a", "hanger"], "a": ["b"], "b": ["a"]}
    assert sorted(knot(waits)) == ["a", "b"]


def test_only_doubts_that_could_change_the_answer_decide_it():
    assert deciding(lambda true: {"a", "b"} <= true, ["a", "b", "c"]) == {"a", "b"}
