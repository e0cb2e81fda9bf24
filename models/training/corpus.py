"""The training text. A row's split depends on its text alone, so adding sentences moves no other row."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zlib import crc32

from iremember_cli.text import fold

SENTENCES = Path(__file__).parent / "sentences"
CATEGORIES = ("health", "religion", "politics", "sexuality", "ethnicity", "union", "criminal", "immigration")

# Public sets whose licences allow commercial use without share-alike, and how many rows of each an epoch draws.
NAME_SETS = {"en_wnut17": 700, "en_btc": 400, "ar_wojood": 350, "fr_novels": 300}
SENTIMENT_SETS = {"en_goemotions": 700, "en_xed": 700, "arabizi_tunizi": 100}

Place = tuple[int, int]


@dataclass(frozen=True)
class Row:
    text: str
    source: str
    language: str
    names: tuple[Place, ...] | None  # None: not labelled
    labels: dict[str, float] = field(default_factory=dict)  # by reading; one that is missing is not labelled
    flag: str = ""


def split_of(row: Row) -> str:
    """`tune` chooses settings and thresholds; `test`, for public name sets only, gives the published figures."""
    lot = crc32(fold(row.text).encode()) % 100
    if lot < 7:
        return "tune"
    return "test" if lot >= 75 and row.source in NAME_SETS else "train"


def own_sentences() -> list[Row]:
    rows = {}
    for file in sorted(SENTENCES.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            language, _style, tone, flag, marked = line.split("|")
            labels = {"bearing": tone != "0", "sensitive": flag in CATEGORIES, "promise": flag == "promise"}
            if tone != "0":
                labels["polarity"] = tone == "1"
            text, names = unmark(marked)
            rows[fold(text)] = Row(
                text, "own", language, names, {key: float(is_so) for key, is_so in labels.items()}, flag
            )
    return list(rows.values())


def unmark(marked: str) -> tuple[str, tuple[Place, ...]]:
    """The text without its [brackets], and where they were."""
    text, names = "", []
    for index, part in enumerate(re.split(r"[\[\]]", marked)):
        if index % 2:
            names.append((len(text), len(text) + len(part)))
        text += part
    return text, tuple(names)


def name_rows(data: Path, source: str) -> list[Row]:
    rows = read_lines(data / "ner" / f"{source}.jsonl")
    return [Row(row["text"], source, row["lang"], tuple(sorted(map(tuple, row["people"])))) for row in rows]


def sentiment_rows(data: Path, source: str) -> list[Row]:
    """Mood is not relationship tone, so these rows teach only which way a sentence leans, not whether it counts."""
    return [
        Row(re.sub(r"\[(NAME|PERSON)\]", "Sam", row["text"]), source, row["lang"], None, {"polarity": row["label"] > 0})
        for row in read_lines(data / "sentiment" / f"{source}.jsonl")
        if row["label"]
    ]


def spare_names(data: Path, rows: list[Row]) -> dict[str, list[str]]:
    """Names to swap in, by language, and by script under "latin" and "arabic"."""
    pools = defaultdict(set)
    for row in rows:
        for start, end in row.names or ():
            if (name := row.text[start:end]).isalpha() and len(name) > 2 and is_arabic(name) == (row.language == "ar"):
                pools[row.language].add(name.capitalize())
    pools["latin"] = {row["latin"] for row in read_lines(data / "names" / "given_names_popular.jsonl") if row["latin"]}
    for row in read_lines(data / "names" / "arabic_latin_wikidata.jsonl"):
        if row["count"] >= 6 and len(row["latin"]) > 3 and row["latin"].isalpha():
            pools["arabic"].add(row["native"])
            pools["latin"].add(row["latin"].capitalize())
    return {key: sorted(names) for key, names in pools.items()}


def is_arabic(name: str) -> bool:
    return "\u0600" <= name[0] <= "\u06ff"


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
