"""Train the opponents that ship in saves/. Run with `make opponents`."""

from dataclasses import replace

import mazetui
from mazetui.engine import catalog, places
from mazetui.engine.game.opponents import SAVE_SUFFIXES, train_opponent


def main() -> None:
    worlds = [mazetui.load_world(name) for name in mazetui.BUILT_IN]
    worlds += [mazetui.load_world(world, slippery=True) for world in worlds if world.is_lake]
    for world in worlds:
        for rung, suffix in SAVE_SUFFIXES.items():
            # Without its timing, the same run gives the same file.
            result = replace(train_opponent(world, rung), train_seconds=0.0, learner_state={})
            name = catalog.save_name(world, suffix)
            mazetui.save(result, places.SHIPPED_SAVES / f"{name}.npz", force=True)
            print(f"{name}: {result.summary}")


if __name__ == "__main__":
    main()
