"""In a chat of two, the name that one calls the other is the listener's, whatever the export calls them."""

from collections import Counter

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.people.mentions.reference import ADDRESS, OTHER, POSSESSOR, SELF, TIED, Reference
from iremember_cli.people.names.fit import fit
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.names.match import WEAK
from iremember_cli.people.resolve.constraints import objections
from iremember_cli.people.resolve.context import says_it
from iremember_cli.people.resolve.observations import Observations, Suspicion
from iremember_cli.people.resolve.records import Cluster, Record, join

_SHORTEST_STEM = 4
_SURE = 2  # times said to the same listener


def join_addressed(seen: Observations) -> None:
    for cluster in seen.clusters():
        for record in sorted(
            (record for record in cluster.records if record.kind == "name"), key=lambda record: record.key
        ):
            said_to = [(bearer, ref) for ref in record.refs if (bearer := _bearer(seen, ref))]
            for person, times in Counter(other.cluster for other, _ in said_to).most_common(1):
                refs = sorted((ref for other, ref in said_to if other.cluster is person), key=lambda ref: ref.order)
                if person is not record.cluster and times * 2 > len(said_to):
                    _give(seen, record, person, refs)


def _bearer(seen: Observations, ref: Reference) -> Record | None:
    listener = seen.listener(ref)
    if ref.marks & ADDRESS or (listener and not ref.marks & (TIED | POSSESSOR | OTHER) and _is_pet_form(listener, ref)):
        return listener
    return seen.speaker(ref) if ref.marks & SELF else None


def _is_pet_form(sender: Record, ref: Reference) -> bool:
    """A sender saved as "Juliebug", in whose chat the owner writes "Julie"."""
    name, label = name_of(ref.key), sender.name
    if not label or not label.is_bare or not name.is_bare or is_given_name(label.words[0]):
        return False
    return len(name.words[0]) >= _SHORTEST_STEM and label.words[0].startswith(name.words[0])


def _give(seen: Observations, name: Record, person: Cluster, refs: list[Reference]) -> None:
    bearer = _bearer(seen, refs[0])
    assert bearer
    here = [ref for ref in name.refs if ref.thread_id in {said.thread_id for said in refs}]
    against = objections(name.cluster, person) + ["says_it"] * says_it(seen, name.cluster, person)
    sure = len(refs) >= _SURE and len(refs) * 3 >= len(here)
    only_theirs = sure and not name.cluster.is_on_record and len(here) * 2 >= len(name.refs)
    if not against and (only_theirs or _is_their_card(name.cluster, person, sure=sure)):
        join(name, bearer, "addressed", memory_id=refs[0].memory_id)
    elif "account" not in name.cluster.kinds:
        seen.suspicions.append(Suspicion(name, bearer, 0.6 if sure else 0.4, ("addressed",), tuple(against)))
    if (
        name.cluster is not bearer.cluster
        and sure
        and len(refs) > _SURE
        and not name.cluster.is_apart_from(bearer.cluster)
    ):
        # Someone else has the name too, so only these uses are the listener's.
        for ref in refs:
            ref.means = bearer
    elif name.cluster is not bearer.cluster and not against and _is_pet_name(name, person, refs):
        for ref in refs:
            ref.means = bearer


def _is_pet_name(name: Record, listener: Cluster, said: list[Reference]) -> bool:
    """Only ever said to their face, and no first name of somebody else's. Too little to make it an alias."""
    if len(name.cluster.records) > 1 or name.decided or len(said) < len(name.refs) or not name.name:
        return False
    return not is_given_name(name.name.words[0]) or any(fit(name.name, it).score >= WEAK for it in listener.names)


def _is_their_card(named: Cluster, sender: Cluster, *, sure: bool) -> bool:
    """A sender with no card, who answers to the first name on a card that has no sender."""
    if "contact" not in named.kinds or "account" in named.kinds or not sender.kinds.isdisjoint(("contact", "owner")):
        return False
    pairs = [(ours, theirs) for ours in sender.names for theirs in named.names]
    alike = any(fit(a, b).score >= WEAK or (a.is_bare and a.words[0].startswith(b.words[0])) for a, b in pairs)
    return alike or (sure and not sender.names and not sender.roles)
