"""A trained LSTM policy, run with NumPy alone."""

from collections.abc import Mapping

import numpy as np

from mazetui.engine.arrays import Array, expect
from mazetui.engine.policy import Player
from mazetui.engine.world import World


class RecurrentPlayer(Player):
    """`inputs[cell]` is the cell's whole contribution to the four gates. Two dense layers follow the LSTM."""

    kind = "lstm"

    def __init__(self, world: World, weights: Mapping[str, Array]) -> None:
        """Raises `ValueError` if the weights do not fit together."""
        hidden, dense = (len(np.atleast_1d(weights.get(name, ()))) for name in ("recurrent", "dense_bias"))
        shapes = {
            "inputs": (world.cells, 4 * hidden),
            "recurrent": (hidden, 4 * hidden),
            "dense": (hidden, dense),
            "dense_bias": (dense,),
            "second": (dense, dense),
            "second_bias": (dense,),
            "output": (dense, 4),
            "output_bias": (4,),
        }
        self._weights = {name: expect(weights, name, np.float32, shape) for name, shape in shapes.items()}
        self.reset()

    def reset(self, seed: int = 0) -> None:
        self._hidden = self._carry = np.zeros(len(self._weights["recurrent"]), np.float32)

    def act(self, cell: int) -> int:
        w = self._weights
        gates = (w["inputs"][cell] + self._hidden @ w["recurrent"]).reshape(4, -1)
        admit, keep, _, reveal = 0.5 + 0.5 * np.tanh(0.5 * gates)  # The logistic function, without overflow.
        self._carry = keep * self._carry + admit * np.tanh(gates[2])
        self._hidden = reveal * np.tanh(self._carry)
        features = np.tanh(np.tanh(self._hidden @ w["dense"] + w["dense_bias"]) @ w["second"] + w["second_bias"])
        return int((features @ w["output"] + w["output_bias"]).argmax())

    def arrays(self) -> dict[str, Array]:
        return self._weights
