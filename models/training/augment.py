"""Rewrite a row as someone else might have typed it, so that neither a name nor a capital decides a reading."""

from dataclasses import replace
from random import Random

from models.training.corpus import Row, is_arabic


def vary(row: Row, spare_names: dict[str, list[str]], random: Random) -> Row:
    swapped_share = 0.9 if row.lookalikes else 0.6 if row.source in ("own", "fr_novels") else 0.3
    if (row.names or row.lookalikes) and random.random() < swapped_share:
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
    for start, end in sorted((*(row.names or ()), *row.lookalikes)):
        name = row.text[start:end]
        is_person = (start, end) not in row.lookalikes
        # In the public Arabic sets a span includes the particles attached to the name.
        if name.isalpha() and (row.source == "own" or not is_arabic(name)):
            script = spare_names["arabic" if is_arabic(name) else "latin"]
            fits_language = is_arabic(name) == (row.language == "ar") and random.random() < 0.7
            other = random.choice(spare_names[row.language] if fits_language else script)
            if is_person and random.random() < 0.1:
                surname = random.choice(script)
                other += " " + (surname if is_arabic(name) else random.choice([surname, surname, surname[0] + "."]))
            name = other.lower() if name.islower() else other
        text += row.text[done:start]
        if is_person:
            places.append((len(text), len(text) + len(name)))
        text += name
        done = end
    return replace(row, text=text + row.text[done:], names=tuple(places), lookalikes=())
