"""vCard 2.1, 3.0 and 4.0. Only names, nicknames, numbers, e-mail addresses and birthdays are looked at.

Cards are not handed to a vCard library: those reject a whole card for a photo or a field that is ignored here.
"""

import quopri
import re
from collections import defaultdict
from collections.abc import Iterator

from iremember_cli.lang.dates import yearly_day
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.records import Contact, Record, Skipped
from iremember_cli.sources.senders import clean_name

_PROPERTY = re.compile(
    r'(?:[\w-]+\.)?(BEGIN|END|FN|N|NICKNAME|X-ANDROID-CUSTOM|TEL|EMAIL|BDAY)(;(?:[^:"]|"[^"]*")*+)?:(.*)', re.I
)
_CHARSET = re.compile(r'CHARSET="?([\w-]+)', re.IGNORECASE)
_ESCAPE = re.compile(r"\\(.)")
_ANDROID_NICKNAME = "vnd.android.cursor.item/nickname;"


def recognises(start: Glimpse) -> bool:
    return any(line.strip().upper() == "BEGIN:VCARD" for line in start.lines[:3])


def read(file: ExportFile) -> Iterator[Record]:
    card: defaultdict[str, list[str]] = defaultdict(list)
    place = ""
    for number, line in _unfolded(file):
        if not (match := _PROPERTY.match(line.lstrip("\ufeff"))):
            continue
        name = match[1].upper()
        if name in ("BEGIN", "END"):
            yield from _contact(card, file, place)
            card, place = defaultdict(list), f"line {number}"
        else:
            try:
                card[name].append(_decoded(match[3], match[2] or ""))
            except (UnicodeError, LookupError):
                yield Skipped(file.label, f"line {number}", f"its {name} is not in the character set that it declares")
    yield from _contact(card, file, place)


def _unfolded(file: ExportFile) -> Iterator[tuple[int, str]]:
    first, pieces, is_quoted = 0, [""], False
    for number, line in file.lines():
        if is_quoted and pieces[-1].rstrip().endswith("=") and line.strip().upper() != "END:VCARD":
            pieces[-1:] = (
                pieces[-1].rstrip()[:-1],
                line,
            )  # the break may fall inside a character: join first, decode after
        elif line.startswith((" ", "\t")):
            pieces.append(line[1:])
        elif line:
            yield first, "".join(pieces)
            first, pieces, is_quoted = number, [line], "QUOTED-PRINTABLE" in line.partition(":")[0].upper()
    yield first, "".join(pieces)


def _decoded(value: str, parameters: str) -> str:
    if "QUOTED-PRINTABLE" not in parameters.upper():
        return value
    charset = _CHARSET.search(parameters)
    return quopri.decodestring(value.encode()).decode(charset[1] if charset else "utf-8")


def _unescaped(value: str) -> str:
    return clean_name(_ESCAPE.sub(lambda escape: " " if escape[1] in "nN" else escape[1], value))


def _split(value: str, separator: str) -> list[str]:
    return re.split(rf"(?<!\\){separator}", value)


def _contact(card: defaultdict[str, list[str]], file: ExportFile, place: str) -> Iterator[Record]:
    if not card:
        return
    names = [_unescaped(name) for name in card["FN"]]
    for structured in card["N"]:
        family, given, middle, *_ = [*_split(structured, ";"), "", ""]
        spoken = _unescaped(" ".join(_split(f"{given} {middle} {family}", ",")))
        # Address books sorted by surname also display "Fenn, Ada", which nobody is called.
        names.insert(0 if names and names[0].startswith(f"{_unescaped(family)}, ") else len(names), spoken)
    nicknames = [_unescaped(nickname) for listed in card["NICKNAME"] for nickname in _split(listed, ",")]
    nicknames += [
        _unescaped(row.split(";")[1]) for row in card["X-ANDROID-CUSTOM"] if row.startswith(_ANDROID_NICKNAME)
    ]
    phones = [_unescaped(phone).removeprefix("tel:").partition(";")[0] for phone in card["TEL"]]
    emails = [_unescaped(email).removeprefix("mailto:") for email in card["EMAIL"]]
    if name := next(filter(None, names + nicknames), None):
        nicknames = [nickname for nickname in nicknames if nickname != name]
        birthday = next(filter(None, map(yearly_day, card["BDAY"])), None)
        yield Contact(name, _distinct(nicknames), _distinct(phones), _distinct(emails), file.label, birthday=birthday)
    else:
        yield Skipped(file.label, place, "the card has no name")


def _distinct(values: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


FORMAT = Format("vCard", recognises, read)
