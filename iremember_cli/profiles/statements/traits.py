"""Traits that one memory gives a person. Invariant: a sensitive word never becomes a trait.

A trait is a phrase that the reader takes for one, or a harmless word of lang/*/traits.toml. It is firm when the reader
or its place shows that it describes a person, and the sentence itself says whose it is.
"""

from collections.abc import Iterator, Sequence

from iremember_cli.lang.traits import trait_words
from iremember_cli.profiles.statements.remark import Remark, Subject
from iremember_cli.profiles.statements.subject_matter import small_words
from iremember_cli.reader import wordlists
from iremember_cli.store.claims import TRAIT, Claim

_LONGEST = 3  # words
_NEAR = 3
_FEW = 2  # people


def traits_in(remark: Remark, around: Sequence[str] = ()) -> Iterator[Claim]:
    """`around` are the people of its journal entry."""
    for words, key, is_read in _candidates(remark):
        index, written = words.start, remark.written(words).lower()
        clause = remark.clause(index)
        denied = remark.has("not", max(clause.start, index - _NEAR), index)
        if remark.is_question(index) or (remark.is_likely("unreal") and not denied):
            continue
        subject = _subject(remark, words)
        is_lasting = is_read or _describes(remark, index, subject)
        if subject and subject.person_id:
            yield Claim(subject.person_id, TRAIT, key, written, ended=denied, firm=is_lasting)
        elif not denied and not (subject and subject.how == "name"):
            if is_lasting and not subject and len(remark.understood) == 1:
                yield Claim(remark.understood[0], TRAIT, key, written)
            # It could be said of any of these, so it only supports what is firmly said of one of them elsewhere.
            possible = [*remark.people_in(remark.sentence(index)), remark.listener, *remark.understood]
            possible += around if is_lasting or len(around) <= _FEW else ()
            yield from (Claim(it, TRAIT, key, written, firm=False) for it in dict.fromkeys(possible) if it)


def _subject(remark: Remark, words: range) -> Subject | None:
    index = words.start
    if mention := remark.mention_at.get(index):  # my stubborn brother
        return Subject(mention.person_id, mention.how, index)
    # In "I forget how stubborn Léa is", "I" is too far off.
    before = (it for it in remark.subjects_before(index) if it.how not in ("i", "you") or index - it.place <= _NEAR)
    after = (it for it in remark.subjects_after(words[-1]) if it.how != "i")
    nearest, following = next(before, None), next(after, None)
    if following and following.place == words.stop and following.place in remark.clause(index):
        return following
    return nearest or following


def _candidates(remark: Remark) -> Iterator[tuple[range, str, bool]]:
    """(its words, the trait's key in any language, whether the reader found it)"""
    lexicon = trait_words()
    listed = {
        i: lexicon[form] for i, token in enumerate(remark.tokens) for form in token.forms[::-1] if form in lexicon
    }
    read = [remark.words_of(phrase) for phrase in remark.phrases if phrase.kind == "trait"]
    if not listed and not read:
        return
    barred = {index for hit in remark.find("no_traits") for index in range(hit.first, hit.stop)}
    barred |= {index for index, mention in remark.mention_at.items() if mention.how == "name"}
    for index in sorted(listed.keys() - barred):
        is_read = any(index in words for words in read)
        keys = [key for language, key in listed[index].items() if language in remark.languages]
        if is_read or (keys and index not in remark.mention_at):  # "ma responsable" is a role
            yield range(index, index + 1), [*keys, *listed[index].values()][0], is_read
    for words in read:
        if 0 < len(words) <= _LONGEST and (barred | listed.keys()).isdisjoint(words) and _is_harmless(remark, words):
            yield words, " ".join(remark.tokens[index].forms[-1] for index in words), True


def _describes(remark: Remark, index: int, subject: Subject | None) -> bool:
    """Whether a listed word is said of a person, as in "Léa, generous to the last", and not "a generous offer"."""
    clause = remark.clause(index)
    if remark.has("habit", max(clause.start, index - 2), min(clause.stop, index + 2)):
        return True
    small = small_words()
    has_no_noun = index + 1 == clause.stop or index + 1 in remark.mention_at or remark.tokens[index + 1].key in small
    opens = index - clause.start <= _NEAR and all(token.key in small for token in remark.tokens[clause.start : index])
    is_near = bool(subject and subject.how != "address" and -1 <= index - subject.place <= _NEAR + 1)
    return has_no_noun and (is_near or (opens and remark.is_journal))  # in a chat, "so nice, Sam" is about the news


def _is_harmless(remark: Remark, words: range) -> bool:
    """A capital inside a sentence marks a people or a faith."""
    is_proper = remark.tokens[words.start].capital and words.start != remark.sentence(words.start).start
    return not is_proper and not any(wordlists.sensitivity(remark.written(words)))
