"""Role phrases in any of the languages: "my new boss", "le mari de Léa", "Annas Bruder", "أختي", "Mum"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.lang.tokens import Token, closed_tokens, is_arabic, without_particles
from iremember_cli.lang.vocabulary import Language, RoleWord, anywhere, languages, languages_of, role_words, titles

_DETERMINERS = {
    "my": "speaker",
    "your": "listener",
    "his": "his",
    "her": "her",
    "their": "their",
    "the": "the",
    "a": "a",
}
_ENDINGS = {"my_endings": "speaker", "your_endings": "listener"}
_MOST_MODIFIERS = 3
_KEEP_THEIR_SENSE = {*FAMILY, "friend", "neighbour", "housemate", "colleague"}


@dataclass(frozen=True, slots=True)
class RolePhrase:
    """`whose` is 'speaker' or 'listener'; 'his', 'her' or 'their'; 'named', with the offsets of the possessor's word;
    'the' or 'a'; 'call' for a word used like a name ("Mum"); or 'none' for the noun alone."""

    start: int
    stop: int
    role: str
    whose: str
    gender: str | None = None
    former: bool = False
    new: bool = False
    possessor: tuple[int, int] | None = None
    praised: bool = False  # "best sister"
    is_read: bool = False  # the reader takes it for a particular person
    is_listed: bool = True


def relation_of(role: str, *, former: bool = False) -> str:
    """The relation to the owner of someone who has, or had, this role in the owner's life."""
    relation = KINDS[role].relation if role in KINDS else "other"
    return "ex_partner" if former and relation == "partner" else relation


def find_roles(text: str) -> list[RolePhrase]:
    tokens = closed_tokens(text)
    return roles_in(tokens, languages_of(tokens))


def roles_in(tokens: Sequence[Token], spoken: Sequence[Language]) -> list[RolePhrase]:
    """In order and without overlap; where two languages read the same words, the fuller reading wins."""
    if not _may_hold_a_role(tokens):
        return []
    found = [
        (
            phrase.whose in ("none", "call"),
            phrase.start - phrase.stop,
            phrase.whose == "none",
            language not in spoken,
            phrase.start,
            index,
            phrase,
        )
        for index, language in enumerate(languages())
        if language.code != "ar" or language in spoken
        for phrase in _phrases(_unprefixed(tokens, language), language, not spoken or language in spoken)
    ]
    kept: list[RolePhrase] = []
    taken: set[int] = set()
    for *_, phrase in sorted(found, key=lambda row: row[:-1]):
        if taken.isdisjoint(places := range(phrase.start, phrase.stop)):
            kept.append(phrase)
            taken.update(places)
    return sorted(kept, key=lambda phrase: phrase.start)


def is_role_word(folded: str) -> bool:
    return folded in _role_starts()


def _may_hold_a_role(tokens: Sequence[Token]) -> bool:
    starts = _role_starts()
    return any(token.key in starts or not starts.isdisjoint(without_particles(token.key)) for token in tokens)


@cache
def _role_starts() -> set[str]:
    return {"ex"}.union(*(role_words(it, table)[0].firsts for it in languages() for table in ("roles", "calls")))


def _unprefixed(tokens: Sequence[Token], language: Language) -> Sequence[Token]:
    """With Arabic particles taken off the role words that carry one."""
    if language.code != "ar":
        return tokens
    nouns, calls = role_words(language)[0], role_words(language, "calls")[0]
    bare = list(tokens)
    for index, token in enumerate(tokens):
        # Two letters left over are too often the end of another word.
        stems = [stem for stem in without_particles(token.key) if len(stem) > 2 and (stem in nouns or stem in calls)]
        if stems and token.key not in nouns:
            cut = len(token.key) - len(stems[0])
            bare[index] = Token(token.text[cut:], stems[0], token.start + cut, token.stop, token.gap, (stems[0],))
    return bare


