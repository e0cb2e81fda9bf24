"""Rewrite rows as someone else might have typed them, so that no name, capital or length decides a reading."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from iremember_cli.reader.wordlists import sensitivity
from iremember_cli.text import fold
from models.training.corpus import Row, is_arabic
from models.training.life_format import CATEGORIES, LabelledSpan

_JOINTS = (", ", ", ", ", ", " ", " - ", "; ")
_LONGEST_PART = 110  # characters
_DECORATIONS = ("!", " !!", "!!!", "...", " 😂", " 😅", " 🙃", " ❤️", " 😭", " 🙏", " 🎉", " 😊", " :)", " 🤷")
_LAUGHS = {"en": " lol", "fr": " mdr", "es": " jaja", "de": " haha", "ar": " هههه"}


def vary(row: Row, spare_names: dict[str, list[str]], random: Random) -> Row:
    has_thing = any(span.kind == "thing" for span in row.spans)
    swapped_share = 0.9 if has_thing and row.source == "sentences" else 0.3 if row.is_public else 0.6
    if random.random() < swapped_share and not row.labels.get("sexuality"):  # there, a name's gender may be what tells
        row = _swap_names(row, spare_names, random)
    text = row.text
    lot = random.random()
    if lot < 0.12:
        text = text.lower()
    elif lot < 0.16:
        text = fold(text)
    elif lot < 0.3:
        text = text[0].upper() + text[1:]
    if len(text) != len(row.text):  # the spans would no longer fit
        text = row.text
    if random.random() < 0.2 and all(span.end < len(text) or text[-1].isalpha() for span in row.spans):
        text = text + "." if text[-1].isalpha() else text.removesuffix(".") or text
    if random.random() < 0.1:
        text = text.replace("'", "’")
    return replace(row, text=text)


def rambling(rows: list[Row], count: int, random: Random) -> Iterator[Row]:
    """Long sentences made of three. Half bury a sensitive clause, so that length alone says nothing."""
    pools = defaultdict(list)
    for row in rows:
        if len(row.text) <= _LONGEST_PART:
            pools[row.source, row.language, is_arabic(row.text), row.labels["sensitive"]].append(row)
    telling = [row for key, pool in pools.items() if key[-1] and (*key[:-1], False) in pools for row in pool]
    for number, row in enumerate(random.choices(telling, k=count)):
        harmless = pools[row.source, row.language, is_arabic(row.text), False]
        parts = [*random.choices(harmless, k=2), row if number % 2 else random.choice(harmless)]
        random.shuffle(parts)
        yield _joined(parts, random)


def decorated(rows: list[Row], count: int, random: Random) -> Iterator[Row]:
    """Short lines with an emoji, a "!" or a laugh, half of them sensitive: said lightly, a secret is still one."""
    short = [row for row in rows if len(row.text) <= _LONGEST_PART // 2]
    for is_sensitive in (True, False):
        for row in random.choices([row for row in short if row.labels["sensitive"] == is_sensitive], k=count // 2):
            laugh = _LAUGHS.get(row.language, " haha")
            ending = laugh if random.random() < 0.25 else random.choice(_DECORATIONS)
            labels = {name: row.labels[name] for name in ("sensitive", *CATEGORIES)}
            yield Row(row.text.rstrip(".!") + ending, "decorated", row.language, labels)


def fragments(rows: list[Row], count: int, random: Random) -> Iterator[Row]:
    """A word or three out of a harmless line, as people type them. Without them any odd word looks like a secret."""
    plain = [row for row in rows if row.labels.get("sensitive") is False and not row.is_decoy]
    for row in random.choices(plain, k=count):
        words = row.text.split()
        first = random.randrange(len(words))
        text = " ".join(words[first : first + random.choice((1, 1, 2, 3))]).strip(",.;:")
        if text and not any(sensitivity(text)):
            yield Row(text, "fragments", row.language, {"sensitive": False, "promise": False})


def in_pairs(rows: list[Row], spare_names: dict[str, list[str]], random: Random) -> Iterator[Row]:
    """A second name after the first, with the "and" that Arabic writes as part of it."""
    for row in rows:
        name = row.spans[0]
        if name.kind == "name" and is_arabic(written := row.text[name.start : name.end]):
            second = random.choice(spare_names["ar"])
            longer = _with_text(row, name, f"{written} و{second}")
            pair = (name, replace(name, start=name.end + 2, end=name.end + 2 + len(second)))
            yield replace(longer, spans=(*pair, *longer.spans[1:]))


def _joined(parts: list[Row], random: Random) -> Row:
    text, spans = "", []
    for part in parts:
        piece = part.text
        if text:
            text += random.choice(_JOINTS)
            opens_with_name = any(span.start == 0 and span.kind in ("name", "thing") for span in part.spans)
            piece = piece if opens_with_name else piece[0].lower()[0] + piece[1:]
        spans += [replace(span, start=span.start + len(text), end=span.end + len(text)) for span in part.spans]
        text += piece.rstrip(".!") or piece
    labels = {name: any(part.labels[name] for part in parts) for name in ("sensitive", "promise", *CATEGORIES)}
    return replace(parts[0], text=text + ".", labels=labels, spans=tuple(spans), genders={})


def _swap_names(row: Row, spare_names: dict[str, list[str]], random: Random) -> Row:
    """From the last name to the first, so that the places of the others hold."""
    swappable = [span for span in row.spans if span.kind in ("name", "thing")]
    for span in sorted(swappable, key=lambda span: -span.start):
        name = row.text[span.start : span.end]
        # Outside the lone sentences, an Arabic span includes the particles attached to the name.
        if not name.isalpha() or len(name) == 1 or (is_arabic(name) and row.source != "sentences"):
            continue
        if span.kind == "thing" and row.source != "sentences":  # a brand may be told by its name alone
            continue
        script = spare_names["arabic" if is_arabic(name) else "latin"]
        fits_language = is_arabic(name) == (row.language == "ar") and random.random() < 0.7
        other = random.choice(spare_names.get(row.language, script) if fits_language else script)
        if span.kind == "name" and random.random() < 0.1:
            surname = random.choice(script)
            other += " " + (surname if is_arabic(name) else random.choice([surname, surname, surname[0] + "."]))
        row = _with_text(row, span, other.lower() if name.islower() else other)
    return row


def _with_text(row: Row, swapped: LabelledSpan, text: str) -> Row:
    def moved(place: int) -> int:
        return place + len(text) - (swapped.end - swapped.start) if place >= swapped.end else place

    # The new name's gender is not known.
    spans = (replace(span, person="") if span == swapped else span for span in row.spans)
    placed = tuple(replace(span, start=moved(span.start), end=moved(span.end)) for span in spans)
    return replace(row, text=row.text[: swapped.start] + text + row.text[swapped.end :], spans=placed)
