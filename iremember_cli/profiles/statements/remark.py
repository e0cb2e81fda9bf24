"""A stored memory with its people and what the reader saw in it, and whom its words are said of.

There is no parser: words are said of the nearest person before them in their sentence.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from iremember_cli import lang
from iremember_cli.lang.phrases import Hit, phrasebook
from iremember_cli.lang.tokens import Token, tokenize
from iremember_cli.lang.vocabulary import languages_of
from iremember_cli.store.remarks import LIKELY, UNREAL

_SENTENCE_END = re.compile(r"[.!?…؟\n]")
_PAUSE = re.compile(r"[^\w\s'’-]|\s-|\n")
_LONGEST_SENTENCE = 80  # words; so that a page without punctuation costs no more than its length
_SUBJECT_REACH = 16  # words


class Mention(NamedTuple):
    start: int
    stop: int
    person_id: str | None  # None for a name, role or pronoun that is linked to nobody
    how: str


class Phrase(NamedTuple):
    start: int
    stop: int
    kind: str  # trait, home, work, job or study
    score: float


class Subject(NamedTuple):
    person_id: str | None
    how: str  # as in a mention, or "i" or "you"
    place: int  # the index of its token nearest to the words


@dataclass
class Remark:
    text: str
    speaker: str = ""
    listener: str | None = None  # the other party of a one-to-one chat
    mentions: Sequence[Mention] = ()
    is_journal: bool = False
    phrases: Sequence[Phrase] = ()
    tags: Mapping[str, float] = field(default_factory=dict)
    understood: Sequence[str] = ()  # in a journal, when it refers to nobody: the people of the sentences before it

    @cached_property
    def tokens(self) -> Sequence[Token]:
        return tokenize(self.text)

    @cached_property
    def languages(self) -> Sequence[str]:
        """All of them when the text gives no sign."""
        return [language.code for language in languages_of(self.tokens)] or lang.LANGUAGES

    @cached_property
    def mention_at(self) -> dict[int, Mention]:
        """By token index. Where two overlap, as in "her brother", the wider one."""
        ranked = sorted(self.mentions, key=lambda it: (len(self.words_of(it)), it.person_id is not None))
        at = {index: mention for mention in ranked for index in self.words_of(mention)}
        # A linked name says who an unlinked role is, as in "my friend Sam".
        return at | {i: it for it in ranked if it.person_id and it.how != "pronoun" for i in self.words_of(it)}

    def words_of(self, span: Mention | Phrase) -> range:
        first = bisect_right(self.tokens, span.start, key=lambda token: token.stop)
        return range(first, bisect_left(self.tokens, span.stop, key=lambda token: token.start))

    def written(self, words: range) -> str:
        return self.text[self.tokens[words.start].start : self.tokens[words[-1]].stop]

    def is_likely(self, tag: str) -> bool:
        return self.tags.get(tag, 0) >= (UNREAL if tag == "unreal" else LIKELY)

    def find(self, topic: str) -> list[Hit]:
        """The topic's listed phrases, without those inside a longer one."""
        hits = [hit for hit in phrasebook(topic).find(self.tokens) if hit.stop <= self.clause(hit.first).stop]
        by_stop = sorted(hits, key=lambda hit: hit.stop)
        reach = {hit.first: hit.stop for hit in by_stop}
        inside = {index: hit.stop for hit in by_stop for index in range(hit.first + 1, hit.stop)}
        return [hit for hit in hits if reach[hit.first] == hit.stop > inside.get(hit.first, 0)]

    def has(self, kind: str, first: int, stop: int | None = None) -> bool:
        """Whether that token, or one up to `stop`, is such a small word of lang/*/grammar.toml."""
        return any(kind in self._kinds.get(index, ()) for index in range(first, first + 1 if stop is None else stop))

    def sentence(self, index: int) -> range:
        return _stretch(self._sentence_starts, index)

    def clause(self, index: int) -> range:
        """The words between two punctuation marks."""
        return _stretch(self._clause_starts, index)

    def is_question(self, index: int) -> bool:
        return not {"?", "؟"}.isdisjoint(self._gap(self.clause(index).stop))

    def people_in(self, words: range) -> list[str]:
        """Other than the speaker, in order of appearance."""
        found = dict.fromkeys(self.mention_at[index].person_id for index in words if index in self.mention_at)
        return [person_id for person_id in found if person_id and person_id != self.speaker]

    def subjects_before(self, index: int) -> Iterator[Subject]:
        """The nearest first. In "Léa moved with Sam to Lyon", Sam is none; in "lunch with Sam, so kind", he is."""
        for place in range(index - 1, max(self.sentence(index).start, index - _SUBJECT_REACH) - 1, -1):
            if (subject := self._person_at(place)) and not self._is_an_aside(place, index):
                yield subject

    def subjects_after(self, index: int) -> Iterator[Subject]:
        """As in "stubborn as ever, Karim" and "qué terco eres"."""
        places = range(index + 1, min(self.sentence(index).stop, index + _SUBJECT_REACH))
        return filter(None, map(self._person_at, places))

    def _person_at(self, index: int) -> Subject | None:
        if mention := self.mention_at.get(index):
            return Subject(mention.person_id, mention.how, index)
        if self.has("i", index):
            return Subject(self.speaker, "i", index)
        return Subject(self.listener, "you", index) if self.has("you", index) else None

    def _is_an_aside(self, place: int, index: int) -> bool:
        """Whether the person at `place` follows a preposition, with nothing that starts a new clause up to `index`."""
        first = self.words_of(self.mention_at[place]).start if place in self.mention_at else place
        is_governed = first - 1 in self.clause(index) and self.has("preposition", first - 1)
        return is_governed and not self.has("who", place + 1, index)

    @cached_property
    def _kinds(self) -> dict[int, set[str]]:
        kinds: dict[int, set[str]] = {}
        for hit in phrasebook("grammar").find(self.tokens, self.languages):
            for index in range(hit.first, hit.stop):
                kinds.setdefault(index, set()).add(hit.concept)
        return {index: found - {"not"} if "affirms" in found else found for index, found in kinds.items()}

    def _gap(self, index: int) -> str:
        end = self.tokens[index].start if index < len(self.tokens) else len(self.text)
        return self.text[self.tokens[index - 1].stop : end]

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return self._starts(_SENTENCE_END)

    @cached_property
    def _clause_starts(self) -> list[int]:
        return self._starts(_PAUSE)

    def _starts(self, limit: re.Pattern[str]) -> list[int]:
        """Token indexes, with the end of the text as the last. The full stop of "Karim M." ends nothing."""
        starts = [0]
        for index in range(1, len(self.tokens)):
            gap = self._gap(index)
            is_initial = len(self.tokens[index - 1].key) == 1 and index - 1 in self.mention_at
            if limit.search(gap.removeprefix(".") if is_initial else gap) or index - starts[-1] >= _LONGEST_SENTENCE:
                starts.append(index)
        return [*starts, len(self.tokens)]


def _stretch(starts: list[int], index: int) -> range:
    place = bisect_right(starts, index, hi=len(starts) - 1)
    return range(starts[place - 1], starts[place])