def _phrases(tokens: Sequence[Token], language: Language, is_spoken: bool) -> Iterator[RolePhrase]:
    nouns, meanings = role_words(language)
    calls, called = role_words(language, "calls")
    index = 0
    while index < len(tokens):
        phrase = None
        if tokens[index].key not in _role_starts():
            index += 1
            continue
        length = nouns.at(tokens, index)
        length *= not _lacks_its_hyphen(tokens[index : index + length], language)
        if length:
            noun = tokens[index : index + length]
            phrase = _around(tokens, index, length, _meaning(noun, meanings[tuple(t.key for t in noun)]), language)
        elif tokens[index].key == "ex" and not nouns.at(tokens, index + 1):
            phrase = _around(tokens, index, 1, RoleWord("partner", None, former=True), language)
        alone = not phrase or (phrase.whose == "none" and phrase.start == tokens[index].start)
        if alone and (size := calls.at(tokens, index)) and size >= length:
            word = called[tuple(token.key for token in tokens[index : index + size])][0]
            determined = any(language[key].before(tokens, index) for key in _DETERMINERS) and not tokens[index].gap
            if (is_spoken or len(tokens[index].key) > 3) and not determined:
                phrase = RolePhrase(tokens[index].start, tokens[index + size - 1].stop, word.role, "call", word.gender)
                length = size
        if phrase and (_is_a_title(phrase, tokens[index], tokens[index + 1]) or _is_a_name(phrase, tokens, index)):
            phrase = None
        if phrase and (is_spoken or phrase.whose not in ("none", "a", "named")):
            yield phrase
        index += length or 1


def _lacks_its_hyphen(noun: Sequence[Token], language: Language) -> bool:
    """ "Ma petite-fille" is a granddaughter, and "ma petite fille" a daughter."""
    return language["only_hyphenated"].holds(noun) and noun[-1].gap != "-"


def _is_a_title(phrase: RolePhrase, noun: Token, following: Token) -> bool:
    """ "La doctora Ruiz" need not be the speaker's doctor."""
    named = not following.gap and (following.capital or (following.caseless and is_given_name(following.key)))
    return named and phrase.whose in ("the", "named") and noun.key in titles()


def _is_a_name(phrase: RolePhrase, tokens: Sequence[Token], index: int) -> bool:
    """With no "my" to say otherwise, Nina is not "niña", nor Rafiq a "companion", nor Sami al-Khatib a "fiancé"."""
    noun = tokens[index]
    if noun.caseless and noun.key in anywhere("surnames") and index and not noun.gap:
        given = tokens[index - 1].key
        if any(map(is_given_name, (given, *without_particles(given)))):
            return True
    alone = phrase.whose in ("none", "named") and (phrase.start, phrase.stop) == (noun.start, noun.stop)
    return alone and not noun.text.islower() and is_given_name(noun.key)


def _meaning(noun: Sequence[Token], meanings: list[RoleWord]) -> RoleWord:
    """Folding makes the Arabic feminine ending look like "his"; the text as written tells them apart."""
    feminine = noun[-1].text.endswith("ة")
    fitting = [word for word in meanings if (word.whose == "his") != feminine] if len(meanings) > 1 else meanings
    return (fitting or meanings)[0]


def _around(tokens: Sequence[Token], index: int, length: int, word: RoleWord, language: Language) -> RolePhrase:
    """The noun with its modifiers, its determiner and its possessor."""
    first, last = index, index + length
    modifiers: set[str] = set()
    if language.code != "ar":
        for _ in range(_MOST_MODIFIERS):
            sizes = {key: language[key].before(tokens, first) for key in ("former", "new", "adjectives")}
            key = max(sizes, key=sizes.__getitem__)
            if not sizes[key] or tokens[first].gap not in ("", "-", "'"):
                break
            first -= sizes[key]
            modifiers.add("ex" if tokens[first].key == "ex" else key)
        first -= _is_epithet(tokens, first - 1, word, language)
    for _ in range(_MOST_MODIFIERS):
        keys = ("former", "new", "adjectives_after") if language.code == "ar" else ("adjectives_after",)
        sizes = {key: language[key].at(tokens, last) for key in keys}
        key = max(sizes, key=sizes.__getitem__)
        if not sizes[key] or tokens[last].gap:
            break
        last += sizes[key]
        modifiers.add(key)
    # An old friend or an old aunt is still one.
    can_end = KINDS[word.role].relation not in {*FAMILY, "friend"}
    former = word.former or "ex" in modifiers or ("former" in modifiers and can_end)
    praised = any(language["praise"].before(tokens, place) for place in range(first, index + 1))
    extent = tokens[first].start, tokens[last - 1].stop
    phrase = RolePhrase(*extent, word.role, word.whose, word.gender, former, "new" in modifiers, praised=praised)
    return _with_possessor(phrase, tokens, first, last, language) if word.whose == "none" else phrase


