"""The `irem` command on a throwaway store."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

PASSPHRASE = "a throwaway one"


class Irem:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._env = os.environ | {"IREM_HOME": str(folder / "home"), "IREM_PASSPHRASE": PASSPHRASE, "TZ": "UTC"}

    def run(self, *args: object) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "iremember_cli", *map(str, args)]
        return subprocess.run(command, env=self._env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")

    def json(self, *args: object) -> Any:
        done = self.run(*args)
        if done.returncode:
            sys.exit(f"irem {args[0]} exited with status {done.returncode}: {done.stderr}")
        return json.loads(done.stdout)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def export(self) -> Any:
        return self.json("export", "--format", "json")

    def ask_all(self, questions: list[str], *options: object) -> Any:
        lines = "".join(" ".join(question.split()) + "\n" for question in questions)
        return self.json("ask", "--from", self.write("questions.txt", lines), "--json", *options) if questions else []


@contextmanager
def new_store() -> Iterator[Irem]:
    with TemporaryDirectory() as folder:
        yield Irem(Path(folder))


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
