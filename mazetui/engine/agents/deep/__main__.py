"""Serves one learner's calls over standard input and output, until the other end goes away."""

import os
import pickle
import sys
from typing import Any

from mazetui.engine.errors import MazetuiError


def receive() -> tuple[str, tuple[Any, ...]]:
    try:
        name, arguments = pickle.load(sys.stdin.buffer)
    except EOFError:
        os._exit(0)
    return name, arguments


def main() -> None:
    # Libraries may print, so answers get a descriptor of their own.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    _, (world, plan) = receive()
    try:
        from mazetui.engine.agents.deep.coach import Coach

        Coach(world, plan, receive, send).run()
    except Exception as error:
        cause = str(error).partition("\n")[0]
        send(MazetuiError(f"Training the network failed: {type(error).__name__}: {cause}"))


main()
