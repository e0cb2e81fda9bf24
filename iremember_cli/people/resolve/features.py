"""The features of a candidate for a name or a role, and of nobody. feature_list.py says what each one means."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from math import log, log1p, sqrt

from rapidfuzz.distance import LCSseq

from iremember_cli.lang.given_names import is_given_name, names_spelt
from iremember_cli.lang.role_kinds import FAMILY, KINDS, circle, roles_through
from iremember_cli.lang.roles import relation_of
from iremember_cli.lang.spelling import plain
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import (
    ADDRESS,
    CALL,
    DESCRIBED,
    DOUBTED,
    EVENT,
    LISTED,
    MET,
    NAMING,
    OPENING,
    OTHER,
    POSSESSOR,
    SELF,
    THE,
    TIED,
    TRAILING,
    UNLISTED,
    Reference,
)
from iremember_cli.people.names.fit import EXACT, best_fit, initials_fit
from iremember_cli.people.names.forms import Name
from iremember_cli.people.names.match import STRONG, WEAK
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Term
from iremember_cli.people.resolve.scorer import Features

_VOWELS = "aeiouy"


def of_nobody(seen: Observations, subject: Cluster) -> Features:
    """What says how likely the subject is to be somebody else than all its candidates."""
    uses = subject.sample
    found: Features = {"nobody": 1, "uses": log1p(len(subject.refs)), "on_record": subject.is_on_record}
    for name, mark in (
        ("definite", THE),
        ("doubted", DOUBTED),
        ("unlisted", UNLISTED),
        ("said_to_someone", ADDRESS),
        ("the_other", OTHER),
    ):
        found[name] = _share(uses, mark)
    if subject.names:
        found["given_name"] = any(is_given_name(name.words[0]) for name in subject.names)
        found["only_initials"] = not any(name.full_words for name in subject.names)
        found["met"] = _share(uses, MET)
        found["brought_in"] = not subject.is_on_record and _share(uses, TIED) > _share(uses, DESCRIBED)
    for role in {term.role for term in subject.terms} if not subject.names else ():
        found[f"held_by_{KINDS[role].holders}"] = 1
        found[f"role_{circle(role)}"] = 1
        found["anothers_role"] = not any(seen.is_owner(term.possessor) for term in subject.terms)
    return found


def of_candidate(seen: Observations, subject: Cluster, person: Cluster, *, searched: bool) -> Features:
    """`searched`: the memories around the subject's uses are worth comparing with them."""
    found: Features = defaultdict(float)
    _standing(found, subject, person)
    if subject.names:
        _names(found, subject, person)
    if subject.roles or subject.terms:
        _roles(found, seen, subject, person)
    # Evidence grows with the number of uses, but more slowly, since they are not independent.
    scale = 1 / sqrt(len(subject.sample) or 1)
    for ref in subject.sample:
        for name in _around(seen, ref, person):
            found[name] += scale
    if subject.refs:
        _timing(found, seen, subject, person, scale)
    if found.get("addressed") and found.get("unlike_name"):
        found["pet_name"] = _share(subject.sample, ADDRESS) == 1 and not is_given_name(subject.names[0].words[0])
    if found.get("introduced_together") and not subject.names:
        found["two_signs"] = any(found.get(it) for it in ("chat_wording", "same_circle", "same_role_of_few"))
    if searched:
        meaning, words = subject.remember("topics", lambda it: _topics(seen, it))
        found["same_topic"] = scale * sum(meaning.get(record, 0) for record in person.records)
        found["same_words"] = scale * sum(words.get(record, 0) for record in person.records)
        if person.standing != "owner":
            _moods(found, seen, subject, person, scale)
            found["alike_overall"] = seen.content.likeness(subject, person) / scale
            found["reads_like_it"] = max((seen.content.reads_like(person, it) for it in _relations(subject)), default=0)
    return found


def _moods(found: Features, seen: Observations, subject: Cluster, person: Cluster, scale: float) -> None:
    """A cold line on "my partner" points to whoever things were cold with in those weeks."""
    moods = person.remember("moods", seen.moods)
    for ref in (ref for ref in subject.sample if ref.tone):
        first, stop = (bisect_left(moods, (ref.day + days,)) for days in (-thresholds.MOOD_DAYS, thresholds.MOOD_DAYS))
        found["same_mood"] += 3 * scale * ref.tone * sum(tone for _, tone in moods[first:stop]) / (stop - first + 1)


def _relations(subject: Cluster) -> set[str]:
    is_over = any(term.is_over for term in subject.terms)
    return {relation_of(role, former=is_over) for role in subject.roles}


