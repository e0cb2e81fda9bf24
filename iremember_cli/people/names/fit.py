"""Whether one whole name can be a way of writing another: "Karim M." of "Karim Mansouri", but not of "Karim Belaïd"."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.people.names.forms import Name
from iremember_cli.people.names.match import STRONG, WEAK, NameMatch, compare

EXACT = 1.0
NO_FIT = NameMatch(0.0, "unrelated")
_OTHER_TITLE = NameMatch(0.6, "other_title")
_DOUBTFUL = 0.7
# Lady Holt is not just any woman called Holt, nor Queen Mary any Mary.
_RANKS = ("lord", "lady")


@lru_cache(maxsize=1 << 17)
def fit(name: Name, fuller: Name) -> NameMatch:
    """EXACT when every word of `name` is in `fuller`, in order; else as good as its worst word."""
    if len(name.words) > len(fuller.words) or {name.gender, fuller.gender} == {"f", "m"}:
        return NO_FIT
    match = _one_word(name, fuller) if len(name.words) == 1 else _several_words(name.words, fuller.words)
    ranked = name.title in _RANKS or (fuller.title in _RANKS and is_given_name(name.words[0]))
    if name.title != fuller.title and (ranked or (name.title and fuller.title)):
        match = min(match, _OTHER_TITLE)
    return match if match.score >= WEAK else NO_FIT


def best_fit(ours: Iterable[Name], theirs: Iterable[Name]) -> NameMatch:
    """Of any name of one person's with any of another's, either way round. Bare initials fit too many to count."""
    pairs = (pair for pair in product(ours, theirs) if all(name.full_words for name in pair))
    return max((max(fit(a, b), fit(b, a)) for a, b in pairs), default=NO_FIT)


def initials_fit(initials: Name, name: Name) -> bool:
    """ "H.", "H.L." and "L." for Hugo Lambert, "Mr L" too, and "JP" for Jean-Paul Roux."""
    letters = "".join(part[0] for word in name.words for part in word.split("-") if part)
    ours = "".join(initials.words)
    if initials.full_words and not (len(ours) == 2 and initials.is_bare and not is_given_name(ours)):
        return False
    if initials.title:
        return ours == letters[-1:] and name.title in ("", initials.title)
    return bool(name.full_words) and (letters.startswith(ours) or ours == letters[-1:])


def surnames_differ(a: Name, b: Name) -> bool:
    """Both say more than a first name, and what they say cannot be the same."""
    if len(a.words) < 2 or len(b.words) < 2 or initials_fit(a, b) or initials_fit(b, a):
        return False
    return max(fit(a, b), fit(b, a)).score < WEAK


def _one_word(name: Name, fuller: Name) -> NameMatch:
    word, (given, *family) = name.words[0], fuller.words
    if word == given:
        # "Mr Martin" is not Martin Weber, but "Don Pablo" and "Sir William" go by their first names.
        sure = not name.title or not family or name.title in ("sir", "dr") or not word.isascii()
        return NameMatch(EXACT if sure else _DOUBTFUL, "same_name" if not family else "first_name")
    if word in family:
        # Without a title, "Martin" is a first name sooner than Anna Martin.
        return NameMatch(EXACT if name.title or not is_given_name(word) else NO_FIT.score, "surname")
    as_surname = [_surname(word, other) for other in (fuller.words[-1:] if name.title or fuller.title else family)]
    by_surname = name.title not in ("", "sir", "dr") and family and word.isascii()
    if by_surname or len(given) == 1 or (fuller.title and not family and not is_given_name(given)):
        return max(as_surname, default=NO_FIT)
    return max([compare(word, given), *as_surname])


def _several_words(words: tuple[str, ...], fuller: tuple[str, ...]) -> NameMatch:
    if sorted(words) == sorted(fuller):
        return NameMatch(EXACT, "same_name")
    matches = [_initial(words[0], fuller[0]) or compare(words[0], fuller[0])]
    if matches[0].score < WEAK:
        return NO_FIT
    rest = list(fuller[1:])
    for word in words[1:]:
        options = [_initial(word, other) or _surname(word, other) for other in rest]
        if not options:
            return NO_FIT
        matches.append(best := max(options))
        del rest[: options.index(best) + 1]
    if not any(len(word) > 1 and len(other) > 1 for word, other in ((words[0], fuller[0]), (words[-1], fuller[-1]))):
        return NO_FIT
    worst = min(matches)
    return NameMatch(EXACT, "same_name") if worst.reason == "same" and worst.score == EXACT else worst


def _initial(a: str, b: str) -> NameMatch | None:
    if min(len(a), len(b)) > 1:
        return None
    return NameMatch(EXACT, "initial") if a == b or compare(a, b).reason == "initial" else NO_FIT


def _surname(a: str, b: str) -> NameMatch:
    """A surname has other spellings, but no nicknames or short forms."""
    if min(len(a), len(b)) == 1:
        return NO_FIT
    match = compare(a, b)
    if match.reason in ("nickname", "short_form"):
        return NO_FIT
    return match if match.reason in ("same", "script") else NameMatch(min(match.score, STRONG), match.reason)
