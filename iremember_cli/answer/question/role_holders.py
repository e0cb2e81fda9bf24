"""Who has a role in someone's life, at the date asked about."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date

from iremember_cli.answer.question.doubtful_people import has_a_name
from iremember_cli.answer.question.referent import Referent, named
from iremember_cli.answer.session import Session
from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.lang.roles import RolePhrase
from iremember_cli.profiles.edges import Edge
from iremember_cli.profiles.graph import holders_of, ties_of
from iremember_cli.profiles.period import ALWAYS, Period, add_days
from iremember_cli.profiles.relation import relation_to_owner
from iremember_cli.store import doubts, people, totals
from iremember_cli.store.people import OWNER

Evidence = dict[str, list[int]]  # the memories that show the role, by person id
# Roles that are one person's role in another's life, by their inverse: a parent-in-law is a partner's parent.
_IN_TWO_STEPS = {
    "child_in_law": [("partner", "parent")],
    "parent_in_law": [("child", "partner")],
    "sibling_in_law": [("partner", "sibling"), ("sibling", "partner")],
    "grandchild": [("parent", "parent")],
    "grandparent": [("child", "child")],
    "niece_or_nephew": [("parent", "sibling")],
    "aunt_or_uncle": [("sibling", "child")],
}
_SAME_WEEKS_DAYS, _FAR_MORE_OFTEN = 14, 3
_CLOSEST = 15  # people whose relation is worked out when the text gives the role to nobody


def with_holders(
    session: Session, role: Referent, whose: Sequence[str], period: Period | None, *, now: bool = False
) -> Referent:
    """`whose` are the people in whose life it is. `now`: the question says so, and earlier holders are left out."""
    assert role.role
    phrase, evidence = role.role, Evidence()
    for edge in (edge for person_id in whose for edge in _edges(session, phrase, person_id, period, now=now)):
        if edge.memory_ids:
            evidence.setdefault(edge.subject, []).extend(edge.memory_ids)
    if not evidence and not phrase.former:
        inferred = [it for person_id in whose for it in _in_two_steps(session, phrase, person_id, period)]
        inferred = inferred or (list(_by_relation(session, phrase)) if list(whose) == [OWNER] else [])
        evidence = {id_: ids for id_, ids in inferred if _may_be(session, id_, phrase) and id_ != OWNER}
        role = replace(role, respelt=bool(evidence))
    found = [person for id_ in evidence for person in named(session, id_) if not _is_double(session, id_, evidence)]
    return replace(role, people=found, evidence=[evidence[person.id] for person in found])


def _edges(session: Session, phrase: RolePhrase, whose: str, period: Period | None, *, now: bool = False) -> list[Edge]:
    """With no dates, or dates that run up to today, a role means whoever has it now."""
    today, kind = session.options.today, KINDS[phrase.role]
    dated = period if period and period.last < today and not phrase.former else ALWAYS
    edges = holders_of(session.db, phrase.role, whose, dated)
    edges = [edge for edge in edges if _may_be(session, edge.subject, phrase)] or edges
    if phrase.former:
        return [edge for edge in edges if not edge.current]
    if dated == ALWAYS:
        current = [edge for edge in edges if edge.overlaps(Period(today, today))] or edges
        edges = (_far_more_often(edges, current[0]) if edges and kind.holders == "successive" else []) or current
    if (now or phrase.new) and kind.relation not in FAMILY and (firsts := [it.days[0] for it in edges if it.days]):
        edges = [edge for edge in edges if edge.days and edge.days[-1] >= max(firsts)]
    return edges[:1] if kind.holders == "successive" else edges


def _far_more_often(edges: Sequence[Edge], latest: Edge) -> list[Edge]:
    """Whoever was called so far more often in the same weeks: one misread line gives nobody a new wife."""
    since = add_days(min(latest.days, default=date.max), -_SAME_WEEKS_DAYS)
    days = Counter(edge.subject for edge in edges for day in edge.days if day >= since)
    usual = [id_ for id_, count in days.most_common(1) if count > _FAR_MORE_OFTEN * days[latest.subject]]
    return [edge for edge in edges if edge.subject in usual]


def _in_two_steps(
    session: Session, phrase: RolePhrase, whose: str, period: Period | None
) -> Iterator[tuple[str, list[int]]]:
    for near, far in _IN_TWO_STEPS.get(KINDS[phrase.role].inverse or "", ()):
        for link in _edges(session, RolePhrase(0, 0, near, "speaker"), whose, period):
            for edge in _edges(session, RolePhrase(0, 0, far, "named"), link.subject, period):
                yield edge.subject, [*edge.memory_ids[:1], *link.memory_ids[:1]]


def _by_relation(session: Session, phrase: RolePhrase) -> Iterator[tuple[str, list[int]]]:
    """Those whose profile has this relation although the text never uses the word: a partner, from how they write."""
    wanted = KINDS[phrase.role].relation
    if wanted in ("relative", "other", "friend", "colleague"):
        return
    ties = ties_of(session.db, OWNER)
    for person in totals.most_mentioned(session.db, _CLOSEST):
        if (relation := relation_to_owner(session.db, person.id, ties)) and relation.relation == wanted:
            yield person.id, list(relation.memory_ids)


def _may_be(session: Session, person_id: str, phrase: RolePhrase) -> bool:
    person = people.by_id(session.db, person_id)
    return {person and person.gender, phrase.gender or KINDS[phrase.role].gender} != {"f", "m"}


def _is_double(session: Session, person_id: str, holders: Collection[str]) -> bool:
    """A nameless "my ex" that waits in the review as possibly a named ex is no second choice to offer."""
    if len(holders) < 2 or has_a_name(session, person_id):
        return False
    others = {id_ for pair in doubts.queue(session.db, person_id, None) for id_ in (pair.first_id, pair.second_id)}
    return any(has_a_name(session, id_) for id_ in others.intersection(holders))
