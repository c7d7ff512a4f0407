"""The demonstration, through the real command, notebook and papers."""

import json
from pathlib import Path

import nbformat

from italianwars import Campaign
from tests.campaign.club import child

TURNS = ["1494-spring", "1494-summer", "1494-fall", "1494-winter"]


def test_the_demo_plays_1494_and_leaves_four_records(tmp_path):
    root = tmp_path / "la discesa {di} Forlì"
    done = child("demo", root)
    assert done.returncode == 0, done.stderr.decode()
    campaign = Campaign.open(root)
    assert list(campaign.turns) == TURNS
    assert (campaign.ledger.groupby(["turn", "currency"])["amount"].sum() == 0).all()
    assert child("verify", root).returncode == 0

    seed = (root / "seed.txt").read_text(encoding="utf-8").split()[-1]
    for turn in TURNS:
        check_the_record(root / "turns" / turn, seed)
    check_the_story(root / "turns")


def check_the_record(turn, seed):
    text = (turn / "season.ipynb").read_text(encoding="utf-8")
    cells = [cell for cell in nbformat.reads(text, 4).cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in cells)
    outputs = [output for cell in cells for output in cell.outputs]
    assert {output.output_type for output in outputs} == {"execute_result", "display_data"}
    # All that an untrusted notebook still shows.
    assert {kind for x in outputs for kind in x.data} == {"text/plain", "text/html", "image/png"}
    assert sum("image/png" in output.data for output in outputs) == 3
    places = str(Path(__file__).parents[1]), turn.parents[2].name
    for absent in ("PREVIEW", "<script", seed, *places):
        assert absent not in text
    assert len(list((turn / "reports").glob("*/*.pdf"))) >= 13


def check_the_story(turns):
    events = [
        event
        for turn in TURNS
        for event in json.loads((turns / turn / "events.json").read_text(encoding="utf-8"))
    ]
    told = " ".join(event["sentence"] for event in events)
    for words in (
        *(
            "supported by A Swiss",
            "landed in Bari",
            "Mantua opened its gates",
            "retreated to Savoy",
        ),
        *("did not win Swiss Pikemen", "lost 140 of 400 men", "played card", "an assassin"),
        "The Pope excommunicated",
    ):
        assert words in told
    assert [x["sentence"] for x in events if x["kind"] in ("Refused", "LineNotUsed")] == []
