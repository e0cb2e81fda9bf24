"""Traits that one memory gives a person. Invariant: a sensitive word never becomes a trait.

The words of lang/*/traits.toml are harmless, and count where they are said of someone. Any other word counts only in
the likes of "she is always so ...", unless it names a passing state or the privacy lists know it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from iremember_cli import lang
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.roles import is_role_word
from iremember_cli.lang.traits import trait_words
from iremember_cli.profiles.statements.remark import Remark, Subject
from iremember_cli.reader import wordlists
from iremember_cli.store.claims import TRAIT, Claim

_MAY_FOLLOW = {"and", "as", "habit", "adverb", "very", "is", "person", "preposition", "that", "who"}
_OPENING = {"very", "habit", "adverb", "article", "and"}
_OF_SOMEONE = {"person", "he", "as", "habit"}  # beside a trait word, they show that it is not said of a thing
_NEGATION_REACH = 3  # words
_SHORTEST_UNLISTED = 4  # letters


class Described(NamedTuple):
    person_id: str
    denied: bool
    firm: bool  # said of them in so many words


def may_state_trait(remark: Remark) -> bool:
    return next(_candidates(remark), None) is not None


def traits_in(remark: Remark) -> Iterator[Claim]:
    previous: tuple[int, Described] | None = None
    for index, key, language, listed in _candidates(remark):
        mention = remark.mention_at.get(index)
        if (mention and (mention.how == "name" or not listed)) or remark.is_unreal(index, language):
            continue
        if mention:  # my stubborn brother
            describes = mention.how == "role" and not is_role_word(remark.tokens[index].key)  # not "ma responsable"
            found = Described(mention.person_id, False, True) if describes else None
        elif not listed:
            found = _unlisted(remark, index, language)
        elif previous and _continues_list(remark, previous[0], index, language):
            found = previous[1]._replace(denied="not" in remark.kinds_in(range(previous[0] + 1, index), language))
        else:
            found = _listed(remark, index, language)
        if found:
            previous = index, found
            written = remark.written(index, index + 1).lower()
            yield Claim(found.person_id, TRAIT, key, written, ended=found.denied, firm=found.firm)


def possible_traits(remark: Remark, person_ids: Iterable[str]) -> Iterator[Claim]:
    """Where "he" could be any of these people, it supports only what is firmly said of one of them elsewhere."""
    for person_id in person_ids:
        claims = traits_in(replace(remark, about=person_id))
        yield from (claim._replace(firm=False) for claim in claims if not claim.ended)


def _listed(remark: Remark, index: int, language: str) -> Described | None:
    following = frozenset() if remark.pause_before(index + 1) else remark.kinds(index + 1, language)
    stands_alone = remark.pause_before(index + 1) or bool(following & _MAY_FOLLOW)
    before = remark.subject_before(index, language)
    if before and _is_said_of(remark, before, index, language, stands_alone):
        is_firm = "understood" not in before.between or bool((before.between | following) & {"very", "habit", "as"})
        return Described(before.person_id, "not" in before.between, is_firm and "unlinked" not in before.between)
    lead = range(remark.clause(index).start, index)
    denied = "not" in remark.kinds_in(lead[-_NEGATION_REACH:], language)
    # "..., generous to the last": an adjective that opens a clause describes someone in the sentence.
    opens = all(remark.kinds(place, language) & _OPENING for place in lead)
    opens = opens and (stands_alone or not _option(language, "before_nouns"))
    after = remark.subject_after(index + 1, language)
    if after and (opens or ("pause" not in after.between and after.person_id != remark.speaker)):
        mention = remark.mention_at.get(after.first)
        if after.between & {"is", "habit"} or (mention and (mention.how != "pronoun" or "pause" in after.between)):
            return Described(after.person_id, denied, True)
    if remark.follows_a_stranger(index, language):
        return None
    people = remark.people_in(remark.sentence(index))
    if len(people) == 1 and (stands_alone or opens):
        of_a_person = any("person" in remark.kinds(place, language) for place in _beside(remark, index, language))
        return Described(people[0], denied, of_a_person or "habit" in following or (opens and remark.is_journal))
    around = remark.kinds_in(lead, language) | following
    describes = remark.is_journal or bool(around & _OF_SOMEONE)
    if (opens and people) or (len(people) == 1 and describes and not (before and "possessive" in before.between)):
        return Described(people[0], denied, False)
    if not remark.about or "i" in remark.kinds_in(lead[-_NEGATION_REACH:], language):
        return None
    if opens and not lead.start:
        return Described(remark.about, denied, bool(around & {"habit", "as"}))
    return Described(remark.about, denied, False) if around & _OF_SOMEONE else None


def _beside(remark: Remark, index: int, language: str) -> tuple[int, int]:
    """The words on either side, past a "more" or "so": "nobody more generous than her"."""
    before = index - 1
    while "very" in remark.kinds(before, language):
        before -= 1
    return before, index + 1


def _is_said_of(remark: Remark, subject: Subject, index: int, language: str, stands_alone: bool) -> bool:
    between = subject.between | (remark.kinds(index + 1, language) & {"is", "habit", "as"})
    if "is" in between:
        by_pronoun = "he" in remark.kinds(subject.first, language)
        return stands_alone or by_pronoun or "possessive" not in between  # Karim's generous offer
    if "carried" in between:
        return bool(between & {"habit", "as"})
    set_apart = any(remark.pause_before(place) for place in range(subject.first + 1, index + 1))
    return (stands_alone and set_apart) or _option(language, "verbless")


def _unlisted(remark: Remark, index: int, language: str) -> Described | None:
    word = remark.written(index, index + 1)
    subject = remark.subject_before(index, language)
    if not subject or word != word.lower() or any(wordlists.sensitivity(word)):
        return None
    around = subject.between | remark.kinds_in(range(index + 1, remark.clause(index).stop)[:1], language)
    if not _is_said_of(remark, subject, index, language, stands_alone=True):
        return None
    lasting = "habit" in around or ({"is", "very"} <= around and _option(language, "lasting_verb"))
    return Described(subject.person_id, "not" in subject.between, lasting and "understood" not in around)


def _continues_list(remark: Remark, previous: int, index: int, language: str) -> bool:
    """As "patient" does in "kind, funny and very patient"."""
    between = range(previous + 1, index)
    return index in remark.sentence(previous) and all(
        remark.kinds(place, language) & {"and", "very", "adverb", "not"} and place not in remark.mention_at
        for place in between
    )


def _candidates(remark: Remark) -> Iterator[tuple[int, str, str, bool]]:
    """(token index, trait, language, whether it is a listed one)"""
    lexicon = trait_words()
    hits = phrasebook("trait_cues").find(remark.tokens)
    intensified = {hit.stop: hit.language for hit in hits if hit.concept == "before"}
    intensified |= {hit.first - 1: hit.language for hit in hits if hit.concept == "after"}
    excluded = {index for hit in hits if hit.concept == "no_trait" for index in range(hit.first, hit.stop)}
    for index, token in enumerate(remark.tokens):
        if index in excluded:
            continue
        if meanings := next((lexicon[form] for form in token.forms if form in lexicon), None):
            yield from ((index, key, language, True) for language, key in meanings.items())
        elif (language := intensified.get(index)) and len(token.key) >= _SHORTEST_UNLISTED:
            ends = remark.pause_before(index + 1) or remark.kinds(index + 1, language) & {"and", "habit"}
            if ends and token.key.isalpha() and not remark.kinds(index, language) and not remark.pause_before(index):
                yield index, token.key, language, False


def _option(language: str, name: str) -> bool:
    return bool(lang.load("traits")[language].get(name))
