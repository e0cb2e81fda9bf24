"""Everything that depends on a language: one folder a language, one TOML file a topic."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr", "ar", "es", "de")


@cache
def load(topic: str) -> dict[str, dict[str, Any]]:
    """The topic's data by language code, for each language that has it."""
    files = sorted(Path(__file__).parent.glob(f"*/{topic}.toml"))
    return {file.parent.name: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


def pooled(topic: str, key: str) -> list[Any]:
    """One list of a topic over all languages, since people mix them within a sentence."""
    return [item for data in load(topic).values() for item in data.get(key, [])]
