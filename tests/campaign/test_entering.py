"""Saving a Return only over the text that was seen."""

import pytest

from italianwars.campaign.entering import save_return
from italianwars.campaign.folder import Folder
from italianwars.core.calendar import FIRST_TURN
from italianwars.errors import InputError


@pytest.mark.parametrize("seen", [None, "A Avignon H\n"])
def test_a_return_that_came_meanwhile_is_not_overwritten(club, seen):
    folder = Folder(club.root)
    save_return(folder, FIRST_TURN, "France", "A Swiss H\n", over=None)
    with pytest.raises(InputError, match="changed in the inbox"):
        save_return(folder, FIRST_TURN, "France", "", over=seen)
    assert club.sent() == {"france.txt": b"A Swiss H\n"}
    save_return(folder, FIRST_TURN, "France", "", over="A Swiss H\n")
    assert club.sent() == {"france.txt": b""}
