"""The turn as the season notebook sees it, from inside its kernel."""

import os
from pathlib import Path
from typing import Self

import msgspec

from italianwars.campaign.config import seated
from italianwars.campaign.folder import Folder, campaign_root, read_turn
from italianwars.campaign.frames import Frames
from italianwars.campaign.history import history
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.record import Inputs, Record
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import STAGE_VARIABLE, Stage
from italianwars.core.game import Game
from italianwars.core.outcome import Sealed, Waiting
from italianwars.papers.results import public_scene
from italianwars.papers.turn_map import draw_turn_map
from italianwars.plots.map import map_png
from italianwars.views.player_view import view_of
from italianwars.views.scene import Scene


class StagedTurn:
    """A turn played from its inputs. `past` is the opening and each turn up to this one.

    It has a `stage` in a run, the inputs `previewed` in a preview, and neither in a replay.
    """

    def __init__(
        self,
        folder: Folder,
        game: Game,
        earlier: list[Results],
        outcome: Sealed | Waiting,
        stage: Stage | None = None,
        previewed: Inputs | None = None,
    ) -> None:
        self.name = seated(folder.config(), game.tables.start).name
        self.game, self.outcome = game, outcome
        self.map_folder = folder.map if folder.map.is_dir() else None
        self.past = [*earlier, Results.of(outcome.turn.slug, game, outcome)]
        self.frames = Frames(folder, self.past, game)
        self.folder, self.stage, self.previewed = folder, stage, previewed
        self._drawn: tuple[Scene, bytes] | None = None

    @classmethod
    def open(cls, campaign: str = ".", turn: str = "") -> Self:
        """Play the turn that `italianwars run` has staged.

        In a notebook run by hand, replay a sealed turn or preview the open one, and write nothing.
        """
        here = Path(campaign).resolve()
        folder = Folder.open(campaign_root(here) or here)
        wanted = read_turn(turn) if turn else folder.open_turn()
        records = [folder.record(each) for each in folder.sealed() if each < wanted]
        if name := os.environ.get(STAGE_VARIABLE):
            stage = Stage(folder.work / name, wanted)
            return cls._replayed(folder, [*records, stage.record], stage)
        if wanted in folder.sealed():
            return cls._replayed(folder, [*records, folder.record(wanted)], None)
        folder.expect_open(wanted)
        opened = OpenTurn(folder)
        return cls(folder, opened.game, history(folder), opened.preview(), None, opened.inputs)

    @classmethod
    def _replayed(cls, folder: Folder, records: list[Record], stage: Stage | None) -> Self:
        earlier = [records[0].opening, *(record.results for record in records[:-1])]
        game = records[-1].game()
        outcome = records[-1].inputs().resolve(game, earlier[-1].state(), folder.dice())
        return cls(folder, game, earlier, outcome, stage)

    def draw(self, scene: Scene) -> bytes:
        """The turn's map, drawn once for the notebook and the papers."""
        if self._drawn is None or self._drawn[0] != scene:
            self._drawn = scene, map_png(scene, self.map_folder)
        return self._drawn[1]

    def hand_over_map(self) -> None:
        """For the papers, which the run is making meanwhile."""
        if self.stage and not self.stage.map.exists():
            scene = public_scene(view_of(self.game, self.outcome, None))
            drawn = draw_turn_map(scene, self.map_folder, self.draw(scene))
            self.stage.map.write_bytes(msgspec.msgpack.encode(drawn))

    def finish(self) -> None:
        """The notebook's last cell. Without it the run fails."""
        if self.stage:
            self.hand_over_map()
            self.stage.marker.touch()
