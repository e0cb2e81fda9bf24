"""Whom the labels of a life say that each mention, record and cluster is."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from iremember_cli.people.mentions.reference import UNSPOKEN, Reference
from iremember_cli.people.resolve.records import Cluster
from iremember_cli.store.cipher import Connection
from models.training.life_format import LabelledSpan, Life

_PEOPLE = ("name", "role", "pronoun", "address")
_RECORD = 5  # a sender or a card counts as this many mentions


class Truth:
    def __init__(self, life: Life, db: Connection) -> None:
        self._db = db
        self.spans: dict[int, list[LabelledSpan]] = defaultdict(list)  # by memory, with the memory's offsets
        self.unspoken: dict[int, str] = {}  # whom a memory is about, with no word for them
        self.labelled = {it: key for key, person in life.people.items() for it in (person.name, person.sender)}
        lines = defaultdict(list)
        for line in life.lines:
            lines[line.at.isoformat()].append(line)
        for id_, at, text in db.execute("SELECT id, at, text FROM memories"):
            holding = [line for line in lines[at[:19]] if text in line.text][:1]
            for line in holding or [line for line in lines[at[:19]] if line.text in text]:
                shift = -line.text.index(text) if holding else text.index(line.text)
                if whom := line.flags.get("of"):
                    self.unspoken[id_] = whom
                self.spans[id_] += [
                    LabelledSpan(span.start + shift, span.end + shift, span.kind, span.person)
                    for span in line.spans
                    if span.kind in _PEOPLE and 0 <= span.start + shift < len(text)
                ]

    def of_mention(self, memory_id: int, start: int, stop: int, kind: str) -> str | None:
        """None for words that mean nobody, and "?" for anyone who passes once or is famous."""
        over = (span for span in self.spans[memory_id] if span.start < stop and span.end > start)
        span = min(over, key=lambda it: (it.kind != kind, abs(it.start - start) + abs(it.end - stop)), default=None)
        return span.person if span else None

    def of_pronoun(self, ref: Reference) -> str | None:
        """Where no word is marked, whom the sentence is about without naming them: linking it to them is right."""
        if not ref.marks & UNSPOKEN and (meant := self.of_mention(ref.memory_id, ref.start, ref.stop, ref.kind)):
            return meant
        marked = (it.person for it in self.spans[ref.memory_id] if it.kind == "pronoun" and ref.marks & UNSPOKEN)
        return self.unspoken.get(ref.memory_id) or next(marked, None)

    def of_word(self, word: str) -> str | None:
        """ "name" if half its uses are part of one."""
        uses = self._db.execute("SELECT memory_id, start FROM name_uses WHERE word = ?", (word,)).fetchall()
        named = sum(any(it.kind == "name" and it.start <= at < it.end for it in self.spans[id_]) for id_, at in uses)
        return "name" if uses and named * 2 >= len(uses) else None

    def of_refs(self, refs: Iterable[Reference]) -> Counter[str | None]:
        return Counter(self.of_mention(ref.memory_id, ref.start, ref.stop, ref.kind) for ref in refs)

    def of_cluster(self, cluster: Cluster) -> str | None:
        """Whom it means most often."""
        if "owner" in cluster.kinds:
            return "me"
        votes = self.of_refs(cluster.refs)
        for record in cluster.records:
            if record.anchor and record.text in self.labelled:
                votes[self.labelled[record.text]] += _RECORD
        # Labellers miss a mention now and then, so words with no label count for less than another person's.
        votes[None] //= 2
        return max(votes, key=lambda key: (votes[key], key or ""))
