"""Draw the manual's curve of a battle by auto: ``python docs/auto_odds.py``."""

from pathlib import Path

from italianwars.bundled import bundled
from italianwars.game_data import load_tables
from italianwars.plots.canvas import FAINT, MUTED, chart_axes, chart_png, dress
from italianwars.rules.battles.auto import chances

if __name__ == "__main__":
    figures, strengths = load_tables(bundled("data")).tabletop.auto, range(50, 301, 5)
    odds = [chances(figures, {"it": each, "the enemy": 100}) for each in strengths]
    ratios, axes = [each / 100 for each in strengths], chart_axes()
    lines = {"it": ("Wins", "#89001e"), "the enemy": ("Loses", "#1d4e89"), None: ("Draws", MUTED)}
    for winner, (label, colour) in lines.items():
        axes.plot(ratios, [100 * float(each[winner]) for each in odds], color=colour, label=label)
    unit = "Chance in percent, against a side's strength as a multiple of its enemy's"
    dress(axes, "A battle by auto", unit, left=0.06, right=0.97)
    axes.grid(color=FAINT)
    axes.legend(frameon=False)
    (Path(__file__).parent / "images" / "auto-odds.png").write_bytes(chart_png(axes, 900))