def _standing(found: Features, subject: Cluster, person: Cluster) -> None:
    if person.standing != "known":
        found[{"owner": "is_owner", "contact": "unused_card", "mentioned": "only_mentioned"}[person.standing]] = 1
    if person.standing != "owner":
        found["often_named"] = log1p(len(person.refs))
        found["often_writes"] = log1p(person.messages)
        found["has_card"] = "contact" in person.kinds
    # Someone the owner often hears from and never writes of must go by another name in the journal.
    found["only_writes"] = bool(person.messages and subject.refs and not subject.messages) and not person.refs
    if subject.gender and person.gender:
        found["same_gender" if subject.gender == person.gender else "other_gender"] = 1


def _names(found: Features, subject: Cluster, person: Cluster) -> None:
    match = best_fit(subject.names, person.names)
    if match.score >= WEAK:
        found["spelling" if match.reason == "same" else match.reason] = 1
        found["weak_match"] = match.score < STRONG
        found["exact_match"] = match.score == EXACT
        found["full_name"] = all(any(name.words[1:] or name.title for name in it.names) for it in (subject, person))
        if match.reason == "first_name" and not person.is_on_record:
            found["lends_first_name"] = not person.roles
            found["met_unlike_them"] = person.standing == "mentioned" and bool(_share(subject.sample, MET | TIED))
            found["kin_in_full"] = _is_family(subject) and not _is_family(person)
        return
    found["unlike_name"] = 1
    pairs = [(ours, theirs) for ours in subject.names for theirs in person.names]
    initials = [a for pair in pairs for a, b in (pair, pair[::-1]) if initials_fit(a, b)]
    found["initials"] = bool(initials)
    found["whole_initials"] = any(name.title or len("".join(name.words)) > 1 for name in initials)
    found["shared_letters"] = max((_shared_letters(*pair) for pair in pairs), default=0)
    found["shared_stem"] = max((max(_shared_stem(a, b), _shared_stem(b, a)) for a, b in pairs), default=0)
    found["explained"] = any((ref.passage, ref.sentence) in person.sentences for ref in subject.refs[:2])
    found["shared_word"] = any(_starts_a_word(*pair) or _starts_a_word(*reversed(pair)) for pair in pairs)
    found["no_real_name"] = not any(name.words[1:] or is_given_name(name.words[0]) for name in person.names)


def _is_family(cluster: Cluster) -> bool:
    return any(KINDS[role].relation in FAMILY for role in cluster.roles)


def _starts_a_word(short: Name, other: Name) -> bool:
    """Julie in a sender called "Juliebug" or "Big Julie"."""
    word = short.words[0]
    return short.is_bare and len(word) > 2 and any(it.startswith(word) for it in other.words if "-" not in it)


def _shared_stem(ours: Name, theirs: Name) -> float:
    """Pet names add an ending to a piece of the name, or say it twice: Tinou for Martin, Lolo for Charlotte."""
    pet, name = ours.words[0], theirs.words[0]
    if not ours.is_bare or names_spelt(plain(pet)):
        return 0
    if pet[0] in _VOWELS and name[0] in _VOWELS:  # they change most readily
        pet = name[0] + pet[1:]
    shared = next(length for length in range(len(pet), -1, -1) if pet[:length] in name)
    is_doubled = shared > 1 and pet[2:4] == pet[:2]
    return 1 if is_doubled or shared > 3 else 0.7 * (shared == 3)


def _shared_letters(ours: Name, theirs: Name) -> float:
    """Up to 1 where two words start alike, or one is most of the other: Lex and Lester, Gus and Augustin."""
    best = 0.0
    for a, b in product(ours.full_words, theirs.full_words):
        if "-" not in a + b:  # Abu Karim is Karim's father, and shares his first letters with every other Abu
            shortest = min(len(a), len(b))
            within = shortest > 2 and (a in b or b in a)
            best = max(best, within or (a[0] == b[0]) * (LCSseq.similarity(a, b) / shortest + (a[1] == b[1])) / 2)
    return best


def _roles(found: Features, seen: Observations, subject: Cluster, person: Cluster) -> None:
    for term in subject.terms:
        _term(found, seen, subject, term, person)
    if not subject.roles or person.standing == "owner":
        return
    ours, theirs = ({KINDS[role].relation for role in it.roles} for it in (subject, person))
    if not {"stated_role", "called_by_role", "role_in_label", "other_term", "earlier_holder"}.isdisjoint(found):
        return
    if (both := subject.roles & person.roles - {"acquaintance", "relative"}) and not _share(subject.sample, UNLISTED):
        found[f"same_role_of_{min(KINDS[role].holders for role in both)}"] = 1
    elif theirs:
        found["same_relation" if ours & theirs - {"other"} else "other_relation"] = 1
        is_news = all(ref.marks & DESCRIBED for ref in subject.refs) and not _is_family(subject)
        found["namesake_in_other_role"] = bool(subject.names) and "other_relation" in found and not is_news
    wanted = {circle(role) for role in subject.roles}
    if around := circles(seen, person):
        found["same_circle" if wanted & around else "other_circle"] = 1
    if titled := circles_by_title(seen, person):
        found["title_fits" if wanted & titled else "title_misfits"] = 1
    if shares_a_surname(seen, person):
        found["kin_surname" if "family" in wanted else "surname_of_others"] = 1
    if not wanted & {"family", "partner"}:
        found["has_a_chat"] = any(thread in seen.partners for thread in person.threads)
    if calls := talk_of_parents(seen, person):
        found["chat_wording" if ours & {"sibling", "child", "parent"} else "family_talk"] = 1 + log(calls) / 2


