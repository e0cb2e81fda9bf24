"""A question taken apart: its language, the people and the period it names, and the words that are left."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from iremember_cli import lang
from iremember_cli.answer.question.named_people import find_references, possible_names
from iremember_cli.answer.question.period import When, read_when
from iremember_cli.answer.question.referent import Referent, Words
from iremember_cli.answer.session import Session
from iremember_cli.answer.wording import Wording
from iremember_cli.errors import UsageError
from iremember_cli.lang import LANGUAGES
from iremember_cli.lang.phrases import Hit, phrasebook
from iremember_cli.lang.tokens import Token, tokenize
from iremember_cli.profiles.period import Period

_MAX_CHARACTERS = 1000
NO_QUESTION = f"A question needs at least one word, and at most {_MAX_CHARACTERS:,} characters."
_LASTING = {"home", "work", "study"}
_BESIDE_A_TOPIC = 2  # words, as in "which city does she live in?"


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    tokens: Sequence[Token]
    say: Wording
    cues: list[Hit]  # from lang/*/questions.toml, outside names and dates
    references: list[Referent]
    when: When | None
    event: range  # the tokens after a "since" that is followed by no date: "since the wedding"
    content: list[int]  # the tokens that are nothing of the above

    def has(self, *concepts: str) -> bool:
        return any(cue.concept in concepts for cue in self.cues)

    def words(self, span: range) -> str:
        return self.text[self.tokens[span[0]].start : self.tokens[span[-1]].stop]

    @property
    def bare(self) -> str:
        """Without its names and dates."""
        dropped = {index for reference in self.references if reference.people for index in reference.span}
        dropped |= self.when.tokens if self.when else set()
        text = self.text
        for index in sorted(dropped, reverse=True):
            text = text[: self.tokens[index].start] + text[self.tokens[index].stop :].removeprefix("'s")
        return " ".join(text.split())

    @property
    def topics(self) -> list[str]:
        """Those of lang/*/topics.toml, when the question asks for little else."""
        hits = phrasebook("topics").find(self.tokens, [self.say.language])
        rest = set(self.content).difference(*(range(hit.first, hit.stop) for hit in hits))
        return sorted({hit.concept for hit in hits}) if len(rest) <= _BESIDE_A_TOPIC else []

    @property
    def period(self) -> Period | None:
        """The days to search. "Where does she work these days?" asks what still holds, whenever it was written."""
        if not self.when or (self.when.vague and not _LASTING.isdisjoint(self.topics)):
            return None
        return self.when.period

    @property
    def others(self) -> list[Referent]:
        """The references to someone other than the owner."""
        return [reference for reference in self.references if not reference.is_owner]


def is_question(text: str) -> bool:
    return len(text) <= _MAX_CHARACTERS and bool(tokenize(text))


def read_question(session: Session, text: str) -> Question:
    if not is_question(text) and (text or not session.options.intent):
        raise UsageError(NO_QUESTION)
    tokens = tokenize(text)
    cues, dates = phrasebook("questions").find(tokens), phrasebook("periods").find(tokens)
    names = possible_names(session, tokens)
    languages = _languages(text, tokens, [*cues, *dates], names)
    cues, dates = (phrasebook(topic).find(tokens, languages) for topic in ("questions", "periods"))
    when = read_when(tokens, dates, session.options.today, names)
    dated = when.tokens if when else frozenset()
    cues = [cue for cue in cues if not dated.issuperset(range(cue.first, cue.stop))]
    when = _overridden(when, session)
    references = find_references(session, Words(text, tokens, cues, dated), names, when.period if when else None)
    named = {index for reference in references for index in reference.span}
    # A role's verb that named nobody is a word like any other.
    cues = [cue for cue in cues if named.isdisjoint(range(cue.first, cue.stop)) and not cue.concept.startswith("role.")]
    taken = {*dated, *named, *(index for cue in cues for index in range(cue.first, cue.stop))}
    content = [index for index in range(len(tokens)) if index not in taken]
    event = range(0) if dated else _event(len(tokens), dates, cues, references, content)
    return Question(
        text, tokens, Wording(session.options.language or languages[0]), cues, references, when, event, content
    )


def _languages(text: str, tokens: Sequence[Token], hits: Sequence[Hit], names: Collection[int]) -> list[str]:
    """The one that knows most of the words, then any that knows two words more: people mix languages."""
    known: dict[str, set[int]] = defaultdict(set)
    for hit in hits:
        known[hit.language].update(range(hit.first, hit.stop))
    arabic = {index for index, token in enumerate(tokens) if "\u0600" <= token.key[0] <= "\u06ff"}
    known["ar"] |= arabic if len(arabic) == len(tokens) else arabic - set(names)
    ranked = sorted(LANGUAGES, key=lambda language: (-len(known[language]), -_own_letters(text, language)))
    chosen, covered = ranked[:1], set(known[ranked[0]])
    for language in ranked[1:]:
        if len(known[language] - covered) >= 2 or (known[language] - covered) & arabic:
            chosen.append(language)
            covered |= known[language]
    return chosen


def _own_letters(text: str, language: str) -> int:
    return len(set(text.lower()) & set(lang.load("answers")[language].get("letters", "")))


def _overridden(when: When | None, session: Session) -> When | None:
    since, until = session.options.since, session.options.until
    if not since and not until:
        return when
    read = when.period if when else Period(last=session.options.today)
    first = since or (read.first if until and read.first <= until else date.min)
    last = until or (read.last if read.last >= first else session.options.today)
    return When(Period(first, last), when.tokens if when else frozenset())


def _event(
    length: int, dates: Sequence[Hit], cues: Sequence[Hit], references: Sequence[Referent], content: Sequence[int]
) -> range:
    start = next((hit.stop for hit in dates if hit.concept == "event"), length)
    ends = [cue.first for cue in cues if cue.concept in ("how", "better", "worse", "change")]
    if not any(reference.span.stop <= start for reference in references):
        ends += [reference.span.start for reference in references[-1:]]
    stop = min((end for end in ends if end > start), default=length)
    inside = [index for index in content if start <= index < stop]
    return range(start, inside[-1] + 1) if inside else range(0)
