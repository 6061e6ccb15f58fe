"""Sweeps, and the two papers reproduced with them."""
