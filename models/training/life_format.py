"""Read the training lives. lives/README.md gives the format; run this module on files to check them."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from iremember_cli.reader.labels import RELATIONS

LIVES = Path(__file__).parent / "lives"
_HELD_OUT = (
    *("ar_dentist", "ar_mechanic", "ar_surveyor", "de_nurse", "de_optician", "en_florist", "en_lecturer"),
    *("en_postdoc", "en_stylist", "es_dancer", "es_nurse", "fr_midwife", "fr_optician", "fr_retiree", "fr_vet"),
)
CATEGORIES = ("health", "religion", "politics", "sexuality", "ethnicity", "union", "criminal", "immigration")
PLAIN_FLAGS = (
    "conflict",
    "apology",
    "support",
    "affection",
    "met",
    "plan",
    "event",
    "like",
    "birthday",
    "unreal",
    "decoy",
)
PROMISE_FLAGS = ("promise", "kept", "broken")
_SPAN_KINDS = {"pro": "pronoun", "call": "address"} | {k: k for k in ("thing", "trait", "home", "work", "job", "study")}
_TONES = {"+": 1, "-": -1, "0": 0}
_MARK = re.compile(r"\[([^\[\]>]+)>([\w?]*)(?:/(\w+)(?:@([\w?]+))?)?\]|<<|>>|[\[\]{}]")

Place = tuple[int, int]


@dataclass(frozen=True)
class Character:
    key: str
    name: str
    gender: str
    relation: str
    sender: str | None
    has_card: bool


@dataclass(frozen=True)
class LabelledSpan:
    start: int
    end: int
    kind: str  # name, role, pronoun, address, thing, trait, home, work, job or study
    person: str
    relation: str | None = None  # of a role
    relative_to: str | None = None  # of a role that is not the writer's


@dataclass(frozen=True)
class Line:
    number: int  # in its file
    at: datetime
    thread: str
    sitting: int  # the lines of one journal entry or one sitting of a chat share it
    writer: str
    text: str
    tone: int
    flags: dict[str, str]  # the value of a category and of "of" is a person, a promise's its id, any other's empty
    spans: tuple[LabelledSpan, ...]
    telling: tuple[Place, ...]
    quoted: tuple[Place, ...]

    @property
    def sensitive_of(self) -> set[str]:
        return {whose for flag, whose in self.flags.items() if flag in CATEGORIES}


@dataclass
class Life:
    name: str
    owner: str = ""
    owner_gender: str = ""
    people: dict[str, Character] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)

    @property
    def language(self) -> str:
        return self.name[:2]

    @property
    def is_held_out(self) -> bool:
        """Such a life calibrates and measures, and never trains the adapter."""
        return self.name in _HELD_OUT


def all_lives() -> list[Life]:
    return [read_life(file) for file in sorted(LIVES.glob("*.txt"))]


def all_letters() -> list[Life]:
    """Chats of long messages. They have no labels, and serve only the questions asked of them."""
    return [read_life(file) for file in sorted(LIVES.glob("letters/*.txt"))]


def read_life(file: Path) -> Life:
    life, faults = Life(file.stem), []
    at, thread, sitting = datetime.min, "", 0
    for number, row in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        try:
            if row.startswith("owner "):
                life.owner, life.owner_gender, _note = row[6:].split("|")
            elif row.startswith("person "):
                key, name, gender, relation, sender, card = row[7:].split("|")
                _require(relation in RELATIONS, f"unknown relation {relation}")
                life.people[key] = Character(key, name, gender, relation, sender.strip("-") or None, card == "card")
            elif row.startswith("@ "):
                at, thread, sitting = datetime.fromisoformat(row[2:18]), row[19:].strip(), sitting + 1
                _require(bool(thread), "no thread")
            elif row.strip():
                life.lines.append(_line(number, row, life, at, thread, sitting))
                at += timedelta(minutes=thread != "journal")
        except ValueError as fault:
            faults.append(f"{file}:{number}: {fault}")
    _require(not faults, "\n".join(faults))
    life.lines.sort(key=lambda line: line.at)
    return life


def _line(number: int, row: str, life: Life, at: datetime, thread: str, sitting: int) -> Line:
    labels, _, marked = row.partition("|")
    writer, tone, *written_flags = labels.split()
    _require(writer == "me" or bool(writer in life.people and life.people[writer].sender), f"{writer} is no sender")
    _require(tone in _TONES, f"unknown tone {tone}")
    flags = {flag: value for flag, _, value in (written.replace("#", ":").partition(":") for written in written_flags)}
    for flag, value in flags.items():
        _require(flag in ((*CATEGORIES, *PROMISE_FLAGS, "of") if value else PLAIN_FLAGS), f"bad flag {flag}")
    text, spans, telling, quoted = _unmark(marked)
    line = Line(number, at, thread, sitting, writer, text, _TONES[tone], flags, spans, telling, quoted)
    keys = line.sensitive_of | {key for span in spans for key in (span.person, span.relative_to) if key}
    keys |= {flags.get("of", "me")}
    _require(keys <= {*life.people, "me", "?"}, f"unknown key among {sorted(keys)}")
    _require(bool(line.sensitive_of) == bool(telling), "a sensitive flag and {telling words} go together")
    _require(bool(text.strip()), "no text")
    return line


def _unmark(marked: str) -> tuple[str, tuple[LabelledSpan, ...], tuple[Place, ...], tuple[Place, ...]]:
    text, done, spans = "", 0, []
    edges: dict[str, list[int]] = {"{": [], "}": [], "<<": [], ">>": []}
    for mark in _MARK.finditer(marked):
        text, done = text + marked[done : mark.start()], mark.end()
        words, person, kind, relative_to = mark.groups()
        if words is None:
            _require(mark[0] in edges, "a broken square mark")
            edges[mark[0]].append(len(text))
            continue
        place = len(text), len(text) + len(words)
        text += words
        if kind in RELATIONS:
            spans.append(LabelledSpan(*place, "role", person, kind, relative_to))
        else:
            _require(kind is None or kind in _SPAN_KINDS, f"unknown kind of span {kind}")
            spans.append(LabelledSpan(*place, _SPAN_KINDS.get(kind, "name"), person))
    telling, quoted = (tuple(zip(edges[a], edges[b], strict=True)) for a, b in (("{", "}"), ("<<", ">>")))
    return text + marked[done:], tuple(spans), telling, quoted


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _summary(life: Life) -> str:
    counts = Counter(label for line in life.lines for label in (*line.flags, *(span.kind for span in line.spans)))
    chat = sum(line.thread != "journal" for line in life.lines) / len(life.lines)
    tones = Counter(line.tone for line in life.lines)
    listed = ", ".join(f"{label} {count}" for label, count in counts.most_common())
    return (
        f"{life.name}: {len(life.lines)} lines, {chat:.0%} chat, tone +{tones[1]} -{tones[-1]} 0:{tones[0]}; {listed}"
    )


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        try:
            print(_summary(read_life(Path(argument))))
        except ValueError as error:
            print(error)
