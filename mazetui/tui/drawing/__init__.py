"""Pure drawing: from grids, walkers and snapshots to characters and inks. No widgets here."""
