"""Every speed figure of docs/performance.md: `make bench`, or `make bench CHAT=chats.json`."""

import argparse
import tempfile
from pathlib import Path

import scale
import versus_mem0
from decade import Decade


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chat", type=Path, help="a plain chats.json for the comparison; default: invented messages")
    parser.add_argument("--only", choices=("mem0", "scale"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if arguments.only != "mem0":
            scale.measure_ingest(folder)
            scale.measure_commands(folder)
        if arguments.only != "scale":
            versus_mem0.compare(arguments.chat or Decade().write(folder / "files", 1_800)[0], folder)


if __name__ == "__main__":
    main()
