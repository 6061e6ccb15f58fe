"""Stand-ins for terminals that can show only ASCII. Each is as wide as what it replaces."""

import sys
import unicodedata

from rich.cells import cell_len

_STAND_INS = {
    "#": "█▇▓■▊▉",
    "'": "▀",
    ",": "▄",
    "_": "▁▔",
    ":": "▒",
    ".": "·░•□☆…",
    "-": "─╌−▂▃",
    "=": "━╸╺▅▆",
    "|": "│▏▎▍▌▐▕┃",
    "+": "┼┌┐└┘├┤┬┴╭╮╯╰┏┓┗┛±",
    "<": "←◀◂╴",
    ">": "→▶▸╶",
    "^": "↑▲╵",
    "v": "↓▼╷✓",
    "*": "★",
    "x": "×✗",
    "O": "○●",
    "o": "◌",
    "r": "↻",
    "a": "α",
    "g": "γ",
    "e": "ε",
    "L": "λ",
}


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKD", chr(code)).encode("ascii", "ignore").decode()
        self[code] = chr(code) if code < 128 else (plain[:1] or "?") * cell_len(chr(code))
        return self[code]


_TABLE = _Table({ord(char): plain for plain, chars in _STAND_INS.items() for char in chars})


def to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_TABLE)


def for_encoding(text: str) -> str:
    """`text` as it is if standard output can carry it."""
    return text if (sys.stdout.encoding or "utf").lower().startswith("utf") else to_ascii(text)
