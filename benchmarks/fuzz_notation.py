"""Feeds damaged lines to the readers: `python benchmarks/fuzz_notation.py [COUNT] [SEED]`."""

import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.reading.promises import check_all
from tests.reading.reading import start
from tests.reading.samples import Sampler, damaged


def main(count: int = 20_000, seed: int = 1494) -> int:
    sampler, faults = Sampler(start().game.tables, Random(seed)), 0
    for _ in range(count):
        text = damaged(sampler)
        try:
            check_all(text)
        except Exception as error:
            faults += 1
            print(f"{text!a}: {error!a}")
    print(f"{count:,} texts, each read as a Return, as gm.txt and as a name: {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
