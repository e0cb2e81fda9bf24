"""LINE's text exports: a line for each day, then "time name text", with tabs from a phone and spaces from a desktop."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import Readings, read_date
from iremember_cli.sources.files import Body, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.records import Chat, ChatKind, Message, Record, Skipped
from iremember_cli.sources.senders import clean_name, sender, without_marks

_MARK = re.compile(r"^[\W_]*LINE[\W_]")  # "[LINE]", whose brackets a file name may lose
_DAY = re.compile(r"(?:[^\W\d]{1,12}[.,،]{0,2}\s)?(\d{1,4}[./-]\d\d?[./-]\d{1,4})\.?(?:\s?\(?[^\W\d]{1,12}\.?\)?)?")
_TIMED = re.compile(r"([^\W\d]{0,2} ?\d\d?[:.]\d\d(?:[ \u00a0\u202f]?(?:[AaPp]\.?\s?[Mm]\.?|[صم]))?)([\t ])(.*)")
_PLACEHOLDER = re.compile(r"\[[^\[\]]{2,25}\](?: https?://\S+)?|☎.*")
_NAME_WORDS = 3
_RECURS = 3


@dataclass
class _Turn:
    number: int
    readings: Readings
    rest: str  # the name and the first line
    more: Body = field(default_factory=Body)

    @property
    def is_open(self) -> bool:
        """A phone puts a message of several lines in quotation marks, and doubles those inside it."""
        last = self.more[-1] if self.more else self.rest
        quotes = self.rest.count('"') + sum(line.count('"') for line in self.more)
        return '\t"' in self.rest and quotes % 2 == 1 and not last.endswith('"') and len(self.more) < 200


def recognises(start: Glimpse) -> bool:
    """A diary can have the desktop's layout too, so that one needs LINE's name on the file."""
    is_named = bool(_MARK.match(start.file.path.name) or _MARK.match(start.lines[0]))
    lines = [without_marks(line).rstrip() for line in start.lines[:8]]
    day = next((index for index, line in enumerate(lines[:4]) if _DAY.fullmatch(line)), len(lines))
    timed = [found for line in lines[day + 1 :] if (found := _TIMED.match(line))]
    return bool(timed) and (is_named or all(found[2] == "\t" and "\t" in found[3] for found in timed))


def read(file: ExportFile) -> Iterator[Record]:
    heading = _heading(file)
    tally = DateTally((turn.readings for turn in _turns(file)), oldest_first=True)
    settled = tally.settle(file, usual="mdy" if "Chat history" in heading else "dmy")
    yield from settled.notices
    names = _names((turn.rest for turn in _turns(file)), heading)
    chat = _chat(names, heading)
    people = {member.name: member for member in chat.members}
    for turn in _turns(file):
        name, text = _spoken(turn, names)
        place = f"line {turn.number}"
        if not (name and text) or _PLACEHOLDER.fullmatch(text) or is_marker(text, "line", "placeholders"):
            continue
        if at := turn.readings.get(settled.order):
            yield settled.noting_doubt(Message(chat, people[name], at, text, file.label, place), turn.readings)
        else:
            yield Skipped(file.label, place, "its date or time cannot be read")


def _heading(file: ExportFile) -> str:
    first = without_marks(file.head()).lstrip().partition("\n")[0]
    return clean_name(_MARK.sub("", first if _MARK.match(first) else file.path.stem))


def _turns(file: ExportFile) -> Iterator[_Turn]:
    day, separator = "", ""
    turn: _Turn | None = None
    for number, written in file.lines():
        line = without_marks(written)
        is_inside = turn is not None and turn.is_open and line.count("\t") < 2
        timed = _TIMED.match(line) if day and not is_inside else None
        if not is_inside and (date := _DAY.fullmatch(line.strip())) and (not day or date[1] != line.strip()):
            day = date[1]
        elif timed and timed[2] == (separator := separator or timed[2]):
            if turn:
                yield turn
            turn = _Turn(number, read_date(f"{day} {timed[1]}"), timed[3])
        elif turn:
            turn.more.add(line.rstrip())
    if turn:
        yield turn


def _names(rests: Iterable[str], heading: str) -> list[str]:
    """Longest first. A desktop puts only a space after a name: it ends where one person's lines stop being alike."""
    names: dict[str, None] = {}
    openings: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for rest in rests:
        if "\t" in rest:
            names[clean_name(rest.partition("\t")[0])] = None
        elif rest.startswith(f"{heading} "):
            names[heading] = None
        elif (parts := rest.split()[:-1][:_NAME_WORDS]) and not is_marker(rest, "line", "notices"):
            openings[parts[0]][tuple(parts)] += 1
    for first, counts in openings.items():
        names.update(dict.fromkeys(_extended((first,), counts)))
    return sorted(filter(None, map(clean_name, names)), key=len, reverse=True)


def _extended(name: tuple[str, ...], counts: Counter[tuple[str, ...]]) -> list[str]:
    following: Counter[str] = Counter()
    for parts, count in counts.items():
        if parts[: len(name)] == name:
            following["".join(parts[len(name) : len(name) + 1])] += count
    least = 2 if len(following) == 1 else _RECURS  # two people may share a first name
    if all(len(word) > 1 and word.isalpha() and not word.islower() and n >= least for word, n in following.items()):
        return [longer for word in following for longer in _extended((*name, word), counts)]
    return [" ".join(name)]


def _spoken(turn: _Turn, names: list[str]) -> tuple[str, str]:
    name, tab, first = turn.rest.partition("\t")
    if not tab:
        is_notice = is_marker(turn.rest, "line", "notices")
        name = next((name for name in names if turn.rest.startswith(f"{name} ") and not is_notice), "")
        first = turn.rest[len(name) :]
    text = "\n".join([first, *turn.more]).strip()
    if tab and "\n" in text and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"')
    return clean_name(name), text


def _chat(names: list[str], heading: str) -> Chat:
    partner = next((name for name in names if f" {heading}".endswith(f" {name}")), None)
    kind: ChatKind = "group" if len(names) > 2 else "direct" if partner else "unknown"
    members = tuple(sender(name, is_owner=kind == "direct" and name != partner) for name in names)
    return Chat("line", partner if partner and kind == "direct" else heading, kind, members=members)


FORMAT = Format("LINE", recognises, read)
