"""The temporal graph: who is what to whom, where people live and work, and from when to when."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache

from iremember_cli.lang.role_kinds import FAMILY, KINDS, with_gender
from iremember_cli.profiles.edges import Edge, Spell, end_by_succession, grouped, spells
from iremember_cli.profiles.period import ALWAYS, Period
from iremember_cli.store import claims, people
from iremember_cli.store.cipher import Connection
from iremember_cli.store.claims import Evidence

_MARRIED = ("wife", "husband", "spouse")


def ties_of(db: Connection, person_id: str, as_of: date = date.max) -> list[Edge]:
    """Who is what to this person, past and present, by what was written up to that day."""
    toward = [
        turned
        for item in claims.roles_around(db, person_id, Period(last=as_of).bounds[1])
        if item.value in KINDS and (turned := _toward(item, person_id))
    ]
    edges = []
    for same_role in grouped(toward, lambda item: _family_of(item.value)):
        held = [spell for theirs in grouped(same_role, lambda item: item.person_id) for spell in spells(theirs)]
        role = _family_of(same_role[0].value)
        if KINDS[role].holders == "successive":
            # "Ma copine" and "meine Freundin" may be only a friend.
            end_by_succession(held, on_one_word=role != "partner")
        edges += [spell.edge(_role_in(db, spell)) for spell in held]
    return sorted(edges, key=_order)


def facts_of(db: Connection, person_id: str, as_of: date = date.max) -> list[Edge]:
    """Where they live, work and study, and as what. Each has one value at a time."""
    evidence = claims.facts(db, person_id, Period(last=as_of).bounds[1])
    edges = [
        spell.edge(same_topic[0].topic, (spell.evidence or same_value)[0].written)
        for same_topic in grouped(evidence, lambda item: item.topic)
        for same_value in grouped(_with_ends(same_topic), lambda item: item.value)
        for spell in spells(same_value)
    ]
    return sorted(edges, key=_order)


def holders_of(db: Connection, role: str, of_person_id: str, period: Period = ALWAYS) -> list[Edge]:
    """Who was that person's <role> in the period: `subject` of each edge, the likeliest first.

    When nobody is known to have been, it is whoever is first called so afterwards; their `first` then lies past it.
    """
    edges = [edge for edge in ties_of(db, of_person_id) if _is_a(edge.relation, role)]
    during = [edge for edge in edges if edge.overlaps(period)]
    if period == ALWAYS or period.last == date.max:
        return sorted(during, key=lambda edge: (edge.current, edge.days[-1:], len(edge.days)), reverse=True)
    if during:
        return sorted(during, key=lambda edge: (sum(day in period for day in edge.days), len(edge.days)), reverse=True)
    later = sorted((edge for edge in edges if edge.first and edge.first > period.last), key=_order)
    if KINDS[role].relation in FAMILY:
        return later
    return [] if any(not edge.current and edge not in later for edge in edges) else later[:1]


def _toward(item: Evidence, person_id: str) -> Evidence | None:
    """The same statement as a role in this person's life: if I am her brother, she is my sibling."""
    if item.of_person_id == person_id:
        return item
    inverse = KINDS[item.value].inverse
    if not inverse or not item.of_person_id:
        return None
    return item._replace(person_id=item.of_person_id, of_person_id=person_id, value=inverse)


@cache
def _family_of(role: str) -> str:
    """One key for the roles that are words for one tie: a girlfriend who becomes a wife has not been replaced."""
    kind = KINDS[role]
    if kind.relation == "partner":
        return "partner"
    if role == "best_friend":
        return "friend"
    neutral = (key for key, other in KINDS.items() if not other.gender and other.inverse == kind.inverse)
    return next(neutral) if kind.gender else role


def _role_in(db: Connection, spell: Spell) -> str:
    """The most telling of the words used for it."""
    sources = spell.evidence or ([spell.end] if spell.end else [])
    uses = Counter(item.value for item in sources)
    role = max(uses, key=lambda key: (key in (*_MARRIED, "best_friend"), bool(KINDS[key].gender), uses[key]))
    # A partner stays what the text calls them: "boyfriend" could say more than was written.
    person = None if KINDS[role].relation == "partner" else people.by_id(db, sources[0].person_id)
    return with_gender(role, person.gender) if person else role


def _is_a(role: str, asked: str) -> bool:
    genders = {KINDS[role].gender, KINDS[asked].gender}
    return _family_of(role) == _family_of(asked) and genders != {"f", "m"} and (asked != "best_friend" or role == asked)


def _with_ends(evidence: list[Evidence]) -> Iterator[Evidence]:
    """Each new value, and each ending that names none ("quit her job"), also ends the value before it."""
    held: Evidence | None = None
    for item in evidence:
        replaces = held and held.value != item.value and (not item.ended or not item.value)
        if held and replaces:
            yield item._replace(value=held.value, written=held.written, ended=True)
        if item.value:
            yield item
        if not item.ended:
            held = item
        elif held and item.value in ("", held.value):
            held = None


def _order(edge: Edge) -> tuple[date, str, str]:
    return edge.first or date.min, edge.relation, edge.value or edge.subject
