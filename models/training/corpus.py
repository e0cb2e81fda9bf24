"""The training text. A row's split depends on its text alone, so adding sentences moves no other row."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from zlib import crc32

from iremember_cli.reader.wordlists import sensitivity
from iremember_cli.text import fold

SENTENCES = Path(__file__).parent / "sentences"
CATEGORIES = ("health", "religion", "politics", "sexuality", "ethnicity", "union", "criminal", "immigration")

# Public sets whose licences allow commercial use without share-alike, and how many rows of each an epoch draws.
NAME_SETS = {"en_wnut17": 1000, "en_btc": 800, "ar_wojood": 450, "fr_novels": 300}
SENTIMENT_SETS = {
    "en_goemotions": 1000,
    "en_xed": 600,
    "fr_xed": 250,
    "ar_xed": 150,
    "es_xed": 100,
    "de_xed": 100,
    "arabizi_tunizi": 150,
}

Place = tuple[int, int]


@dataclass(frozen=True)
class Row:
    text: str
    source: str
    language: str
    names: tuple[Place, ...] | None  # None: not labelled
    labels: dict[str, bool] = field(default_factory=dict)  # by reading; one that is missing is not labelled
    flag: str = ""
    lookalikes: tuple[Place, ...] = ()  # pets, places and brands, which any name could stand in for


def split_of(row: Row) -> str:
    """`tune` chooses settings and thresholds; `test`, for public name sets only, gives the published figures."""
    lot = crc32(fold(row.text).encode()) % 100
    if lot < 7:
        return "tune"
    return "test" if lot >= 75 and row.source in NAME_SETS else "train"


def own_sentences(folder: Path = SENTENCES) -> list[Row]:
    rows = {}
    for file in sorted(folder.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            language, _style, tone, flag, marked = line.split("|")
            text, names, lookalikes = unmark(marked)
            rows[fold(text)] = Row(text, "own", language, names, read_labels(tone, flag), flag, lookalikes)
    return list(rows.values())


def years() -> list[Row]:
    """Lines in the run of a journal or a chat. Each file is one writer, and is the rows' `source`."""
    return [
        Row(text, file.stem, file.stem[:2], None, read_labels(tone, flag), flag)
        for file in sorted((SENTENCES / "years").glob("*.txt"))
        for _style, tone, flag, text in (line.split("|") for line in file.read_text(encoding="utf-8").splitlines())
    ]


def read_labels(tone: str, flag: str) -> dict[str, bool]:
    labels = {"sensitive": flag in CATEGORIES, "promise": flag == "promise"}
    if tone != "?":
        labels["bearing"] = tone != "0"
    if labels.get("bearing"):
        labels["polarity"] = tone == "1"
    return labels


def unmark(marked: str) -> tuple[str, tuple[Place, ...], tuple[Place, ...]]:
    """The plain text, and the places of its [names] and its {lookalikes}."""
    text = ""
    places: dict[str, list[Place]] = {"[": [], "{": []}
    for index, part in enumerate(re.split(r"(\[.*?\]|\{.*?\})", marked)):
        if index % 2:
            places[part[0]].append((len(text), len(text) + len(part) - 2))
        text += part[1:-1] if index % 2 else part
    return text, tuple(places["["]), tuple(places["{"])


def name_rows(data: Path, source: str) -> list[Row]:
    return [
        Row(row["text"], source, row["lang"], tuple(sorted(map(tuple, row["people"]))))
        for row in read_lines(data / "ner" / f"{source}.jsonl")
    ]


def sentiment_rows(data: Path, source: str) -> list[Row]:
    """Mood is not relationship tone, so these rows teach only which way a sentence leans, not whether it counts."""
    return [
        Row(re.sub(r"\[(NAME|PERSON)\]", "Sam", row["text"]), source, row["lang"], None, {"polarity": row["label"] > 0})
        for row in read_lines(data / "sentiment" / f"{source}.jsonl")
        if row["label"]
    ]


def presumed_harmless(row: Row) -> Row:
    """Public text with no word from the gate's lists. Without it the head takes anything unfamiliar for a secret."""
    return row if any(sensitivity(row.text)) else replace(row, labels={**row.labels, "sensitive": False})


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
