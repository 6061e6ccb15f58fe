"""What the terminal shows and what it should show, so that only the difference is sent.

Textual rewrites a changed line from its widget's left edge, with both colours before every run.
"""

from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.console import Console
from rich.style import Style
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.strip import Strip

#: The codes for its attributes, its colour and its background.
Look = tuple[str, str, str]
#: Its text is empty where a wide character to its left covers it.
Cell = tuple[str, Look]
_UNKNOWN: Cell = ("\0", ("", "", ""))
# Rewriting this many unchanged characters is no longer than moving the cursor over them.
_SHORT_GAP = 3


class ShadowScreen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._look = lru_cache(maxsize=4096)(self._look_of)
        self.reset(0, 0)

    def reset(self, width: int, height: int) -> None:
        """Forget what the terminal shows."""
        self.size = (width, height)
        self._wanted = [[_UNKNOWN] * width for _ in range(height)]
        self._shown = [[_UNKNOWN] * width for _ in range(height)]
        self._touched: set[int] = set()

    @property
    def is_behind(self) -> bool:
        return bool(self._touched)

    def update(self, update: ChopsUpdate | LayoutUpdate) -> None:
        width, height = self.size
        for x, y, strip in _strips(update):
            if 0 <= y < height and 0 <= x < width:
                cells = self._cells(strip)[: width - x]
                self._wanted[y][x : x + len(cells)] = cells
                self._touched.add(y)

    def catch_up(self) -> str:
        """The text that brings the terminal up to date."""
        pieces: list[str] = []
        pen: Look | None = None
        for y in sorted(self._touched):
            wanted, shown, cursor = self._wanted[y], self._shown[y], -1
            for x in [x for x, cell in enumerate(wanted) if cell != shown[x]] if wanted != shown else ():
                if x < cursor:
                    continue
                if cursor < 0 or x - cursor > _SHORT_GAP or any(cell[1] != pen for cell in wanted[cursor:x]):
                    cursor = x - (x > 0 and not wanted[x][0])
                    pieces.append(f"\x1b[{y + 1};{cursor + 1}H")
                end = x + 1 + (x + 1 < len(wanted) and not wanted[x + 1][0])
                for text, look in wanted[cursor:end]:
                    change, pen = _pen_change(pen, look, text == " ")
                    pieces += (change, text)
                cursor = end
            self._shown[y] = wanted.copy()
        self._touched.clear()
        return "".join(pieces) + "\x1b[m" * bool(pieces)

    def _cells(self, strip: Strip) -> list[Cell]:
        cells: list[Cell] = []
        for text, style, _ in strip:
            look = self._look(style)
            # A space shows only its background, so its colour is no reason to send it again.
            blank = (" ", look if look[0].strip("1") else ("", "", look[2]))
            if cell_len(text) == len(text) and (text.isascii() or min(map(cell_len, set(text))) == 1):
                cells += [blank if char == " " else (char, look) for char in text]
            else:
                for start, end, width in split_graphemes(text)[0]:
                    cells += [(text[start:end], look), ("", look)][:width]
        return cells

    def _look_of(self, style: Style | None) -> Look:
        style = style or Style()
        system = self._console._color_system
        attributes = (
            ("1", style.bold),
            ("2", style.dim),
            ("3", style.italic),
            ("4", style.underline),
            ("7", style.reverse),
        )
        colour, background = (
            ";".join(each.downgrade(system).get_ansi_codes(is_text)) if each and system else ("49", "39")[is_text]
            for each, is_text in ((style.color, True), (style.bgcolor, False))
        )
        return ";".join(code for code, is_on in attributes if is_on), colour, background


@lru_cache(maxsize=4096)
def _pen_change(pen: Look | None, look: Look, is_blank: bool) -> tuple[str, Look]:
    if pen and is_blank and not look[1] and not pen[0].strip("1"):
        look = (*pen[:2], look[2])
    same_attributes = pen is not None and pen[0] == look[0]
    codes = [new for old, new in zip(pen, look, strict=True) if old != new] if pen and same_attributes else ["0", *look]
    return f"\x1b[{';'.join(filter(None, codes))}m" if any(codes) else "", look


def _strips(update: ChopsUpdate | LayoutUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(line)
    else:
        # Outside the spans, a line's strips hold only what lies behind the widgets.
        for y, left, right in update.spans:
            for x, strip in update.chops[y].items():
                if strip is not None and x < right and x + strip.cell_length > left:
                    yield x, y, strip.crop(0, right - x)