def _term(found: Features, seen: Observations, subject: Cluster, term: Term, person: Cluster) -> None:
    wordings = {ref.wording for ref in subject.sample} - {""}
    if said := [ref for record in person.records for ref in term.said_of.get(record, ())]:
        is_stated = any(ref and not ref.marks & ADDRESS for ref in said)
        if is_stated or not all(said):
            found["stated_role" if is_stated else "role_in_label"] = 1
        else:
            found["called_by_role"] = 1 + log(min(len(said), thresholds.SAMPLED_USES)) / 2
        found["sole_holder"] = KINDS[term.role].holders in ("one", "successive") and "called_by_role" not in found
        found["one_of_many"] = KINDS[term.role].holders == "many"
    elif not term.near_holders.isdisjoint(person.records) or (
        any(its.others is term.others for its in person.terms) and term not in person.terms
    ):
        found["earlier_holder" if term.is_over else "other_term"] = 1
    elif term.is_over and any(KINDS[role].relation == KINDS[term.role].relation for role in person.roles):
        found["earlier_holder"] = 1
    if found.get("earlier_holder"):
        since = max((ref.day for ref in person.refs if ref.marks & EVENT and ref.day <= term.refs[0].day), default=0)
        found["break_up"] = term.refs[0].day - since <= thresholds.STAYS_NEW_DAYS
        found["several_exes"] = any(
            ref.form and ref.form.term and not ref.form.term.is_over
            for ref in seen.named_roles_between(term.refs[0], term.refs[-1], KINDS[term.role].relation)
        )
    theirs = {ref.wording for ref in said if ref} | {ref.wording for ref in person.sample if ref.key == term.role}
    if wordings and theirs - {""}:
        found["same_wording" if wordings & theirs else "other_wording"] = 1
    if not seen.is_owner(term.possessor):
        through = roles_through(term.possessor.cluster.roles, term.role)
        found["through_possessor"] = bool(through & person.roles) * (1 - _share(subject.sample, UNLISTED) / 2)
        found["is_possessor"] = person is term.possessor.cluster
        if term.role in person.roles:
            found["called_so_by_both" if _share(subject.sample, CALL | THE) else "owners_too"] = 1
        inverse = KINDS[term.role].inverse
        if person.standing == "owner" and inverse:
            found["owner_in_return"] = any(KINDS[role].neutral == inverse for role in term.possessor.cluster.roles)


def circles(seen: Observations, person: Cluster) -> set[str]:
    """The circles of those with whom they are in a group chat. A partner is in every circle."""

    def work_out(it: Cluster) -> set[str]:
        others = {member.cluster for thread in it.threads & seen.groups for member in seen.members[thread]} - {it}
        return {circle(role) for other in others for role in other.roles} - {"partner", "other"}

    return person.remember("circles", work_out)


def circles_by_title(seen: Observations, person: Cluster) -> set[str]:
    return {seen.titled_groups[thread] for thread in person.threads if thread in seen.titled_groups}


def shares_a_surname(seen: Observations, person: Cluster) -> bool:
    surnames = (name.words[-1] for name in person.names if name.full_words[1:])
    return any(record.cluster is not person for surname in surnames for record in seen.surnames.get(surname, ()))


def talk_of_parents(seen: Observations, person: Cluster) -> int:
    """How often a plain "Mum" or "Dad" is spoken of by them, or in their chat with the owner."""
    return sum(seen.parents_called[record] for record in person.records)


