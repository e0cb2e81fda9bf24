"""Traits that one memory gives a person. Invariant: no word that the privacy lists know ever becomes a trait.

A word of lang/*/traits.toml counts where it is said of someone. Any other word counts only in the likes of "she is
always so ...", unless it names a passing state.
"""

from collections.abc import Iterator
from functools import cache

from iremember_cli import lang
from iremember_cli.extract import wordlists
from iremember_cli.extract.remark import Remark, Subject
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.store.claims import TRAIT, Claim
from iremember_cli.text import fold

_MAY_FOLLOW = {"and", "as", "habit", "adverb", "very", "is", "person", "preposition", "that", "who"}
_SHORTEST_UNLISTED = 4  # letters


def may_state_trait(remark: Remark) -> bool:
    return next(_candidates(remark), None) is not None


def traits_in(remark: Remark) -> Iterator[Claim]:
    previous: tuple[int, Claim] | None = None
    for index, key, language, listed in _candidates(remark):
        mention = remark.mention_at.get(index)
        if (mention and mention.how != "role") or remark.is_unreal(index, language):
            continue
        written = remark.written(index, index + 1).lower()
        if not listed and (
            any(wordlists.sensitivity(written))
            or (not remark.written(index, index + 1)[0].islower()
            and _needs_a_verb(language))
        ):
            continue
        if mention:  # my stubborn brother
            found: tuple[str, bool, bool] | None = (mention.person_id, False, listed)
        elif not listed:
            found = _unlisted(remark, index, language)
        elif previous and _continues_list(remark, previous[0], index, language):
            denied = "not" in remark.kinds_in(range(previous[0] + 1, index), language)
            found = previous[1].person_id, denied, previous[1].firm
        else:
            found = _listed(remark, index, language)
        if found:
            previous = index, Claim(found[0], TRAIT, key, written, ended=found[1], firm=found[2])
            yield previous[1]


def _listed(remark: Remark, index: int, language: str) -> tuple[str, bool, bool] | None:
    """(whose trait it is, whether it is denied, whether it is said in so many words)"""
    following = frozenset() if remark.pause_before(index + 1) else remark.kinds(index + 1, language)
    stands_alone = remark.pause_before(index + 1) or bool(following & _MAY_FOLLOW)
    before = remark.subject_before(index, language)
    after = remark.subject_after(index + 1, language)
    denied = "not" in remark.kinds_in(range(max(remark.clause(index).start, index - 3), index), language)
    if before and _is_said_of(remark, before, index, language, stands_alone):
        return before.person_id, "not" in before.between, True
    opens_clause = remark.kinds_in(range(remark.clause(index).start, index), language) and all(
        remark.kinds(place, language) for place in range(remark.clause(index).start, index)
    )
    if after and (after.between & {"is", "habit", "as"} or "pause" not in after.between or opens_clause or not index):
        named = after.index in remark.mention_at and remark.mention_at[after.index].how != "pronoun"
        if after.between & {"is", "habit"} or (named and not denied):
            return after.person_id, denied, True
    people = remark.people_in(remark.sentence(index))
    if stands_alone and len(people) == 1:
        habitual = "habit" in following or "person" in remark.kinds(index - 1, language) | following
        return people[0], denied, habitual
    return None


def _is_said_of(remark: Remark, subject: Subject, index: int, language: str, stands_alone: bool) -> bool:
    between = subject.between | (remark.kinds(index + 1, language) & {"is", "habit", "as"})
    if "is" in between:
        return stands_alone or "possessive" not in between  # Karim's generous offer
    if "carried" in between:
        return bool(between & {"habit", "as"})
    set_apart = any(remark.pause_before(place) for place in range(subject.index + 1, index + 1))
    return (stands_alone and set_apart) or not _needs_a_verb(language)


def _unlisted(remark: Remark, index: int, language: str) -> tuple[str, bool, bool] | None:
    subject = remark.subject_before(index, language)
    if not subject or ("is" not in subject.between and _needs_a_verb(language)):
        return None
    after = range(index + 1, min(index + 3, remark.clause(index).stop))
    habitual = "habit" in subject.between | remark.kinds_in(after, language)
    return subject.person_id, "not" in subject.between, habitual


def _continues_list(remark: Remark, previous: int, index: int, language: str) -> bool:
    """As "patient" does in "kind, funny and very patient"."""
    between = range(previous + 1, index)
    return index in remark.sentence(previous) and all(
        remark.kinds(place, language) & {"and", "very", "adverb", "not"} and place not in remark.mention_at
        for place in between
    )


def _candidates(remark: Remark) -> Iterator[tuple[int, str, str, bool]]:
    """(token index, trait, language, whether it is a listed one)"""
    lexicon = _lexicon()
    hits = phrasebook("trait_cues").find(remark.tokens)
    intensified = {hit.stop: hit.language for hit in hits if hit.concept == "before"}
    intensified |= {hit.first - 1: hit.language for hit in hits if hit.concept == "after"}
    excluded = {index for hit in hits if hit.concept == "no_trait" for index in range(hit.first, hit.stop)}
    for index, token in enumerate(remark.tokens):
        if index in excluded:
            continue
        if meanings := next((lexicon[form] for form in token.forms if form in lexicon), None):
            yield from ((index, key, language, True) for language, key in meanings.items())
        elif (language := intensified.get(index)) and len(token.word) >= _SHORTEST_UNLISTED:
            ends = remark.pause_before(index + 1) or remark.kinds(index + 1, language) & {"and", "habit"}
            if ends and token.word.isalpha() and not remark.kinds(index, language) and not remark.pause_before(index):
                yield index, token.word, language, False


def _needs_a_verb(language: str) -> bool:
    return not lang.load("traits")[language].get("verbless", False)


@cache
def _lexicon() -> dict[str, dict[str, str]]:
    """Each folded form, with the trait that it names in each language."""
    found: dict[str, dict[str, str]] = {}
    for language, data in lang.load("traits").items():
        named = [(key, word) for key, words in data["traits"].items() for word in fold(words).split()]
        for key, word in (*named, *((word, word) for word in fold(data["others"]).split())):
            forms = [word.removesuffix(old) + new for old, new in data["endings"] if word.endswith(old)]
            for form in (word, *forms):
                found.setdefault(form, {}).setdefault(language, key)
    return found
