"""A stored memory with its people, and who is the subject at a place in it.

There is no parser. A subject is found by walking over the small words of lang/*/grammar.toml, in the language of the
word that raised the question, and any other word in the way means that there is none.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from iremember_cli.lang.phrases import Hit, phrasebook
from iremember_cli.lang.tokens import Token, tokenize

_SENTENCE_END = re.compile(r"[.!?…؟\n]")
_PAUSE = re.compile(r"[^\w\s'’-]|\s-|\n")
_BETWEEN_SUBJECT_AND_WORD = {"is", "auxiliary", "adverb", "very", "habit", "not", "article", "person"}
_REACH = 9  # words
_LONGEST_SENTENCE = 80  # words; so that a page without punctuation costs no more than its length
_NONE: frozenset[str] = frozenset()


class Mention(NamedTuple):
    start: int
    stop: int
    person_id: str
    how: str


class Subject(NamedTuple):
    person_id: str
    between: frozenset[str]  # the kinds of small word between it and the place asked about
    first: int  # the first token of all that


@dataclass
class Remark:
    text: str
    speaker: str = ""
    listener: str | None = None  # the other party of a one-to-one chat
    mentions: Sequence[Mention] = ()
    is_journal: bool = False
    about: str | None = None  # in a journal, when it refers to nobody: the one person of the sentences before it
    _hits: dict[str, list[Hit]] = field(default_factory=dict)
    _grammars: dict[str, list[frozenset[str]]] = field(default_factory=dict)

    @cached_property
    def tokens(self) -> Sequence[Token]:
        return tokenize(self.text)

    @cached_property
    def mention_at(self) -> dict[int, Mention]:
        """By token index. Where two overlap, as in "Léa's brother", the wider one."""
        starts, ends = [token.start for token in self.tokens], [token.stop for token in self.tokens]
        return {
            index: mention
            for mention in sorted(self.mentions, key=lambda mention: mention.stop - mention.start)
            for index in range(bisect_right(ends, mention.start), bisect_left(starts, mention.stop))
        }

    def find(self, topic: str) -> list[Hit]:
        """Without those inside a longer phrase, so that "never sent" is not also "sent"."""
        if topic not in self._hits:
            hits = [hit for hit in phrasebook(topic).find(self.tokens) if not self._crosses_a_pause(hit)]
            by_stop = sorted(hits, key=lambda hit: hit.stop)
            reach = {hit.first: hit.stop for hit in by_stop}
            inside = {index: hit.stop for hit in by_stop for index in range(hit.first + 1, hit.stop)}
            self._hits[topic] = [hit for hit in hits if reach[hit.first] == hit.stop > inside.get(hit.first, 0)]
        return self._hits[topic]

    def kinds(self, index: int, language: str) -> frozenset[str]:
        """The kinds of small word that this token is, or is part of."""
        if language not in self._grammars:
            kinds = self._grammars[language] = [_NONE] * len(self.tokens)
            for hit in phrasebook("grammar").find(self.tokens, (language,)):
                kinds[hit.first : hit.stop] = [it | {hit.concept} for it in kinds[hit.first : hit.stop]]
            # Arabic says "still" as "has not ceased".
            kinds[:] = [it - {"not"} if "still" in it else it for it in kinds]
        return self._grammars[language][index] if 0 <= index < len(self.tokens) else _NONE

    def kinds_in(self, indexes: range, language: str) -> frozenset[str]:
        return _NONE.union(*(self.kinds(index, language) for index in indexes))

    def written(self, first: int, stop: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[stop - 1].stop]

    def pause_before(self, index: int) -> bool:
        return not 0 < index < len(self.tokens) or bool(_PAUSE.search(self._gap(index)))

    def sentence(self, index: int) -> range:
        return _stretch(self._sentence_starts, index)

    def clause(self, index: int) -> range:
        """The words between two punctuation marks."""
        return _stretch(self._clause_starts, index)

    def is_question(self, index: int) -> bool:
        return not {"?", "؟"}.isdisjoint(self._gap(self.clause(index).stop))

    def is_unreal(self, index: int, language: str) -> bool:
        """Asked, wished, supposed or only planned."""
        return self.is_question(index) or "unreal" in self.kinds_in(range(self.clause(index).start, index), language)

    def people_in(self, indexes: range) -> list[str]:
        """Other than the speaker, in order of appearance."""
        found = (self.mention_at[index].person_id for index in indexes if index in self.mention_at)
        return [person_id for person_id in dict.fromkeys(found) if person_id != self.speaker]

    def follows_a_stranger(self, index: int, language: str) -> bool:
        """Whether its clause comes right after a name that is linked to nobody, which it would then describe."""
        last = self.clause(index).start - 1
        is_capitalised = last in self.sentence(index) and self.text[self.tokens[last].start].isupper()
        return is_capitalised and last not in self.mention_at and not self.kinds(last, language) and language != "de"

    def subject_before(self, index: int, language: str) -> Subject | None:
        """Of "Léa is so kind", "eres muy terco", and "I called Léa, who lives in Lyon"."""
        start = self.sentence(index).start
        between = _NONE
        for _ in range(min(index - start, _REACH)):
            kinds = self.kinds(index - 1, language)
            if index - 1 in self.mention_at:
                return self._named_subject(index - 1, language, between | kinds)
            if self.pause_before(index) and between & {"is", "auxiliary"}:
                break
            if kinds & {"i", "you"}:
                person_id = self.speaker if "i" in kinds else self.listener
                return Subject(person_id, between | kinds, index - 1) if person_id else None
            if "he" in kinds and not kinds & _BETWEEN_SUBJECT_AND_WORD:
                return Subject(self.about, between | {"understood", "unlinked"}, index - 1) if self.about else None
            if not kinds & _BETWEEN_SUBJECT_AND_WORD:
                break
            between |= kinds
            index -= 1
        # No subject of its own: it carries over from the clause before.
        carried = self.pause_before(index) or self.kinds(index - 1, language) & {"and", "who"}
        earlier = [] if self.follows_a_stranger(index, language) else self.people_in(range(start, index))
        if not index and "is" in between and self.about:  # Es muy terco.
            return Subject(self.about, between | {"carried", "understood"}, index)
        if carried and earlier and (len(earlier) == 1 or "who" in self.kinds(index - 1, language)):
            return Subject(earlier[-1], between | {"carried"}, index)
        return None

    def subject_after(self, index: int, language: str) -> Subject | None:
        """From `index` on: of "stubborn as ever, Karim", "qué terco eres", and a verb that comes first."""
        between = _NONE
        for place in range(index, min(self.sentence(index - 1).stop, index + _REACH)):
            kinds = self.kinds(place, language)
            between |= kinds | ({"pause"} if self.pause_before(place) else _NONE)
            if mention := self.mention_at.get(place):
                return Subject(mention.person_id, between, place)
            if kinds & {"i", "you"}:
                person_id = self.speaker if "i" in kinds else self.listener
                return Subject(person_id, between, place) if person_id else None
            if not kinds & {"is", "habit", "adverb", "as", "that"}:
                break
        return None

    def _named_subject(self, index: int, language: str, between: frozenset[str]) -> Subject | None:
        mention, last = self.mention_at[index], index
        while self.mention_at.get(index - 1) == mention:
            index -= 1
        before = _NONE if self.pause_before(index) else self.kinds(index - 1, language)
        if "of" in before and index - 2 in self.mention_at:  # le frère de Léa
            return self._named_subject(index - 2, language, between)
        if before & {"of", "preposition"} and not self.pause_before(last + 1):  # working with Léa is hard
            return None
        return Subject(mention.person_id, between, index)

    def _gap(self, index: int) -> str:
        end = self.tokens[index].start if index < len(self.tokens) else len(self.text)
        return self.text[self.tokens[index - 1].stop : end]

    def _crosses_a_pause(self, hit: Hit) -> bool:
        return any(self.pause_before(index) for index in range(hit.first + 1, hit.stop))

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
