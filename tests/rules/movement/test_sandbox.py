import pytest

from italianwars import Board, InputError, adjudicate

BOARD = Board.load()


def test_the_example_in_the_manual():
    result = adjudicate(
        BOARD,
        {"France": ["A Avignon - Turin", "A Swiss S A Avignon - Turin"], "Savoy": ["A Turin H"]},
    )
    assert [str(unit) for unit in result.units["France"]] == ["A Swiss", "A Turin"]
    assert [str(unit) for unit in result.dislodged["Savoy"]] == ["A Turin"]
    assert result.units["Savoy"] == result.dislodged["France"] == []
    assert "Savoy, A Turin H: was dislodged by the attack from Avignon." in str(result)


def test_orders_may_be_one_text_as_people_type_it():
    result = adjudicate(BOARD, {"Blue": "# north\n\na avi --> tur\n", "Red": []})
    assert [str(unit) for unit in result.units["Blue"]] == ["A Turin"]
    assert result.units["Red"] == []


def test_conversion_is_refused_under_its_rule():
    (result,) = adjudicate(BOARD, {"Venice": ["G Venice convert F"]}).orders["Venice"]
    assert (result.succeeded, result.rule) == (False, "§6.3.6")


def test_a_board_of_its_own(tmp_path):
    areas = "name,kind,city,fortified,port,aliases\nDover,coast,0,no,no,\nCalais,coast,0,no,no,\n"
    borders = "a,b,army,fleet,crossing,guard\nDover,Channel,no,yes,no,\nCalais,Channel,no,yes,no,\n"
    (tmp_path / "areas.csv").write_text(areas + "Channel,sea,0,no,no,\n", encoding="utf-8")
    (tmp_path / "borders.csv").write_text(borders, encoding="utf-8")
    orders = {"Tudor": ["A Dover - Calais", "F Channel C A Dover - Calais"]}
    result = adjudicate(Board.load(tmp_path), orders)
    assert [str(unit) for unit in result.units["Tudor"]] == ["A Calais", "F Channel"]
    assert result.orders["Tudor"][0].route == ("Channel",)


def test_every_fault_is_reported_with_its_place():
    orders = {"France": ["A Savoy H", "A Venice H", 7], "Genoa": ["F Savoy H", "A Atlantis H"]}
    with pytest.raises(InputError) as raised:
        adjudicate(BOARD, orders)
    sea, number, shared, unknown = map(str, raised.value.problems)
    assert "France, order 2" in sea and "No army can stand in Venice" in sea
    assert "France, order 3" in number
    assert "Genoa, order 1" in shared and "France already has A Savoy" in shared
    assert "Genoa, order 2" in unknown and "Atlantis" in unknown


def test_a_retreat_is_not_dropped_in_silence():
    with pytest.raises(InputError, match="stops before retreats"):
        adjudicate(BOARD, {"Savoy": ["A Turin H", "retreat A Turin: Como"]})