def _gender_of(determiner: Token, following: Token, language: Language) -> str | None:
    """ "Mon chef" is a man, but "mon associée" need not be: before a vowel, French says "mon" of anyone."""
    if determiner.key in language["feminine"]:
        return "f"
    return "m" if determiner.key in language["masculine"] and following.key[:1] not in "aeiouyh" else None


def _is_epithet(tokens: Sequence[Token], index: int, word: RoleWord, language: Language) -> bool:
    """The unlisted word of "my daft brother". It could change another role: "my dance partner", "my bank manager"."""
    if index < 1 or KINDS[word.role].relation not in _KEEP_THEIR_SENSE or tokens[index].gap or tokens[index + 1].gap:
        return False
    token = tokens[index]
    is_noun = token.key in _role_starts() or any(token.key in anywhere(key) for key in ("pets", "not_names", "other"))
    return (
        language.adjectives_first and tokens[index - 1].key in language["my"] and token.text.islower() and not is_noun
    )


def possessed(
    phrase: RolePhrase, tokens: Sequence[Token], first: int, last: int, spoken: Sequence[Language]
) -> RolePhrase:
    """Whose a role of any wording is. Its tokens may or may not start with its determiner."""
    for language in spoken or languages():
        if whose := _by_affix(tokens, first, last, language):
            return replace(phrase, whose=whose, possessor=None)
        is_determined = last - first > 1 and any(tokens[first].key in language[key] for key in _DETERMINERS)
        found = _with_possessor(phrase, tokens, first + is_determined, last, language)
        if found.whose != "none":
            return found
    return phrase


def _by_affix(tokens: Sequence[Token], first: int, last: int, language: Language) -> str | None:
    """Arabic attaches "my" and "the" to the noun. In "the owner of the bakery", only the second noun has one."""
    articles = tuple(language.written("article"))
    if not articles or not tokens[first].caseless:
        return None
    if any(token.key in language["of_mine"] for token in tokens[first + 1 : last + 1]):
        return "speaker"
    definite = [
        any(form.startswith(articles) for form in (it.key, *without_particles(it.key))) for it in tokens[first:last]
    ]
    for key, whose in _ENDINGS.items():
        if not definite[0] and tokens[first].text.endswith(tuple(language.written(key))):
            return whose
    return "the" if definite[0] or definite[-1] else None


def _with_possessor(
    phrase: RolePhrase, tokens: Sequence[Token], first: int, last: int, language: Language
) -> RolePhrase:
    before = tokens[first - 1] if first and tokens[first].gap in ("", "'") else None
    whose = next((whose for key, whose in _DETERMINERS.items() if before and before.key in language[key]), None)
    if before and whose == "a" and not tokens[last].gap and (size := language["of_mine"].at(tokens, last)):
        return replace(phrase, start=before.start, stop=tokens[last + size - 1].stop, whose="speaker")
    if before and whose:
        gender = phrase.gender or _gender_of(before, tokens[first], language)
        phrase = replace(phrase, start=before.start, whose=whose, gender=gender)
        if whose not in ("the", "a"):
            return phrase
    possessor = None
    if before and before.key == "s" and before.gap == "'" and first > 1 and language.code == "en":
        possessor = tokens[first - 2]
    elif before and not whose and before.capital and before.key.endswith("s") and language.code in ("en", "de"):
        possessor = before if language.code == "de" or tokens[first].gap == "'" else None
    elif not tokens[last].gap and tokens[last].key:
        if tokens[last].key in language["of"] or (language.code == "de" and tokens[last].key in language["my"]):
            possessor = tokens[last + (tokens[last].key in language["of"])]
        elif is_arabic(tokens[last].key) and language.code == "ar":
            possessor = tokens[last]
    if possessor and possessor.key and (possessor.key not in anywhere("not_names") or possessor.key in language["my"]):
        return replace(phrase, whose="named", possessor=(possessor.start, possessor.stop))
    return phrase
