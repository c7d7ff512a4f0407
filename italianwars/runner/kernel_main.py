"""What the season notebook's kernel runs first. It loads while the run is reading the inbox."""

import gc
import sys
from importlib import import_module


def main() -> None:
    gc.set_threshold(200_000)  # it lives for a few turns, and need not look for cycles so often
    sys.modules.update(dict.fromkeys(("debugpy", "jedi")))  # type: ignore[arg-type]  # nobody types
    for module in ("italianwars.api.campaign", "italianwars.runner.record"):
        import_module(module)
    from ipykernel.kernelapp import launch_new_instance
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    # Nobody sees a figure before it is saved, yet geopandas would draw it after each layer.
    FigureCanvasAgg.draw_idle = lambda self: None  # type: ignore[method-assign,misc]
    launch_new_instance([*sys.argv[1:], "--HistoryManager.enabled=False"])


if __name__ == "__main__":
    main()
