"""Where a text points to a blocked person: by name, number or address, or by a pronoun just after.

A name can also be a word (May, Sommer, أمل), so a trace is sure only where the word is used as a name.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from iremember_cli.blocklist import SHORTEST_RUN_TOGETHER, Blocklist
from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.phones import phones_in
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import folded, forms_of, tokenize
from iremember_cli.lang.vocabulary import Language, anywhere
from iremember_cli.people.mentions.pronoun_spans import pronouns_in
from iremember_cli.people.mentions.text import Text
from iremember_cli.people.names.forms import Name
from iremember_cli.text import WORD, word_parts

NameScores = Mapping[int, float]  # the reader's, by the offset of each word that may be a name

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_TAG = re.compile(rf"{_EMAIL.pattern}|(?:[#@]|://|www\.|(?<=\.[a-z]{{3}})/)\S+|(?<!\w)[^\W_]+_\w+")
_BETWEEN_SENTENCES = re.compile(r"[!?؟;\n]|\.\s")
_LONGEST_NAME_WORDS = 5
_LONGEST_TAG_WORD = 40
_LONGEST_ABBREVIATION = 3  # "Dr. Fenn" and "A. Fenn" are not two sentences
_DISTINCTIVE_LETTERS = 6
_SURELY_A_NAME = 0.5
_PERHAPS_A_NAME = 0.2
_PRONOUN_REACH = 2  # sentences


class Trace(NamedTuple):
    start: int
    stop: int
    sure: bool
    is_lone_name: bool = False  # one word of a sentence
    is_plain_word: bool = False  # nothing at all speaks for its being a name here


class _Word(NamedTuple):
    start: int
    stop: int
    key: str


def find_traces(blocklist: Blocklist, text: str, scores: NameScores, *, is_label: bool = False) -> list[Trace]:
    """A label, such as a file's name, has no grammar to go by and often runs its words together."""
    return [
        _judged(blocklist, text, trace, scores, is_label=is_label) if trace.is_lone_name else trace
        for trace in unjudged_traces(blocklist, text, scores, is_label=is_label)
    ]


def unjudged_traces(blocklist: Blocklist, text: str, scores: NameScores, *, is_label: bool = False) -> list[Trace]:
    """Much quicker where only the places matter: no lone name is sure yet."""
    traces = [Trace(start, stop, True) for start, stop, phone in phones_in(text) if blocklist.has_phone(phone)]
    traces += [Trace(*match.span(), True) for match in _EMAIL.finditer(text) if blocklist.has_email(match[0])]
    tags = {place for tag in _TAG.finditer(text) for place in range(*tag.span())}
    whole = [_Word(*word.span(), folded(word[0])) for word in WORD.finditer(text)]
    parts = [_Word(start, stop, folded(text[start:stop])) for start, stop in word_parts(text)]
    for words in (whole, parts) if parts != whole else (whole,):
        for run in _names_among(blocklist, text, words):
            start, stop = run[0].start, run[-1].stop
            if len(run) > 1:
                is_lower_case = not any(map(str.isupper, text[start:stop])) and start not in tags and not is_label
                is_phrase = is_lower_case and all(_is_ordinary(word.key) and word.start not in scores for word in run)
                traces.append(Trace(start, stop, not is_phrase))
            elif start in tags:
                is_distinctive = is_given_name(run[0].key) or stop - start >= _DISTINCTIVE_LETTERS
                traces.append(Trace(start, stop, is_distinctive and not _is_ordinary(run[0].key)))
            elif words is whole or is_label:
                traces.append(Trace(start, stop, False, is_lone_name=True))
    for word in parts:
        if (is_label or word.start in tags) and _holds_run_together(blocklist, word.key):
            traces.append(Trace(word.start, word.stop, True))
    return traces


@dataclass
class Trail:
    """Follows a sentence about a blocked person into the next ones: "Ada came round. She has moved to Leeds"."""

    gender: str | None
    languages: Sequence[Language]
    reach: int = _PRONOUN_REACH

    @classmethod
    def after(cls, text: str, traces: Sequence[Trace]) -> "Trail":
        first_words = (WORD.search(text, trace.start, trace.stop) for trace in traces)
        genders = {Name("", (folded(word[0]),)).gender for word in first_words if word} - {None}
        return cls(genders.pop() if len(genders) == 1 else None, Text(text, {}).spoken)

    def takes(self, text: str, scores: NameScores) -> bool:
        """Give it the following sentences in order. It ends where somebody else is named."""
        if not self.reach:
            return False
        read = Text(text, scores)
        others = [start for start, score in scores.items() if score >= _SURELY_A_NAME]
        others += [role.start for role in read.roles if role.whose not in ("his", "her", "their", "none")]
        pronouns = [
            pronoun
            for pronoun in pronouns_in(read, self.languages, names_anyone=bool(others))
            if read.tokens[pronoun.place].start < min(others, default=len(text))
        ]
        if any({pronoun.gender, self.gender} != {"f", "m"} for pronoun in pronouns):
            self.reach = _PRONOUN_REACH
            return True
        self.reach = 0 if others else self.reach - 1
        return False


