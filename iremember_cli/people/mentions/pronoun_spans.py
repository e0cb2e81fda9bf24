"""Third-person pronouns in a text, and the unnamed people whom they might mean instead of a known one."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from iremember_cli.lang.tokens import Token, without_particles
from iremember_cli.lang.vocabulary import Language, among, anywhere, exact, languages
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import DOUBTED, FAINT, IMPLIED, UNLISTED
from iremember_cli.people.mentions.role_spans import gender_read
from iremember_cli.people.mentions.text import Text
from iremember_cli.text import fold

_BEFORE_A_NOUN = ("the", "a", "my", "adjectives")


class Pronoun(NamedTuple):
    place: int  # the token's index
    gender: str | None
    marks: int


def pronouns_in(text: Text, around: Sequence[Language], *, names_anyone: bool) -> Iterator[Pronoun]:
    """`around` are the languages of the passage, which settle it when a short sentence could be in several."""
    read = {
        index: phrase
        for phrase in text.phrases
        if phrase.kind == "pronoun" and phrase.score >= thresholds.PRONOUN
        for index, token in enumerate(text.tokens)
        if token.start < phrase.stop and token.stop > phrase.start
    }
    for listed in _listed(text, around, names_anyone=names_anyone):
        phrase = read.pop(listed.place, None)
        doubted = text.has_phrases and not phrase and not listed.marks & IMPLIED
        yield listed._replace(marks=listed.marks | DOUBTED * doubted)
    for index, phrase in read.items():
        yield Pronoun(index, gender_read(phrase), UNLISTED | FAINT * (phrase.score < thresholds.SURE_PRONOUN))


def _listed(text: Text, around: Sequence[Language], *, names_anyone: bool) -> Iterator[Pronoun]:
    leading = text.spoken if len(text.spoken) == 1 else [it for it in around[:1] if it in text.languages]
    for index, token in enumerate(text.tokens[:-1]):
        if token.key.isascii() and token.key not in _telling_words():
            continue
        for language in text.languages:
            leads = language in leading or language.code == "ar"
            pronoun = _pronoun(text, index, token, language, leads=leads)
            if not pronoun and not names_anyone and index < thresholds.IMPLIED_WITHIN and leads:
                pronoun = _implied(text, index, language)
            if pronoun:
                yield pronoun
                break


def strangers_in(text: Text) -> Iterator[int]:
    """The indexes of "a guy", "the waiter", "our dog"."""
    people, pets = among(text.languages, "strangers"), among(text.languages, "pets")
    for index, token in enumerate(text.tokens):
        is_noun = token.key in people or token.key in pets
        if is_noun and (token.caseless or any(text.before(key, index) for key in _BEFORE_A_NOUN)):
            yield index


@cache
def _telling_words() -> set[str]:
    listed = (word for it in languages() for table in ("pronouns", "objects") for word, _ in it.table(table))
    return {*map(fold, listed), *anywhere("implied").firsts}


@cache
def _genders(language: Language, table: str) -> dict[str, str | None]:
    return {exact(word): None if gender == "any" else gender for word, gender in language.table(table)}


def _pronoun(text: Text, index: int, token: Token, language: Language, *, leads: bool) -> Pronoun | None:
    pronouns, objects = _genders(language, "pronouns"), _genders(language, "objects")
    written = token.key if token.caseless or token.text.isascii() else exact(token.text)
    word = next((form for form in (written, *_after_conjunction(written)) if form in pronouns), None)
    # "Le" is a pronoun in Spanish and an article in French, so a word that could mislead needs its language to lead.
    if word and (leads or (pronouns[word] and (language in text.spoken or len(word) > 2 or language.code != "de"))):
        polite = language.capital_nouns and token.capital and index > 0 and not token.after_stop
        if polite or _is_impersonal(text, index, language):
            return None
        return Pronoun(index, pronouns[word], FAINT * (pronouns[word] is None))
    if written in objects and leads and text.before("before_object", index):
        return Pronoun(index, objects[written], FAINT)
    return None


def _after_conjunction(word: str) -> list[str]:
    return without_particles(word)[-1:] if word[0] in "وف" else []


def _is_impersonal(text: Text, index: int, language: Language) -> bool:
    keys = [token.key for token in text.tokens[max(index - 2, 0) : index + 5]]
    here = min(index, 2)
    for pattern in _impersonal(language).get(keys[here], ()):
        start = here - pattern.index(keys[here])
        window = keys[start : start + len(pattern)] if start >= 0 else []
        if len(window) == len(pattern) and all(want in ("*", got) for want, got in zip(pattern, window, strict=True)):
            return True
    # "Il est 3h" tells the time.
    return len(keys) > here + 2 and keys[here] == "il" and keys[here + 2][:1].isdigit()


@cache
def _impersonal(language: Language) -> dict[str, list[tuple[str, ...]]]:
    by_word: dict[str, list[tuple[str, ...]]] = {}
    for pattern in language["impersonal"]:
        for word in set(pattern):
            by_word.setdefault(word, []).append(pattern)
    return by_word


@cache
def _implying(language: Language) -> frozenset[str]:
    return frozenset(exact(verb) for verb in language.written("implied"))


def _implied(text: Text, index: int, language: Language) -> Pronoun | None:
    token = text.tokens[index]
    written = exact(token.text)
    length = language["implied"].at(text.tokens, index)
    if length > 1 or any(form in _implying(language) for form in (written, *_after_conjunction(written))):
        return Pronoun(index, None, FAINT | IMPLIED)
    for gender in "fm":
        endings = tuple(map(fold, language.written(f"verb_endings_{gender}")))
        if len(written) >= thresholds.SHORTEST_VERB and written.endswith(endings) and not token.text.endswith("ة"):
            return Pronoun(index, gender, FAINT | IMPLIED)
    return None
