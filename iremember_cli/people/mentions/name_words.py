"""Which words are people's names, from their evidence pooled over the whole store.

One sentence seldom settles whether "yoss" is a name, or Victoria a station. All its uses together do, and a contact
card or a sender's name says more than any of them.
"""

from collections import defaultdict
from collections.abc import Set
from math import log

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.tokens import attached, is_arabic, without_particles
from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.people import thresholds
from iremember_cli.people.names.match import WEAK, blocking_keys, compare
from iremember_cli.people.resolve.scorer import Choice, Features, Scorer
from iremember_cli.store import name_evidence
from iremember_cli.store.cipher import Connection
from iremember_cli.store.name_evidence import NameEvidence

ALWAYS, SOMETIMES, PET = "always", "sometimes", "pet"

_NOTHING = NameEvidence(0, 0.0, 0.0, 0, 0, 0, 0, 0, 0.0, 0, 0.0, 0)


def pool(db: Connection, known: Set[str], vouched: Set[str], typed: Set[str], scorer: Scorer) -> dict[str, str]:
    """`known` are the words of cards' and senders' names, `vouched` those that the user's decisions hang on, and
    `typed` those that the user gave as someone's name."""
    known = known | typed
    evidence = name_evidence.by_word(db)
    for word in sorted(evidence.keys() - known, key=lambda word: (-len(word), word)):
        stems = (s for s in stems_of(word) if s in known or evidence.get(s, _NOTHING).best >= thresholds.SURE_ONCE)
        if (stem := next(stems, None)) and not is_given_name(word):
            evidence[stem] = _added(evidence.get(stem, _NOTHING), evidence.pop(word))
    verdicts = dict.fromkeys(vouched, SOMETIMES)
    limits = {}
    echoes = _echoes(known, {word for word, found in evidence.items() if word not in known and _may_echo(word, found)})
    likely = (word for word, it in evidence.items() if word not in known and it.best >= thresholds.PERHAPS_A_NAME)
    rare = set(
        name_evidence.used_at_most(db, {word: int(evidence[word].total / thresholds.USUALLY) for word in likely})
    )
    for word in evidence.keys() | known:
        found = evidence.get(word, _NOTHING)
        is_word = word in anywhere("not_names")
        if (is_word and not is_given_name(word)) or (
            word not in known and not _is_name(scorer, word, found, echoes=word in echoes, is_common=word not in rare)
        ):
            if word not in vouched and _is_pet(found):
                verdicts[word] = PET
            continue
        verdicts[word] = SOMETIMES
        if is_word or word in anywhere("ordinary_words") or word in anywhere("places_and_brands"):
            continue
        if word in typed or word in rare or (word in known and is_given_name(word)):
            verdicts[word] = ALWAYS
        elif word in known and found.total:
            limits[word] = int(found.total / thresholds.USUALLY_IF_KNOWN)
    return verdicts | dict.fromkeys(name_evidence.used_at_most(db, limits), ALWAYS)


def stems_of(word: str) -> list[str]:
    """The names that the word may be a form of: with an Arabic particle before, or a genitive s after."""
    return without_particles(word) or ([word[:-1]] if word.endswith("s") and len(word) > 3 else [])


def forms_of(word: str) -> list[str]:
    """The words whose reading depends on this one's verdict."""
    if not is_arabic(word):
        return [word, word + "s"]
    return [word, *(front + word.removeprefix(back) for front, back in attached("particles", "before_people"))]


def _is_name(scorer: Scorer, word: str, found: NameEvidence, *, echoes: bool, is_common: bool) -> bool:
    if found.best < thresholds.PERHAPS_A_NAME or _is_pet(found):
        return False
    if word in anywhere("ordinary_words") and not is_given_name(word) and not found.inside and not found.has_role:
        return False  # at the start of a sentence, any word has a capital
    if found.thing >= thresholds.A_PLACE and not found.person and not found.has_role:
        return False  # however often it comes up, which the scorer takes to speak for a person
    features: Features = {
        "best_score": found.best,
        "mean_score": found.total / found.uses,
        "uses": log(found.uses),
        "acts_once": bool(found.person),
        "has_a_role": bool(found.has_role),
        "acts": found.person / found.uses,
        "thing": found.thing / found.uses,
        "read_as_thing": found.as_thing / found.uses,
        "pet": (found.pet + found.pet_word) / found.uses,
        "only_first": not found.inside,
        "read_as_name": found.as_name / found.uses,
        "lower_case": found.lowered / found.uses,
        "mostly_a_word": is_common,
        "given_name": is_given_name(word),
        "sure_given_name": is_given_name(word) and found.best >= thresholds.SURE_NAME and not found.thing,
        "ordinary_word": word in anywhere("ordinary_words"),
        "place_or_brand": word in anywhere("places_and_brands"),
        "echoes_a_name": echoes,
    }
    return scorer.chances(Choice("word", word, [word], [features], {"nobody": 1}))[0] >= thresholds.NAME


def _may_echo(word: str, found: NameEvidence) -> bool:
    """Comparing it with every known name is slow, so only what may be a name and nothing else is compared."""
    is_word = word in anywhere("ordinary_words") or word in anywhere("places_and_brands")
    return found.best >= thresholds.PERHAPS_A_NAME and not (is_word or found.thing or found.pet or found.pet_word)


def _echoes(known: Set[str], words: Set[str]) -> set[str]:
    """The words that may be a nickname or another spelling of a name on a card or of a sender's."""
    by_key = defaultdict(list)
    for name in known if words else ():
        for key in blocking_keys(name):
            by_key[key].append(name)
    return {
        word
        for word in words
        if any(compare(word, name).score >= WEAK for key in blocking_keys(word) for name in by_key.get(key, ()))
    }


def _is_pet(found: NameEvidence) -> bool:
    if found.pet:
        return found.pet * 4 >= found.person
    return (
        found.pet_word > found.person or found.pet_word * 2 >= max(found.person, 4)
    ) and found.pet_word * 4 >= found.uses


def _added(a: NameEvidence, b: NameEvidence) -> NameEvidence:
    return NameEvidence(*(x + y for x, y in zip(a, b, strict=True)))._replace(best=max(a.best, b.best))  # type: ignore[arg-type]
