"""Numbers that must fit in a few characters."""

import math


def format_value(value: float, width: int = 6) -> str:
    """A Q-value with as many decimals as fit."""
    if value == -math.inf:
        return "wall" if width >= 4 else ""
    texts = [f"{value:.{decimals}f}" for decimals in (3, 2, 1, 0)]
    if width < 5:
        texts = [text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text for text in texts]
    return next((text for text in texts if len(text) <= width), f"{value:.0e}".replace("e+0", "e"))


def compact(value: float, width: int = 4) -> str:
    """A count in few characters, such as 4500, 94k or 1.2M."""
    texts = [f"{value:.0f}"]
    for power, suffix in enumerate("kMGTP", 1):
        scaled = value / 1000**power
        texts += [f"{scaled:.1f}{suffix}".removeprefix("0"), f"{scaled:.0f}{suffix}"]
    return next((text for text in texts if len(text) <= width), texts[-1])


def format_gap(share: float) -> str:
    return f"{share:.1%}" if share < 0.0995 else f"{share:.0%}" if share < 9.995 else f"{share:.0f}×"