def _judged(blocklist: Blocklist, text: str, trace: Trace, scores: NameScores, *, is_label: bool) -> Trace:
    word = _Word(trace.start, trace.stop, folded(text[trace.start : trace.stop]))
    sure = _is_their_name(blocklist, text, word, scores, is_label=is_label)
    return trace._replace(sure=sure, is_plain_word=not sure and _is_plain_word(text, word, scores))


def _names_among(blocklist: Blocklist, text: str, words: Sequence[_Word]) -> Iterator[Sequence[_Word]]:
    """The first word may have an Arabic particle attached, and the last an s."""
    for first, word in enumerate(words):
        if blocklist.first_words is not None and blocklist.first_words.isdisjoint(_bare_forms(word.key)):
            continue
        for last in range(first, min(first + _LONGEST_NAME_WORDS, len(words))):
            if last > first and _ends_sentence(text, words[last - 1], words[last]):
                break
            rest = [later.key for later in words[first + 1 : last + 1]]
            spellings = ([form, *rest] for form in forms_of(word.key))
            if any(blocklist.has_name(*keys[:-1], end) for keys in spellings for end in _without_s(keys[-1])):
                yield words[first : last + 1]


def _ends_sentence(text: str, word: _Word, following: _Word) -> bool:
    is_abbreviation = len(word.key) <= _LONGEST_ABBREVIATION and text[word.stop : following.start] == ". "
    return not is_abbreviation and bool(_BETWEEN_SENTENCES.search(text, word.stop, following.start))


def _without_s(key: str) -> tuple[str, ...]:
    return (key, key[:-1]) if key.endswith("s") and len(key) > 3 else (key,)


@lru_cache(maxsize=1 << 14)
def _bare_forms(key: str) -> frozenset[str]:
    return frozenset(form for stem in forms_of(key) for form in _without_s(stem))


def _holds_run_together(blocklist: Blocklist, key: str) -> bool:
    """ "adafenn", "afenn" or "adafennphoto". Blocks of format 1 know only the words apart."""
    if len(key) > _LONGEST_TAG_WORD:
        return False
    ends = (end for size in range(SHORTEST_RUN_TOGETHER, len(key) + 1) for end in (key[:size], key[-size:]))
    halves = ((key[:cut], key[cut:]) for cut in range(2, len(key) - 1))
    return any(map(blocklist.has_run_together, ends)) or any(blocklist.has_name(*pair) for pair in halves)


def _is_their_name(blocklist: Blocklist, text: str, word: _Word, scores: NameScores, *, is_label: bool) -> bool:
    """Of one word that is a blocked name."""
    read, score = Text(text, scores), scores.get(word.start, 0.0)
    index = next((i for i, token in enumerate(read.tokens) if token.start <= word.start < token.stop), None)
    if index is None:
        return not _is_ordinary(word.key)
    if _in_another_name(blocklist, read, index, scores):
        return False
    token, following = read.tokens[index : index + 2]
    cue = read.name_uses[index].cue if index in read.name_uses else None
    if word.key.isdecimal() or (score >= _SURELY_A_NAME and not (cue == "thing" and _is_ordinary(word.key))):
        return True
    if is_label:
        return not _is_ordinary(word.key) or (following.gap, following.key) == ("'", "s")
    if cue == "thing":
        return False
    if _is_ordinary(word.key):
        is_treated_so = read.before("person_before", index) or read.at("person_after", index + 1)
        if is_treated_so and (score or read.capitalised(index)):
            return True
        return read.capitalised(index) and not _is_date_or_place(word.key)
    unexplained = read.capitalised(index) or (token.caseless and index in read.name_uses) or (not index and score > 0)
    return score >= _PERHAPS_A_NAME or unexplained


def _is_plain_word(text: str, word: _Word, scores: NameScores) -> bool:
    is_lower_case = text[word.start].islower() and not text.islower() and not is_given_name(word.key)
    if word.start in scores or not (_is_ordinary(word.key) or is_lower_case):
        return False
    read = Text(text, scores)
    return all(use.cue != "person" for index, use in read.name_uses.items() if read.tokens[index].start == word.start)


def _in_another_name(blocklist: Blocklist, read: Text, index: int, scores: NameScores) -> bool:
    """Neither Ada Lovelace nor Hugo Fenn is Ada Fenn."""
    for given, family in (read.tokens[start : start + 2] for start in (index - 1, index) if start >= 0):
        is_first = given is read.tokens[index]
        other = family if is_first else given
        is_full_name = not family.gap and not is_given_name(family.key) and (is_first or is_given_name(given.key))
        is_named = other.capital and len(other.key) > 1 and scores.get(other.start, 0.0) >= _SURELY_A_NAME
        if is_full_name and is_named and not any(map(blocklist.has_name, _without_s(other.key))):
            return True
    return False


def _is_ordinary(key: str) -> bool:
    forms = _bare_forms(key)
    return len(key) < 3 or any(
        form in anywhere("ordinary_words") or form in anywhere("not_names") or _is_date_or_place(form) for form in forms
    )


@cache
def _is_date_or_place(key: str) -> bool:
    return key in anywhere("places_and_brands") or bool(phrasebook("periods").find(tokenize(key)))
