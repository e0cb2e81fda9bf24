"""A question taken apart: its language, what it asks for, the people and the period it names, and the words left."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import cast

from iremember_cli.answer.question.doubtful_people import with_likeliest
from iremember_cli.answer.question.features import Mark
from iremember_cli.answer.question.model import Chances, likeliest, question_model
from iremember_cli.answer.question.named_people import find_references, possible_names, with_asked_role
from iremember_cli.answer.question.period import When, read_when
from iremember_cli.answer.question.referent import LIKELY, Referent, Words
from iremember_cli.answer.question.wordings import written_as_roles
from iremember_cli.answer.session import Session
from iremember_cli.answer.wording import Wording
from iremember_cli.errors import UsageError
from iremember_cli.lang.phrases import Hit, phrasebook
from iremember_cli.lang.tokens import Token, tokenize
from iremember_cli.profiles.period import Period

_MAX_CHARACTERS = 1000
NO_QUESTION = f"A question needs at least one word, and at most {_MAX_CHARACTERS:,} characters."
_BESIDE_A_TOPIC = 2  # words, as in "which city does she live in?"
# Arabic in Latin letters borrows from these languages, and is answered in the first.
_ARABIZI = {"arabizi.east": ["en", "ar", "fr"], "arabizi.west": ["fr", "ar", "en"]}
_SURE_OF_LANGUAGE = 0.6


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    tokens: Sequence[Token]
    say: Wording
    label: str  # of the question model, such as "promises.mine.open"
    chance: float  # that the label's first part is right
    references: list[Referent]
    when: When | None
    period_words: frozenset[int]  # the tokens that name a period, whether or not it could be dated
    event: range  # the tokens after a "since" that is followed by no date: "since the wedding"
    content: list[int]  # the tokens that are no small word, known person or date

    def asks(self, part: str) -> bool:
        return part in self.label.split(".")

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
        hits = phrasebook("topics").find(self.tokens, [self.say.language, "ar"])
        rest = set(self.content).difference(*(range(hit.first, hit.stop) for hit in hits))
        return sorted({hit.concept for hit in hits}) if len(rest) <= _BESIDE_A_TOPIC else []

    @property
    def unusual(self) -> list[int]:
        """The words that are no part of asking about a relationship: "van" in "what did I promise about the van?"."""
        framing = question_model().framing
        placed = self.period_words.union(self.event, *(reference.span for reference in self.references))
        return [i for i in self.content if i not in placed and framing.isdisjoint(self.tokens[i].forms)]

    @property
    def others(self) -> list[Referent]:
        """The references to someone other than the owner, outside the event that dates the question."""
        return [it for it in self.references if not it.is_owner and it.span.start not in self.event]


def is_question(text: str) -> bool:
    return len(text) <= _MAX_CHARACTERS and bool(tokenize(text))


def read_question(session: Session, text: str) -> Question:
    if not is_question(text) and (text or not session.options.intent):
        raise UsageError(NO_QUESTION)
    if not text:  # a command, which needs no model
        say = Wording(session.options.language or "en")
        return Question(text, (), say, "fact", 1, [], _overridden(None, session), frozenset(), range(0), [])
    model, tokens = question_model(), tokenize(text)
    names = possible_names(session, tokens)
    chances = model.marks(tokens, names)
    for index in written_as_roles(session, text):
        chances[index] = {"period": 0, "person": 1}
    if session.options.intent == "recap":  # `irem recap` is given nothing but a period
        chances = [{"period": 1, "person": 0} for _ in tokens]
    guessed = [cast(Mark, likeliest(word)) for word in chances]
    languages = _languages(session, tokens, guessed, names)
    dates = [hit for hit in phrasebook("periods").find(tokens) if _may_be_a_date(hit, chances, languages)]
    dates = _preferring(dates, languages)
    when = read_when(tokens, dates, session.options.today, names)
    dated = when.tokens if when else frozenset()
    when = _overridden(when, session)
    period = when.period if when else None
    words = Words(text, tokens, languages, dated, [word["person"] for word in chances])
    references = find_references(session, words, names, period)
    event = range(0) if dated else _event(words, dates, guessed)
    marks = _marks(guessed, references, dated, event)
    label, chance = model.label(tokens, marks)
    period_words = frozenset(index for index, mark in enumerate(marks) if mark == "period")
    if label.startswith("who.role."):
        references = with_asked_role(session, words, references, label.rpartition(".")[2], period)
    references = [with_likeliest(session, reference) for reference in references]
    known = words.known.union(*(reference.span for reference in references if reference.people))
    content = [index for index in range(len(tokens)) if index not in known]
    say = Wording(session.options.language or languages[0])
    return Question(text, tokens, say, label, chance, references, when, period_words, event, content)


def _languages(session: Session, tokens: Sequence[Token], marks: Sequence[Mark], names: Collection[int]) -> list[str]:
    """The language to answer in, then any other whose small words the question may hold."""
    language, chance = question_model().language(tokens, marks, names)
    is_only_a_name = all(mark == "person" and not it.caseless for it, mark in zip(tokens, marks, strict=True))
    previous = session.options.previous
    if previous and (chance < _SURE_OF_LANGUAGE or is_only_a_name):
        return [previous.say.language]
    if is_only_a_name and (len(tokens) < 2 or all(token.capital for token in tokens)):
        return ["en"]
    return _ARABIZI.get(language, [language])


def _may_be_a_date(hit: Hit, chances: Sequence[Chances], languages: Sequence[str]) -> bool:
    """People mix languages, but French "an" is no year in an English question."""
    is_marked = min(word["period"] for word in chances[hit.first : hit.stop]) >= LIKELY
    return hit.language in languages or is_marked


def _preferring(hits: Sequence[Hit], languages: Sequence[str]) -> list[Hit]:
    """Without the foreign readings of words that the question's own language knows."""
    known = {index for hit in hits if hit.language in languages for index in range(hit.first, hit.stop)}
    return [hit for hit in hits if hit.language in languages or not known.issuperset(range(hit.first, hit.stop))]


def _marks(guessed: Sequence[Mark], references: Sequence[Referent], dated: Collection[int], event: range) -> list[Mark]:
    """The model's guesses, corrected by the people and the dates that were really found."""
    marks: list[Mark] = [
        "period" if index in dated or mark == "period" else "other" for index, mark in enumerate(guessed)
    ]
    for reference in references:
        marks[reference.span.start : reference.span.stop] = ["person" for _ in reference.span]
    marks[event.start : event.stop] = ["period" for _ in event]
    return marks


def _overridden(when: When | None, session: Session) -> When | None:
    since, until = session.options.since, session.options.until
    if not since and not until:
        return when
    read = when.period if when else Period(last=session.options.today)
    first = since or (read.first if until and read.first <= until else date.min)
    last = until or (read.last if read.last >= first else session.options.today)
    return When(Period(first, last), when.tokens if when else frozenset())


def _event(words: Words, dates: Sequence[Hit], marks: Sequence[Mark]) -> range:
    """From "since" to the end of the period that the model marked, and at least to a word that says something."""
    start = next((hit.stop for hit in dates if hit.concept == "event" and marks[hit.first] == "period"), len(marks))
    telling = [index for index in range(start, len(marks)) if index not in words.known]
    if not telling:
        return range(0)
    stop = next((index for index in range(telling[0] + 1, len(marks)) if marks[index] != "period"), len(marks))
    return range(start, stop)
