import pytest

from italianwars.campaign.folder import Folder
from tests.campaign.club import Club
from tests.widgets.desk.club import new_campaign


@pytest.fixture(scope="session")
def year(tmp_path_factory):
    """Milan borrows in Spring, Venice is given money in Summer, and Sienna is out in Fall."""
    club = Club(new_campaign(tmp_path_factory.mktemp("charts") / "war").root)
    club.play(milan="borrow 10d for 1 year")
    club.play(france="give Venice 50f")
    club.play("eliminated Sienna: yes\n")
    club.play()
    return Folder.open(club.root)
