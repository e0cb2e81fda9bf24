"""Draw docs/demo.svg from what `irem demo` really prints. Run `python docs/draw_demo.py` when that changes."""

import os
import subprocess
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

COLUMNS = 80
CELL, LINE, MARGIN = 8.4, 19, 20  # pixels
PAPER, INK, DIM = "#16191d", "#dfe3e8", "#8f99a5"
COLOURS = {1: "#f47067", 2: "#57c785", 3: "#e3b341", 6: "#56c2d6"}  # by ANSI number
FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"


def demo_lines() -> list[Text]:
    terminal = {"TTY_COMPATIBLE": "1", "TERM": "xterm", "NO_COLOR": "", "COLUMNS": str(COLUMNS)}
    command = [sys.executable, "-m", "iremember_cli", "demo"]
    printed = subprocess.check_output(command, env={**os.environ, **terminal}, encoding="utf-8")
    # The last paragraph only says what to try next.
    return list(Text.from_ansi("\x1b[1m$ irem demo\x1b[0m\n" + printed.rsplit("\n\n", 1)[0]).split())


def shapes(segment: Segment, column: int, row: int) -> Iterator[str]:
    """Bars are drawn, and words pinned to their column, so that the viewer's fonts cannot shift them."""
    style, text = segment.style or Style(), segment.text.strip()
    colour = COLOURS[style.color.number or 0] if style.color else DIM if style.dim else INK
    x = MARGIN + CELL * (column + len(segment.text) - len(segment.text.lstrip()))
    y, width = MARGIN + LINE * row, CELL * cell_len(text)
    if set(text) == {"█"}:
        yield f'<rect x="{x:.1f}" y="{y + 3}" width="{width:.1f}" height="{LINE - 5}" fill="{colour}"/>'
    elif text == "│":
        yield f'<rect x="{x + CELL / 2:.1f}" y="{y}" width="1" height="{LINE}" fill="{colour}"/>'
    elif text:
        weight = ' font-weight="bold"' if style.bold else ""
        # Stretching would pull joined Arabic letters apart.
        length = "" if any("\u0600" <= letter <= "\u06ff" for letter in text) else f' textLength="{width:.1f}"'
        words = escape(text, quote=False).replace("  ", "\u00a0\u00a0")  # SVG collapses ordinary spaces
        yield f'<text x="{x:.1f}" y="{y + 14}" fill="{colour}"{weight}{length}>{words}</text>'


def main() -> None:
    lines, console = demo_lines(), Console()
    width, height = round(2 * MARGIN + CELL * COLUMNS), 2 * MARGIN + LINE * len(lines)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' font-family="{FONTS}" font-size="14">',
        "<title>irem demo: a trend with its chart, what the quarrels were about, and what is coming up</title>",
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
    ]
    for row, line in enumerate(lines):
        column = 0
        for segment in Segment.simplify(line.render(console)):
            parts += shapes(segment, column, row)
            column += segment.cell_length
    Path(__file__).with_name("demo.svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")


if __name__ == "__main__":
    main()
