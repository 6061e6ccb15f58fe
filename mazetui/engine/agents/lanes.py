"""The layout of a tabular learner's state, shared by the kernels and the code around them."""

import numpy as np

Q_LEARNING, SARSA, Q_LAMBDA, DYNA_Q = range(4)
CONSTANT, LINEAR, EXPONENTIAL = range(3)
#: A lane's status. An episode that has ended stays on view until the next step.
ENDED, UNDER_WAY = 0, 1
#: Flags of a step: epsilon chose it; it was not a greedy action.
EXPLORED, OFF_POLICY = 1, 2
NOT_DRIVEN = 4
NOTHING_KEPT = 2**62
OUTCOMES_KEPT = 8
UPDATES_LOGGED = 16

#: Where a learner stands in its run. This is what a save holds.
PROGRESS = [
    ("random", "u8"),
    ("cell", "u4"),
    ("state", "u4"),
    ("steps", "u4"),
    ("live_exit", "i4"),
    ("status", "u1"),
    ("explore_below", "u8"),
    ("epsilon", "f8"),
    ("alpha", "f8"),
    # `lessons` are the episodes that were not greedy trials; `wins` and `recent` count only those.
    ("episodes", "i8"),
    ("lessons", "i8"),
    ("wins", "i8"),
    ("recent", "u8"),
    ("first_win_epsilon", "f8"),
    ("env_steps", "i8"),
    ("attempt", "i8"),
    ("kept_score", "i8"),
    ("kept_wins", "i8"),
    ("pairs_modelled", "u4"),
]
#: Its latest choice, its settings, and what its caller wants of the next slice.
CONTROLS = [
    ("action", "u1"),
    ("flags", "u1"),
    ("observed", "?"),
    ("driven_action", "u1"),
    ("decay", "u1"),
    ("gamma", "f8"),
    ("epsilon_start", "f8"),
    ("epsilon_end", "f8"),
    ("alpha_start", "f8"),
    ("alpha_end", "f8"),
    ("trace_decay", "f8"),
    ("planning_steps", "i8"),
    ("trial_every", "i8"),
    ("attempt_began", "i8"),
    ("attempt_ends", "i8"),
    ("pause_at", "i8"),
    ("logged", "i8"),
]
LANE = np.dtype(PROGRESS + CONTROLS, align=True)
NOTE = np.dtype([("cell", "u4"), ("reward", "i2"), ("flags", "u2")])
OUTCOME = np.dtype([("state", "u4"), ("reward", "i2"), ("ended", "u2")])
#: A pair is `4 * state + action`.
UPDATE = np.dtype([("pair", "u8"), ("reward", "f8"), ("future", "f8"), ("old", "f8"), ("new", "f8")])
