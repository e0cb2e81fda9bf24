"""Labelled pairs of names from a folder of public name lists, with hard negatives from the matcher's own blocks."""

import json
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from iremember_cli.lang.spelling import plain, script_of, sound
from iremember_cli.people.names.match import blocking_keys

Pair = tuple[str, str]
WIKIDATA = {"Arab": "arabic_latin_wikidata.jsonl", "Cyrl": "cyrillic_latin_wikidata.jsonl"}


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def held_out(word: str) -> bool:
    """A fifth of all names, by sound, so that no spelling of a held-out name is trained or tuned on."""
    return zlib.crc32(sound(plain(word)).encode()) % 5 == 0


def spelt_pairs(path: Path) -> list[Pair]:
    """(Latin, native) spellings of one name."""
    pairs = {(plain(row["latin"]), plain(row["native"])) for row in rows(path)}
    return sorted((a, b) for a, b in pairs if len(a) > 1 and len(b) > 1 and a.isascii() and script_of(b))


class Blocks:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = defaultdict[str, set[str]](set)
        for word in set(words):
            for key in blocking_keys(word):
                self._words[key].add(word)

    def beside(self, word: str) -> list[str]:
        return sorted({other for key in blocking_keys(word) for other in self._words[key]} - {word})


def hard_negatives(pairs: list[Pair], known: list[Pair], each: int, chance: random.Random) -> list[Pair]:
    """For each pair, other native names from the blocks of its Latin name that no known pair gives that sound."""
    blocks = Blocks(native for _, native in pairs)
    same = {(sound(latin), native) for latin, native in known}
    negatives = []
    for latin, _ in pairs:
        others = [native for native in blocks.beside(latin) if (sound(latin), native) not in same]
        negatives += [(latin, native) for native in chance.sample(others, min(each, len(others)))]
    return negatives
