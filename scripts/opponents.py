"""Train the opponents that ship in saves/. Run with `make opponents`."""

from dataclasses import replace

import mazetui
from mazetui.engine import catalog, places


def main() -> None:
    worlds = [mazetui.load_world(name) for name in mazetui.BUILT_IN]
    worlds += [mazetui.load_world(world, slippery=True) for world in worlds if world.is_lake]
    for world in worlds:
        # Without its timing, the same run gives the same file.
        result = replace(mazetui.train(world), train_seconds=0.0)
        name = catalog.save_name(world, "q")
        mazetui.save(result, places.SHIPPED_SAVES / f"{name}.npz", force=True)
        print(f"{name}: {result.summary}")


if __name__ == "__main__":
    main()
