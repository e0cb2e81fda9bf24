"""LitBank's openings of novels as journals, for names and pronouns that people wrote and labelled.

A row is {"doc", "sentences", "mentions": [[sentence, first token, end token, entity, "prop" | "nom" | "pron"], ...]}.
"""

import json
import re
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

from models.training.life_format import LabelledSpan, Life, Line

_KINDS = {"prop": "name", "nom": "role", "pron": "pronoun"}
_SENTENCES_AN_ENTRY = 20
_CLINGS = re.compile(r"[,.;:!?”’)]+|['’]\w{1,2}|n['’]t")
_OPENS = ("“", "‘", "(")


def novels(file: Path) -> list[Life]:
    return [_novel(json.loads(row)) for row in file.read_text(encoding="utf-8").splitlines()]


def _novel(row: dict) -> Life:
    life = Life(f"en_novel_{row['doc'].partition('_')[0]}", "Narrator")
    mentions = defaultdict(list)
    for sentence, *mention in row["mentions"]:
        mentions[sentence].append(mention)
    for index, sentence in enumerate(row["sentences"]):
        text, places = _joined(sentence.split(" "))
        spans = tuple(
            LabelledSpan(places[first][0], places[end - 1][1], _KINDS[kind], f"p{entity}")
            for first, end, entity, kind in mentions[index]
        )
        entry = index // _SENTENCES_AN_ENTRY
        at = datetime(2020, 1, 1, 21) + timedelta(days=entry)
        life.lines.append(Line(at, "journal", entry, "me", text, 0, {}, spans, (), ()))
    return life


def _joined(tokens: list[str]) -> tuple[str, list[tuple[int, int]]]:
    text, places = "", []
    for token in tokens:
        if text and not _CLINGS.fullmatch(token) and not text.endswith(_OPENS):
            text += " "
        places.append((len(text), len(text) + len(token)))
        text += token
    return text, places
