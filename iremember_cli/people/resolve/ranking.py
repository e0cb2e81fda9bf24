"""Put one question to the scorer: which of these candidates is this record?"""

from iremember_cli.people import thresholds
from iremember_cli.people.resolve import features
from iremember_cli.people.resolve.constraints import are_two, named_together, objections
from iremember_cli.people.resolve.memo import digest
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Option, Question, Record
from iremember_cli.people.resolve.scorer import Choice, Features

# What can show that two unlike names are one person's.
_BRIDGES = (
    "addressed",
    "perhaps_addressed",
    "said_in_reply",
    "introduced",
    "initials",
    "shared_word",
    "same_role_of_one",
)
_ALWAYS_AN_OPTION = ("exact_match", "pet_name")  # however unlikely


def rank(seen: Observations, question: Question) -> list[Option]:
    """The candidates as their clusters stand now, less those that it can hardly be; the likeliest first.

    A question that searches the memories around is scored in every run, since any new text may bear on it. Few do.
    """
    in_order = sorted(question.candidates, key=lambda record: record.key)
    key = inputs_of(seen, question.record.cluster, in_order)
    if question.searched:
        if key not in seen.searched:
            seen.searched[key] = score(seen, question)
        return seen.searched[key]

    def work_out() -> list[object]:
        options = score(seen, question)
        return [(it.chance, in_order.index(it.record), _rounded(it.features), it.objections) for it in options]

    return [Option(chance, in_order[index], *rest) for chance, index, *rest in seen.memo.recall(key, work_out)]


def _rounded(found: Features) -> Features:
    return {name: round(float(value), 3) for name, value in found.items() if value}


def inputs_of(seen: Observations, subject: Cluster, candidates: list[Record], *more: object) -> int:
    """A digest of everything that their constraints and features read."""
    terms = [
        (
            term.possessor.cluster.key,
            sorted(term.possessor.cluster.roles),
            hash(tuple([(it.number, ref.id if ref else 0) for it, ref in term.holders])),
            sorted(it.number for it in term.near_holders),
            term.is_over and len(seen.roles),
        )
        for term in subject.terms
    ]
    theirs = hash(tuple([(it.number, it.shared, _state(seen, it.cluster)) for it in candidates]))
    return digest(seen.common_inputs, _state(seen, subject), terms, theirs, more)


def _state(seen: Observations, cluster: Cluster) -> int:
    def work_out(it: Cluster) -> int:
        # Ids of references change whenever their day is read again.
        uses = hash(tuple([(ref.id, ref.memory_id, ref.marks) for ref in it.refs]))
        if "owner" in it.kinds:  # what the owner writes, and where, is in the state of the others
            return digest(it.key, it.names, sorted(it.roles), it.gender, uses, bool(it.messages))
        records = sorted(
            (r.key, r.name, r.gender, sorted(r.roles), r.phones, r.messages, r.last_message) for r in it.records
        )
        owner, threads = seen.owner.cluster, it.threads | {ref.thread_id for ref in it.refs}
        places = [(thread, thread in seen.groups, thread in owner.threads) for thread in sorted(threads)]
        by_owner = sorted(id_ for id_ in {ref.account_id for ref in it.refs} if seen.senders[id_].cluster is owner)
        chats = [(thread, len(seen.spoken_of[thread])) for thread in sorted(it.threads)]
        family = features.talk_of_parents(seen, it), features.shares_a_surname(seen, it)
        circles = sorted(features.circles(seen, it)), sorted(features.circles_by_title(seen, it))
        return digest(records, uses, places, by_owner, chats, family, circles)

    state = cluster.remember("state", work_out)
    if cluster.ignored or cluster.apart:
        return digest(state, cluster.ignored, sorted(it.cluster.key for it in cluster.apart))
    return state


def score(seen: Observations, question: Question) -> list[Option]:
    subject = question.record.cluster
    in_order = sorted(question.candidates, key=lambda record: record.key, reverse=True)
    people = {record.cluster: record for record in in_order if not record.shared and record.cluster is not subject}
    allowed = [it for it in people if not (it.ignored or are_two(subject, it) or named_together(subject, it))]
    described = {it: features.of_candidate(seen, subject, it, searched=question.searched) for it in allowed}
    allowed = [it for it in allowed if _is_conceivable(it, described[it])]
    if not allowed:
        return []
    against = [objections(subject, person) for person in allowed]
    theirs = [described[it] | dict.fromkeys(codes, 1.0) for it, codes in zip(allowed, against, strict=True)]
    chances = seen.scorer.chances(Choice(question.task, subject, allowed, theirs, features.of_nobody(seen, subject)))
    against = [codes + _telling_against(found) for codes, found in zip(against, theirs, strict=True)]
    everyone = map(Option, chances, (people[person] for person in allowed), theirs, against)
    options = (it for it in everyone if it.chance >= thresholds.ASK or any(map(it.features.get, _ALWAYS_AN_OPTION)))
    return sorted(options, key=lambda option: (-option.chance, option.record.key))


def _is_conceivable(person: Cluster, found: Features) -> bool:
    """In a full diary everyone comes up near everyone. Two unlike names of the text need more than that in common."""
    if not found.get("unlike_name") or person.is_on_record:
        return True
    signs = ("naming_sentence", "explained", "shared_stem", *_BRIDGES)
    return found["shared_letters"] >= thresholds.SHARED_LETTERS or any(map(found.get, signs))


def _telling_against(found: Features) -> list[str]:
    """Features that are objections as well. Nobody tells a sister of "my sister", or speaks of themselves by name."""
    is_backed = any(map(found.get, ("exact_match", "stated_role", "called_by_role", "role_in_label", "introduced")))
    is_alike = any(map(found.get, ("spelling", "script", "nickname", "short_form", "typo")))
    objecting = [
        "kin_in_full",
        "listed_together",
        *["says_it"] * (not is_backed),
        *["told_of"] * (not is_backed and not is_alike),
    ]
    objecting += ["unlike_name"] * (not any(map(found.get, _BRIDGES)))
    return [name for name in objecting if found.get(name, 0) >= thresholds.OBJECTS]
