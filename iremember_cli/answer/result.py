"""What a question gets back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from iremember_cli.profiles.citing import Context, citation
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.tone import Bucket
from iremember_cli.store.memories import Memory

if TYPE_CHECKING:
    from iremember_cli.answer.query import Query

Kind = Literal["trend", "fact", "who", "profile", "commitments", "why", "recap", "agenda"]
Verdict = Literal["improving", "worsening", "steady", "not_enough_evidence", "ambiguous_person", "unknown_person"]


class Named(NamedTuple):
    id: str
    name: str


class Step(NamedTuple):
    name: str
    seconds: float


class Entry(NamedTuple):
    """A line of a brief, a recap or the agenda: a few words, a quotation, or both."""

    text: str
    memory_id: int | None = None
    quoted: bool = True  # otherwise the memory is only cited
    context: int = 0  # lines of it that are wanted
    handle: str = ""  # what the user types to dismiss it


class Section(NamedTuple):
    title: str
    entries: list[Entry]


@dataclass(slots=True)
class Answer:
    kind: Kind
    headline: str
    route: Literal["graph", "vector"] = "graph"
    lines: list[str] = field(default_factory=list)  # the rest of the answer; [n] points at a citation
    notes: list[str] = field(default_factory=list)  # what could make it wrong or incomplete
    person: Named | None = None
    candidates: list[Named] = field(default_factory=list)
    period: Period | None = None
    verdict: Verdict | None = None
    value: str | int | None = None  # the day, the birthday ("--MM-DD") or the count asked for
    timeline: list[Bucket] = field(default_factory=list)
    citations: list[Memory] = field(default_factory=list)
    contexts: dict[int, Context] = field(default_factory=dict)  # of citations, by memory id
    sections: list[Section] = field(default_factory=list)  # they quote the citations themselves
    remarks: dict[int, str] = field(default_factory=dict)  # on citations, by memory id
    details: dict[str, Any] = field(default_factory=dict)  # further JSON keys of this kind of answer
    subject: str | None = None  # the id that "he" or "she" would mean in the next question
    preface: str = ""  # whom a doubtful role was taken to mean, said before anything else
    query: "Query | None" = None
    language: str = "en"
    understood: dict[str, Any] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)

    def marks(self, memory_ids: Iterable[int | None]) -> str:
        """The numbers, as in [1][3], of those of these memories that are among the citations."""
        wanted = set(memory_ids)
        marks = "".join(f"[{number}]" for number, memory in enumerate(self.citations, 1) if memory.id in wanted)
        return marks and f" {marks}"

    def context_of(self, memory: Memory) -> Context:
        return self.contexts.get(memory.id, Context())

    def to_json(self, *, explain: bool = False) -> dict[str, Any]:
        preface = [self.preface] if self.preface else []
        steps = [{"name": step.name, "seconds": round(step.seconds, 4)} for step in self.steps]
        return {
            "kind": self.kind,
            "route": self.route,
            "answer": "\n".join([*preface, self.headline, *self.lines, *self._section_lines(), *self.notes]),
            "language": self.language,
            "person": self.person._asdict() if self.person else None,
            "candidates": [candidate._asdict() for candidate in self.candidates],
            "period": self.period.to_json() if self.period else None,
            "verdict": self.verdict,
            "value": self.value,
            "timeline": [bucket.to_json() for bucket in self.timeline],
            "citations": [self._cited(memory) for memory in self.citations],
            **self.details,
            **({"explain": {**self.understood, "steps": steps}} if explain else {}),
        }

    def _cited(self, memory: Memory) -> dict[str, Any]:
        return {**citation(memory, self.context_of(memory)), "remark": self.remarks.get(memory.id)}

    def _section_lines(self) -> Iterator[str]:
        texts = {memory.id: f"{memory.speaker_name}: {memory.text}" for memory in self.citations}
        for title, entries in self.sections:
            yield f"{title}:"
            for entry in entries:
                quotation = texts.get(entry.memory_id or 0) if entry.quoted else None
                yield f"- {' — '.join(filter(None, (entry.text, quotation)))}{self.marks([entry.memory_id])}"
