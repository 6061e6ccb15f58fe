"""The headless engine: worlds, solvers, learners and saves. It imports no user interface."""
