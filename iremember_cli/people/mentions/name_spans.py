"""The names in a text, once the store has said which words are names: "Sir W. Batten", "Karim M.", "لسلمى"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.tokens import Token, is_initial, unstretched
from iremember_cli.lang.vocabulary import RANKS, anywhere, titles
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.name_words import ALWAYS, PET, stems_of
from iremember_cli.people.mentions.text import Text
from iremember_cli.people.names.forms import Name, name_from


@dataclass(frozen=True, slots=True)
class NameSpan:
    start: int
    stop: int
    name: Name | None  # None for a pet, and for what only looks like a name


def names_in(text: Text, verdicts: Mapping[str, str]) -> Iterator[NameSpan]:
    index = free = 0
    while index < len(text.tokens) - 1:
        key = text.tokens[index].key
        may_be_one = key in verdicts or key[-1:] == "s" or not key.isascii() or index in text.name_uses
        word = _name_word(text, index, verdicts) if may_be_one else None
        word = word or (text.tokens[index] if _is_titled(text, index) else None)
        if word and verdicts.get(word.key) == PET and not text.after_title(index):
            yield NameSpan(word.start, word.stop, None)
        elif word:
            first, last = _front(text, index, free), _end(text, index, verdicts)
            tokens = [*text.tokens[first:index], word, *text.tokens[index + 1 : last]]
            if last > index + 1 and (final := _name_word(text, last - 1, verdicts)) and _owns_role(text, last - 1):
                tokens[-1] = final
            if (name := name_from(tokens)) and not _is_a_place(text, last, name):
                dotted = len(tokens[-1].key) == 1 and text.text[tokens[-1].stop : tokens[-1].stop + 1] == "."
                yield NameSpan(tokens[0].start, tokens[-1].stop + dotted, name)
            free = last
        elif found := _initials(text, index) or _title_alone(text, index, verdicts):
            yield found[0]
            free = found[1]
        index = max(index + 1, free)


def _is_titled(text: Text, index: int) -> bool:
    """ "Mrs Thorn" is somebody, whatever else the store does with the word."""
    token = text.tokens[index]
    if not (token.capital and text.after_title(index) and text.may_be_name(index)):
        return False
    return text.scores.get(token.start, 0) >= thresholds.PERHAPS_A_NAME and text.as_thing(index) < thresholds.HALF_SURE


def _initials(text: Text, index: int) -> tuple[NameSpan, int] | None:
    """ "M.", "H.L." or "HL", where the reader takes them for a name; and the index after them."""
    tokens, last = text.tokens, index + 1
    first = tokens[index]
    if len(first.text) > 2 or not first.text.isupper():
        return None
    while tokens[last].gap == "." and tokens[last].start == tokens[last - 1].stop + 1 and len(tokens[last].key) == 1:
        last += 1
    titled = text.after_title(index)
    needed = (
        thresholds.WORTH_KEEPING if titled else thresholds.PERHAPS_A_NAME if last > index + 1 else thresholds.INITIAL
    )
    if text.scores.get(first.start, 0) < needed:
        return None
    stands_before_a_name = tokens[last].gap in ("", ".", "'", "-") and tokens[last].capital and text.is_spanned(last)
    if (
        stands_before_a_name
        or not first.key.isalpha()
        or first.key in anywhere("myself")
        or first.start in text.in_role
    ):
        return None
    stop = tokens[last - 1].stop + (text.text[tokens[last - 1].stop :][:1] == "." and len(first.key) == 1)
    letters = tuple("".join(token.key for token in tokens[index:last]))
    if not index and "".join(letters) in anywhere("postscripts"):
        return NameSpan(first.start, stop, None), last
    title = titles()[tokens[index - 1].key] if titled else ""
    return NameSpan(tokens[index - titled].start, stop, Name(title, letters)), last


def _title_alone(text: Text, index: int, verdicts: Mapping[str, str]) -> tuple[NameSpan, int] | None:
    """ "The King", "my Lady": a title with a capital and no name after it."""
    token = text.tokens[index]
    if not index or titles().get(token.key) not in RANKS or not text.capitalised(index) or token.start in text.in_role:
        return None
    following = text.tokens[index + 1]
    goes_on = not following.gap and (following.capital or text.at("of", index + 1) or following.key in verdicts)
    if goes_on or not (text.before("the", index) or text.before("my", index)):
        return None
    return NameSpan(text.tokens[index - 1].start, token.stop, Name(titles()[token.key], (token.key,))), index + 1


def _name_word(text: Text, index: int, verdicts: Mapping[str, str]) -> Token | None:
    """The token, less any particle or genitive ending, if it is a name here."""
    token = text.tokens[index]
    if index in text.name_uses and token.key not in verdicts:
        token = replace(token, key=unstretched(token.key))
    word = token.key if token.key in verdicts else next((s for s in stems_of(token.key) if s in verdicts), None)
    if not word or not text.may_be_name(index):
        return None
    use = text.name_uses.get(index)
    weight, cue = (use.weight, use.cue) if use else (0.0, None)
    # Someone who uses capitals and writes a name without one means another word.
    lowered = token.text.islower() and not text.text[1:].islower() and not text.is_spanned(index)
    if verdicts[word] == ALWAYS and not lowered and (word == token.key or token.caseless or token.capital or weight):
        sure = cue != "thing" or weight >= thresholds.ENOUGH_HERE / 2 or not text.before("place_before", index)
    else:
        sure = weight >= thresholds.ENOUGH_HERE + 0.3 * (cue == "thing") or (text.capitalised(index) and cue != "thing")
        sure = sure or (verdicts[word] != PET and _is_a_known_first_name(text, index, cue))
    # "The Smiths" are no one person.
    if not sure or (word != token.key and text.before("the", index)):
        return None
    if word == token.key or text.after_title(index):
        return token
    cut = max(len(token.key) - len(word), 0)
    if token.caseless:
        return replace(token, key=word, start=token.start + cut)
    return replace(token, key=word, stop=token.stop - cut)


def _is_a_known_first_name(text: Text, index: int, cue: str | None) -> bool:
    """The store has a Rose, so where the reader sees some name here, of a person or not, it is hers."""
    token = text.tokens[index]
    if not text.is_spanned(index) or not is_given_name(token.key) or token.key in anywhere("places_and_brands"):
        return False
    is_a_place = text.before("the", index) or text.at("place_after", index + 1)
    return not is_a_place and (cue == "person" or (token.capital and bool(text.as_thing(index))))


def _owns_role(text: Text, index: int) -> bool:
    return any(role.possessor and role.possessor[0] == text.tokens[index].start for role in text.roles)


def _front(text: Text, index: int, free: int) -> int:
    """Where the name starts, with the initials, particles and titles before its first word."""
    tokens, first = text.tokens, index
    if first > free and tokens[first - 1].key in anywhere("compounds") and not tokens[first].gap:
        return first - 1
    while first > free and is_initial(tokens[first - 1], tokens[first]) and not text.after_title(first):
        first -= 1
    for skipped in (0, 1, 2):
        inner = tokens[first - skipped : first]
        joined = all(t.key in anywhere("particles") or t.key in anywhere("of") for t in inner)
        if first - skipped > free and joined and text.after_title(first - skipped):
            first -= skipped + 1
            return first - 1 if first > free and text.after_title(first) else first
    return first


def _end(text: Text, index: int, verdicts: Mapping[str, str]) -> int:
    tokens, last = text.tokens, index + 1
    while last < min(len(tokens) - 1, index + thresholds.LONGEST_NAME):
        token, previous = tokens[last], tokens[last - 1]
        if token.gap == "-" and (token.capital or token.key in verdicts) and text.may_be_name(last):
            last += 1
        elif token.gap or token.start in text.in_role:
            break
        elif _is_last_initial(token, tokens[last + 1], previous):
            return last + 1
        elif previous.key in anywhere("compounds") or _continues(text, last, verdicts):
            last += 1
        elif token.key in anywhere("particles") and _continues_after_particle(text, last + 1, verdicts):
            last += 2
        else:
            break
    return last


def _is_last_initial(token: Token, following: Token, previous: Token) -> bool:
    if len(token.key) != 1 or not token.key.isalpha() or following.gap[:1] in ("'", "-"):
        return False
    if token.capital:
        return token.key not in "ia" or (following.gap[:1] == "." and not following.capital)
    # In a lower-case chat, only a letter that is no word or abbreviation.
    return not previous.capital and (
        token.key in "bfghlpqvwz" or (following.gap[:1] == "." and token.key not in "aiuxy")
    )


def _continues(text: Text, index: int, verdicts: Mapping[str, str]) -> bool:
    token, previous = text.tokens[index], text.tokens[index - 1]
    word = _name_word(text, index, verdicts)
    if token.caseless:
        # A particle starts a new name: "Karim and-Salma".
        return word == token
    if word and token.capital == previous.capital:
        return verdicts[word.key] != PET if word.key in verdicts else True
    if not previous.capital or not text.capitalised(index) or token.text.isupper():
        return False
    return text.may_be_name(index) and is_given_name(previous.key)


def _continues_after_particle(text: Text, index: int, verdicts: Mapping[str, str]) -> bool:
    """ "Paul de Cassagnac", but not "parler à Paul de Marie"."""
    token = text.tokens[index]
    if token.gap not in ("", "'", "-") or not token.key or not _name_word(text, index, verdicts):
        return False
    return token.caseless or text.tokens[index - 1].capital or (token.capital and not is_given_name(token.key))


def _is_a_place(text: Text, last: int, name: Name) -> bool:
    """ "Victoria Station", "St. James"."""
    following = text.tokens[last]
    ends_so = not following.gap and following.capital and following.key in anywhere("place_after")
    return ends_so or (len(name.words) > 1 and not name.title and name.words[-1] in anywhere("street_words"))
