"""Records for roles. "My sister" is relative to whoever says it, and "my accountant" to the date as well."""

from collections import defaultdict
from collections.abc import Iterator

from iremember_cli.lang.role_kinds import KINDS, shared_with, with_gender
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import (
    ADDRESS,
    CALL,
    EVENT,
    FORMER,
    NEW,
    SELF,
    SPEAKER,
    STATED,
    TAG,
    THE,
    UNLISTED,
    Reference,
)
from iremember_cli.people.names.forms import read_label
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Record, Term

# Anyone may be called "my brother", "mon ami" or "ma chérie" to their face.
_SAID_LIGHTLY = ("brother", "sister", "uncle", "aunt", "friend", "girlfriend", "boyfriend", "teacher", "doctor")


def role_records(seen: Observations) -> Iterator[list[Record]]:
    """In three waves, each to be placed before the next is made: the owner's roles, other people's, and then
    "my sister's husband", which waits for "my sister"."""
    # A mother signs "love, Mum", and in Arabic calls her own child "mama".
    waiting = [
        ref
        for ref in seen.roles
        if not ref.means
        and not (ref.marks & CALL and ref.marks & ADDRESS and ref.key in seen.speaker(ref).cluster.roles)
    ]
    for ref in waiting:
        _note_holder(seen, ref)
    owners = [ref for ref in waiting if ref.possessor < 0 and seen.is_owner(_possessor(seen, ref))]
    done = set(owners)
    others = [ref for ref in waiting if ref not in done]
    inner = {ref.id for ref in others}
    waves = owners, [r for r in others if r.possessor not in inner], [r for r in others if r.possessor in inner]
    for number, wave in enumerate(waves):
        yield list(_records(seen, wave, str(number)))


def follow_ties(seen: Observations) -> None:
    """A role that the text gives to someone means them, unless the user has said that it does not."""
    for ref in seen.roles:
        if ref.means or not (ref.form or ref.same_as):
            continue
        ref.means = holder = _holder(seen, ref)
        if holder and ref.form and ref.form.cluster.is_apart_from(holder.cluster):
            ref.means = ref.form
            ref.form.refs.append(ref)
            ref.form.cluster.changed()


def is_someone(record: Record) -> bool:
    """Whether a role that was matched with nobody is a person of its own."""
    assert record.term
    is_vague = KINDS[record.term.role].holders == "many"
    is_anothers_service = not record.roles and KINDS[record.term.role].relation == "other"  # "ask my lawyer"
    if len(record.refs) >= thresholds.HABIT:
        return not is_vague or bool(record.refs[0].wording)
    return (
        not is_vague
        and not is_anothers_service
        and any(not ref.marks & (THE | ADDRESS | UNLISTED) for ref in record.refs)
    )


def _possessor(seen: Observations, ref: Reference) -> Record | None:
    """A brother's "Mum" is the owner's too, as are a partner's neighbour and a colleague's "the boss"."""
    possessor = seen.possessor(ref)
    if not possessor or ref.possessor != SPEAKER or (ref.marks & ADDRESS and seen.listener(ref)):
        return possessor
    relations = {KINDS[role].relation for role in possessor.cluster.roles}
    sharing = shared_with(ref.key, is_call=bool(ref.marks & CALL), is_definite=bool(ref.marks & THE))
    return possessor if relations.isdisjoint(sharing) else seen.owner


def _holder(seen: Observations, ref: Reference) -> Record | None:
    """Whom the sentence itself gives the role to."""
    if ref.same_as:
        return seen.refs[ref.same_as].means
    if ref.marks & ADDRESS and (ref.marks & (CALL | STATED) or not (ref.key in _SAID_LIGHTLY or ref.marks & UNLISTED)):
        return seen.listener(ref)
    return seen.speaker(ref) if ref.marks & SELF else None


def _note_holder(seen: Observations, ref: Reference) -> None:
    """Whomever the owner calls "Dad" is their father, and whoever praises the owner as a cousin is their cousin."""
    holder = None if ref.same_as or ref.marks & FORMER else _holder(seen, ref)
    possessor = seen.possessor(ref) if holder and ref.possessor < 0 else None
    if not holder or not possessor or seen.is_owner(holder) == seen.is_owner(possessor):
        return
    if seen.is_owner(possessor):
        holder.roles.add(ref.key)
    elif inverse := KINDS[ref.key].inverse:
        possessor.roles.add(with_gender(inverse, possessor.cluster.gender))
    holder.cluster.changed()
    possessor.cluster.changed()


