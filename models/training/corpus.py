"""The training text as rows. A row's split depends on its text or its life alone, so adding text moves no other row."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from zlib import crc32

from iremember_cli.reader.labels import PHRASE_KINDS, TAGS
from iremember_cli.reader.wordlists import sensitivity
from iremember_cli.text import fold
from models.training.life_format import CATEGORIES, LabelledSpan, Life, Line
from models.training.litbank import novels

SENTENCES = Path(__file__).parent / "sentences"

# Public sets whose licences allow commercial use without share-alike, and how many rows of each an epoch draws.
NAME_SETS = {"en_wnut17": 700, "en_btc": 500, "ar_wojood": 350, "fr_novels": 200}
SENTIMENT_SETS = {
    "en_goemotions": 700,
    "en_10dimensions": 500,
    "en_xed": 400,
    "fr_xed": 300,
    "ar_xed": 200,
    "es_xed": 200,
    "de_xed": 200,
    "arabizi_tunizi": 600,
}
EVERYDAY_SETS = {"tatoeba": 1500}
# Long sentences, as some diarists write them. Without these the gate finds a secret in one of every ten.
PROSE_SETS = {"en_prose": 450, "fr_prose": 350}
PUBLIC_SETS = NAME_SETS | SENTIMENT_SETS | EVERYDAY_SETS | PROSE_SETS
_PROSE_LENGTHS = range(110, 300)  # characters
_MEASURED_EVERYDAY_ROWS = 500  # the first ones, which never train
_RULED_OUT_BY_TONE = {
    "0": ("conflict", "apology", "affection"),
    "1": ("conflict", "broken"),
    "-1": ("support", "affection", "kept"),
}


@dataclass(frozen=True)
class Row:
    text: str
    source: str
    language: str
    labels: dict[str, bool] = field(default_factory=dict)  # by reading or category; a missing one is not labelled
    spans: tuple[LabelledSpan, ...] = ()
    marked: tuple[str, ...] = ()  # the kinds of span of which every one is marked
    genders: dict[str, str] = field(default_factory=dict)  # by the spans' person
    in_journal: bool = False
    is_decoy: bool = False

    @property
    def is_public(self) -> bool:
        return self.source in PUBLIC_SETS


def split_of(row: Row) -> str:
    """`tune` calibrates the heads; `test`, for public name sets only, gives the published figures."""
    lot = crc32(fold(row.text).encode()) % 100
    if lot < 4:
        return "tune"
    return "test" if lot >= 75 and row.source in NAME_SETS else "train"


def lone_sentences(folder: Path = SENTENCES) -> list[Row]:
    rows = {}
    for file in sorted(folder.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            language, style, tone, flag, marked = line.split("|")
            text, spans = _unmark(marked)
            labels = read_labels(tone, flag)
            row = Row(text, "sentences", language, labels, spans, ("name",), {}, style == "j", flag == "decoy")
            rows[fold(text)] = row
    return list(rows.values())


def years() -> dict[str, list[Row]]:
    """Lines in the run of a journal or a chat, with no senders, dates or spans. Each file is one writer."""
    return {
        file.stem: [
            Row(
                text, "years", file.stem[:2], read_labels(tone, flag), in_journal=style == "j", is_decoy=flag == "decoy"
            )
            for style, tone, flag, text in (line.split("|") for line in file.read_text(encoding="utf-8").splitlines())
        ]
        for file in sorted((SENTENCES / "years").glob("*.txt"))
    }


def life_row(life: Life, line: Line) -> Row:
    whose = line.sensitive_of
    labels = {flag: flag in line.flags for flag in ("promise", *TAGS, *CATEGORIES)}
    labels |= {"sensitive": bool(whose), "bearing": line.tone != 0}
    if line.tone:
        labels["polarity"] = line.tone > 0
    if whose:
        labels["own"] = whose == {line.writer}
    genders = {"me": life.owner_gender} | {key: person.gender for key, person in life.people.items()}
    spans = tuple(replace(span, relative_to=None) if span.relative_to == line.writer else span for span in line.spans)
    spans += tuple(LabelledSpan(*place, "telling", "") for place in line.telling)
    marked = ("name", *PHRASE_KINDS, "telling")
    in_journal = line.thread == "journal"
    return Row(line.text, "lives", life.language, labels, spans, marked, genders, in_journal, "decoy" in line.flags)


def read_labels(tone: str, flag: str) -> dict[str, bool]:
    flag, _, whose = flag.partition(":")
    labels = {"sensitive": flag in CATEGORIES, "promise": flag == "promise"} | ({"own": whose == "me"} if whose else {})
    labels |= {category: flag == category for category in CATEGORIES}
    if tone != "?":
        labels |= {"bearing": tone != "0"} | dict.fromkeys(_RULED_OUT_BY_TONE[tone], False)
    if labels.get("bearing"):
        labels["polarity"] = tone == "1"
    return labels


def _unmark(marked: str) -> tuple[str, tuple[LabelledSpan, ...]]:
    """The plain text, with its [names] and its {things that look like names}."""
    text, spans = "", []
    for index, part in enumerate(re.split(r"(\[.*?\]|\{.*?\})", marked)):
        if index % 2:
            spans.append(LabelledSpan(len(text), len(text) + len(part) - 2, "name" if part[0] == "[" else "thing", ""))
        text += part[1:-1] if index % 2 else part
    return text, tuple(spans)


def name_rows(data: Path, source: str) -> list[Row]:
    return [
        Row(row["text"], source, row["lang"], {}, spans, ("name",))
        for row in read_lines(data / "ner" / f"{source}.jsonl")
        for spans in [tuple(LabelledSpan(start, end, "name", "") for start, end in sorted(row["people"]))]
    ]


def sentiment_rows(data: Path, source: str) -> list[Row]:
    """Mood is not relationship tone, so these rows teach only which way a sentence leans, not whether it counts."""
    return [
        Row(re.sub(r"\[(NAME|PERSON)\]", "Sam", row["text"]), source, row["lang"], {"polarity": label > 0})
        for row in read_lines(data / "sentiment" / f"{source}.jsonl")
        if (label := row.get("label") or row.get("tone"))
    ]


def public_rows(data: Path) -> list[Row]:
    """Those with no listed word count as harmless. Otherwise the gate takes anything unfamiliar for a secret."""
    rows = [row for source in NAME_SETS for row in name_rows(data, source)]
    rows += [row for source in SENTIMENT_SETS for row in sentiment_rows(data, source)]
    for source in EVERYDAY_SETS:
        everyday = read_lines(data / "everyday" / f"{source}.jsonl")[_MEASURED_EVERYDAY_ROWS:]
        rows += [Row(row["text"], source, row["lang"]) for row in everyday]
    prose = [Row(row.text, "fr_prose", "fr") for row in rows if row.source == "fr_novels" and split_of(row) == "train"]
    prose += [
        Row(line.text, "en_prose", "en") for book in novels(data / "coref" / "en_litbank.jsonl") for line in book.lines
    ]
    rows += [row for row in prose if len(row.text) in _PROSE_LENGTHS]
    return [
        row if any(sensitivity(row.text)) else replace(row, labels=row.labels | {"sensitive": False}) for row in rows
    ]


def spare_names(data: Path, rows: list[Row]) -> dict[str, list[str]]:
    """Names to swap in, by language, and by script under "latin" and "arabic"."""
    pools = defaultdict(set)
    for row in rows:
        for name in (row.text[span.start : span.end] for span in row.spans if span.kind == "name"):
            if name.isalpha() and len(name) > 2 and is_arabic(name) == (row.language == "ar"):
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
