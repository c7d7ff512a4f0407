"""Campaigns that are made once, and copied for each test."""

import pytest

from tests.campaign.club import Club


@pytest.fixture(scope="session")
def new_club(tmp_path_factory):
    return Club.new(tmp_path_factory.mktemp("new") / "club")


@pytest.fixture(scope="session")
def played_club(new_club, tmp_path_factory):
    club = new_club.copy(tmp_path_factory.mktemp("played") / "club")
    club.play("battle Turin: dice\n", france="A Avignon - Turin\ngive Venice 50f\n")
    club.play('adjust Milan: +2d "=1+1, Forlì"\n')
    return club


@pytest.fixture
def club(new_club, tmp_path):
    """In Spring 1494, with an empty inbox."""
    return new_club.copy(tmp_path / "club")


@pytest.fixture
def played(played_club, tmp_path):
    """With Spring and Summer 1494 sealed."""
    return played_club.copy(tmp_path / "played")
