"""A role or nickname that has a record of its own, and waits in the review as perhaps somebody known by name."""

from dataclasses import replace

from iremember_cli.answer.question.referent import Referent, named
from iremember_cli.answer.session import Session
from iremember_cli.store import doubts, evidence, people, selections

WORTH_OFFERING = 0.15
# A record with few memories can answer nothing by itself, so a weaker guess is worth making, and saying.
_FEW_MEMORIES, _CLEAR_IF_FEW, _CLEAR = 8, 0.33, 0.6
_NAME_LIKENESS = {"nickname", "short_form", "spelling", "script", "typo", "initials", "shared_letters", "shared_stem"}
_LEAD = 1.8  # times as likely as the next
_MOST_OFFERED = 4


def with_likeliest(session: Session, reference: Referent) -> Referent:
    """The one person who is clearly likeliest, or else the candidates for a role. Nothing is merged."""
    records = reference.people
    is_role = not any(has_a_name(session, it.id) for it in records)  # "my brother" and "my little brother" may be two
    if not records or (len(records) > 1 and not is_role) or reference.is_owner or reference.is_pronoun:
        return reference
    chances: dict[str, float] = {}
    alike = set()  # in name
    for record in records:
        for pair in doubts.queue(session.db, record.id, None):
            other = pair.first_id if pair.second_id == record.id else pair.second_id
            chances[other] = max(pair.chance, chances.get(other, 0))
            if _NAME_LIKENESS.intersection(pair.supports.split()):
                alike.add(other)
    if not chances or any(selections.accounts_of(session.db, record.id) for record in records):
        return reference
    better_known = (
        id_
        for id_ in chances
        if chances[id_] >= WORTH_OFFERING
        and id_ != people.OWNER
        and (selections.accounts_of(session.db, id_) or (is_role and has_a_name(session, id_)))
    )
    ranked = sorted(better_known, key=lambda id_: -chances[id_])[:_MOST_OFFERED]
    best, second, *_ = (*(chances[id_] for id_ in ranked), 0, 0)
    is_thin = sum(evidence.presence(session.db, record.id).memories for record in records) < _FEW_MEMORIES
    may_guess = is_thin and (is_role or not alike.isdisjoint(ranked[:1]))
    if best < (_CLEAR_IF_FEW if may_guess else _CLEAR) or (best < _LEAD * second and not is_role):
        return reference
    ranked = ranked[:1] if best >= _LEAD * second else ranked
    found = [person for id_ in ranked for person in named(session, id_)]
    shown_by = reference.evidence[:1] * len(found)
    return replace(reference, people=found, doubtful=records[0], percent=round(100 * best), evidence=shown_by)


def has_a_name(session: Session, person_id: str) -> bool:
    return any(alias.kind == "name" for alias in people.aliases(session.db, person_id))