def _around(seen: Observations, ref: Reference, person: Cluster) -> Iterator[str]:
    """What one use says: who wrote it to whom, and how near the candidate is spoken of."""
    listener = seen.listener(ref)
    if seen.speaker(ref).cluster is person:
        yield "introduced" if ref.marks & SELF else "says_it"
    elif listener and listener.cluster is person:
        speaks_of = ref.marks & (MET | POSSESSOR | TIED | OTHER) or ref.kind == "role"
        if ref.marks & ADDRESS or (ref.marks & TRAILING and not speaks_of):
            yield "addressed" if ref.marks & ADDRESS else "perhaps_addressed"
        elif person.standing != "owner":
            yield "told_of" if speaks_of else "in_their_chat"
    elif ref.thread_id in seen.groups and ref.thread_id in person.threads:
        yield "addressed_in_group" if ref.marks & (ADDRESS | CALL) else "in_their_group"
        if ref.replying_to and seen.senders[ref.replying_to].cluster is person:
            yield "said_in_reply" if ref.marks & (ADDRESS | TRAILING | CALL | OPENING) else "told_in_reply"
    elif ref.marks & ADDRESS:
        yield "said_to_another"
    elif ref.thread_id in person.remember("chats", lambda it: {ref.thread_id for ref in it.refs} & seen.chats):
        yield "same_thread"
    if not (theirs := person.by_passage.get(ref.passage)):
        others = {other.key for other in seen.by_passage[ref.passage]} - {ref.key}
        if others and not all(map(others.isdisjoint, person.remember("company", lambda it: _company(seen, it)))):
            yield "same_company"
        return
    nearest = min(theirs, key=lambda other: (abs(other.sentence - ref.sentence), abs(other.start - ref.start)))
    if nearest.sentence == ref.sentence:
        both = nearest.marks & ref.marks
        is_set_off = nearest.marks & (OPENING | LISTED) == OPENING and 0 < nearest.start - ref.stop <= thresholds.ASIDE
        if is_set_off and (ref.kind, nearest.kind) == ("role", "name"):
            yield "named_in_an_aside"  # "rang my dentist at last, Sam Holt"
        else:
            yield "naming_sentence" if both & NAMING else "listed_together" if both & LISTED else "same_sentence"
    elif not nearest.is_near(ref):
        yield "same_passage"
    else:
        yield "named_just_before" if nearest.sentence < ref.sentence else "named_just_after"


def _company(seen: Observations, person: Cluster) -> list[set[str]]:
    """The names and roles that come up with theirs, and in each of their chats."""
    beside = {other.key for ref in person.sample for other in seen.by_passage[ref.passage]}
    return [beside, *(seen.spoken_of[thread] for thread in person.threads)]


def _timing(found: Features, seen: Observations, subject: Cluster, person: Cluster, scale: float) -> None:
    ours, theirs = subject.refs[0], person.refs[0] if person.refs else None
    found["introduced_together"] = bool(theirs and theirs.passage == ours.passage and theirs.is_near(ours))
    ours_days = subject.remember("sample_days", lambda it: [ref.day for ref in it.sample])
    for doing, days, shares in person.remember("times", lambda it: _times(seen, it)):
        gaps = [_gap(days, day) for day in ours_days]
        for (period, reach), by_chance in zip(thresholds.NEAR_DAYS.items(), shares, strict=True):
            hits = sum(gap <= reach for gap in gaps)
            found[f"{doing}_that_{period}"] = scale * (hits - by_chance * len(gaps)) * min(-log(by_chance), 2)


def _times(seen: Observations, person: Cluster) -> list[tuple[str, list[int], list[float]]]:
    """The days on which they are named, and those on which they write, with the share of all days that lie near one.

    Someone who comes up daily is near everything, so that a hit says nothing.
    """
    writing = seen.days_writing(person) if person.standing != "owner" else set()
    times = []
    for doing, days in (("named", sorted({ref.day for ref in person.refs})), ("wrote", sorted(writing))):
        if days:
            steps, shares = [later - earlier for earlier, later in pairwise(days)], []
            for reach in thresholds.NEAR_DAYS.values():
                width = 2 * reach + 1
                covered = width + sum([step if step < width else width for step in steps])
                shares.append(covered / max(seen.span + 2 * reach, covered))
            times.append((doing, days, shares))
    return times


def _gap(days: list[int], day: int) -> int:
    place = bisect_left(days, day)
    return min(abs(days[place - 1] - day), abs(days[place % len(days)] - day))


def _topics(seen: Observations, subject: Cluster) -> tuple[dict[object, float], dict[object, float]]:
    """For each record, how like the subject's uses are the memories around them that are by, to or about it."""
    meaning: dict[object, float] = defaultdict(float)
    words: dict[object, float] = defaultdict(float)
    for ref in subject.sample:
        counts: Counter[object] = Counter()
        for other in sorted(seen.related_to(ref.memory_id), key=lambda it: (-it.meaning - it.words, -it.words)):
            for record in seen.concerned(other):
                counts[record] += 1
                meaning[record] += max(other.meaning - 1, 0) / counts[record]
                words[record] += min(other.words, 2) / counts[record]
    return meaning, words


def _share(refs: list[Reference], marks: int) -> float:
    return sum(bool(ref.marks & marks) for ref in refs) / len(refs) if refs else 0.0
