"""Rewrite a row as someone else might have typed it, so that neither a name nor a capital decides a reading."""

from dataclasses import replace
from random import Random

from models.training.corpus import Row, is_arabic


def vary(row: Row, spare_names: dict[str, list[str]], random: Random) -> Row:
    if row.names and random.random() < (0.6 if row.source in ("own", "fr_novels") else 0.3):
        row = _swap_names(row, spare_names, random)
    text = row.text
    lot = random.random()
    if lot < 0.12:
        text = text.lower()
    elif lot < 0.3:
        text = text[0].upper() + text[1:]
    if len(text) != len(row.text):  # a change of case can change the length
        text = row.text
    if random.random() < 0.2:
        text = text + "." if text[-1].isalpha() else text.removesuffix(".") or text
    if random.random() < 0.1:
        text = text.replace("'", "’")
    return replace(row, text=text)


def _swap_names(row: Row, spare_names: dict[str, list[str]], random: Random) -> Row:
    text, places, done = "", [], 0
    for start, end in row.names or ():
        name = row.text[start:end]
        # In the public Arabic sets a span includes the particles attached to the name.
        if name.isalpha() and (row.source == "own" or not is_arabic(name)):
            script = "arabic" if is_arabic(name) else "latin"
            fits_language = is_arabic(name) == (row.language == "ar") and random.random() < 0.6
            other = random.choice(spare_names[row.language if fits_language else script])
            name = other.lower() if name.islower() else other
        text += row.text[done:start]
        places.append((len(text), len(text) + len(name)))
        text += name
        done = end
    return replace(row, text=text + row.text[done:], names=tuple(places))