def _records(seen: Observations, refs: list[Reference], wave: str) -> Iterator[Record]:
    by_role: dict[tuple[Cluster, str, str], list[Reference]] = defaultdict(list)
    for ref in refs:
        ref.possessed_by = _possessor(seen, ref)
        if ref.possessed_by and not (ref.marks & ADDRESS and not _holder(seen, ref) and not ref.marks & CALL):
            is_ex = ref.marks & FORMER and KINDS[ref.key].relation == "partner"
            # A piano teacher does not succeed a driving instructor, nor one unlisted role another.
            series = ref.wording if ref.marks & UNLISTED or KINDS[ref.key].relation == "other" else ""
            by_role[ref.possessed_by.cluster, "partner" if is_ex else ref.key, series].append(ref)
    labelled = defaultdict(list)
    for record in (record for record in seen.records.values() if record.anchor or record.kind == "alias"):
        if record.roles and (label := read_label(record.text).role) and label.role in record.roles:
            labelled[label.role].append(record)
    for (possessor, role, series), uses in by_role.items():
        terms = _terms(seen, Term(role, possessor.first), uses)
        if possessor is seen.owner.cluster and not series:
            _add_labelled(terms, labelled[role])
        for number, term in enumerate(terms):
            near = terms[max(number - thresholds.NEAR_TERMS, 0) : number + thresholds.NEAR_TERMS + 1]
            term.others, term.near_holders = terms, {holder for other in near for holder, _ in other.holders}
            yield from _by_wording(seen, term, ("role", *possessor.key, role, series, f"{number:03}", wave))


def _terms(seen: Observations, first: Term, uses: list[Reference]) -> list[Term]:
    """A term for each holder of a role that passes from one to the next, then one for those who have left it."""
    terms, past = [first], Term(first.role, first.possessor, is_over=True)
    for ref in uses:
        holder = _holder(seen, ref)
        if ref.marks & FORMER:
            left = next((term for term in reversed(terms[:-1]) if term.refs), None)
            term = left if left and not holder else past
        else:
            if KINDS[first.role].holders == "successive" and _changes_hands(terms, ref, holder):
                terms.append(Term(first.role, first.possessor))
            term = terms[-1]
        term.refs.append(ref)
        if holder and not holder.shared:
            term.holders.append((holder, ref))
    return [*terms, past] if past.refs else terms


def _changes_hands(terms: list[Term], ref: Reference, holder: Record | None) -> bool:
    term = terms[-1]
    if not term.refs:
        return False
    if holder and term.holders:
        return all(holder.cluster is not other.cluster for other, _ in term.holders)
    if holder and ref.marks & EVENT and KINDS[term.role].relation != "partner":
        return True  # "Nina is my boss from Monday" is news, so the earlier "my boss" was someone else
    genders = {ref.gender, holder and holder.cluster.stated_gender, *(other.gender for other in term.refs[-3:])}
    if {"f", "m"} <= genders:
        return True
    first = term.refs[0]
    began_here = first.marks & NEW or len(terms) > 1
    if not ref.marks & NEW or not began_here:
        return bool(ref.marks & NEW)
    return bool(first.at) and ref.day - first.day > thresholds.STAYS_NEW_DAYS


def _add_labelled(terms: list[Term], records: list[Record]) -> None:
    """A card or a sender called "Mum" or "Sam plumber" holds the role today."""
    current = next(term for term in reversed(terms) if not term.is_over)
    for record in sorted(records, key=lambda record: record.key):
        if not any(record.cluster is holder.cluster for term in terms for holder, _ in term.holders):
            current.holders.append((record, None))


def _by_wording(seen: Observations, term: Term, key: tuple[str, ...]) -> Iterator[Record]:
    """Where several hold a role, "my little sister" is one record and "my sister" another."""
    is_held_by_several = KINDS[term.role].holders in ("few", "many")
    alike: dict[tuple[str, str], list[Reference]] = defaultdict(list)
    for ref in term.refs:
        alike[(ref.wording, ref.gender or "") if is_held_by_several else ("", "")].append(ref)
    for wording, refs in alike.items():
        text = next((ref.text for ref in refs if not ref.marks & TAG), refs[0].text)
        record = seen.add(Record("role", (*key, *wording), text, term=term))
        genders = {ref.gender for ref in refs} - {None}
        record.gender = genders.pop() if len(genders) == 1 else None
        record.roles = {term.role} if seen.is_owner(term.possessor) else set()
        for ref in refs:
            ref.form = record
            if not ref.same_as and not _holder(seen, ref):
                ref.means = record
                record.refs.append(ref)
        yield record
