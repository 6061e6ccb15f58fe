"""The link to the terminal: few bytes, slow lines, old terminals and sudden ends."""
