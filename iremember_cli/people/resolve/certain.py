"""The first tier: what makes two records one person for certain."""

from collections import defaultdict
from itertools import combinations

from iremember_cli.lang.phones import normal_phone, sharing_a_phone
from iremember_cli.lang.role_kinds import sphere
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import FORMER, SELF, SPEAKER, Reference
from iremember_cli.people.names.fit import best_fit
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.names.match import STRONG
from iremember_cli.people.resolve.constraints import are_two, objections
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Record, join
from iremember_cli.text import fold


def join_owner(seen: Observations) -> None:
    for account in seen.accounts:
        if account.is_owner:
            seen.senders[account.id].roles.clear()
            join(seen.senders[account.id], seen.owner, "own_account")
    for name in seen.owner_names:
        record = seen.labelled("owner", (), name, seen.owner.anchor)
        record.roles.clear()
        join(record, seen.owner, "own_name", author="user")


def make_forms(seen: Observations) -> None:
    """A record for each way a name is written. "My cousin Sam" and "Sam, my dentist" start out as two."""
    roles: dict[int, list[Reference]] = defaultdict(list)
    for ref in seen.refs.values():
        if ref.kind == "role" and ref.same_as:
            roles[ref.same_as].append(ref)
    for ref in seen.refs.values():
        if ref.kind != "name":
            continue
        if ref.id not in roles:
            record = seen.form(ref.key, ref.text)
        else:
            record = _form_with_role(seen, ref, min(roles[ref.id], key=lambda role: role.order))
        record.refs.append(ref)
        record.text = min(record.text, ref.text)
        ref.form = ref.means = record
    for record in seen.records.values():
        # Andrea is a woman's name in Madrid, and a man's in Rome.
        shown = [ref.gender for ref in record.refs if ref.gender] if record.name and record.name.is_bare else []
        if record.gender and len(shown) >= thresholds.OTHER_GENDER and record.gender not in shown:
            record.gender = shown[0]


def _form_with_role(seen: Observations, name: Reference, role: Reference) -> Record:
    possessor = seen.possessor(role) if role.possessor < 0 else None
    owners = bool(possessor and possessor.cluster is seen.owner.cluster)
    qualifier = ""
    if name_of(name.key).is_bare and owners and sphere(role.key):
        qualifier = role.key
    elif name_of(name.key).is_bare and possessor and not owners and sphere(role.key):
        qualifier = f"{role.key} of {possessor.key}"
    record = seen.form(name.key, name.text, qualifier)
    record.gender = record.gender or role.gender
    if owners and not (role.marks & FORMER and not qualifier):
        record.roles.add(role.key)
    elif qualifier and role.possessor == SPEAKER:
        record.introduced_as.add(role.key)
    return record


def join_certain(seen: Observations) -> None:
    for account in seen.accounts:
        if account.same_as:
            join(seen.senders[account.id], seen.senders[account.same_as], "renamed_sender")
    _join_by_address(seen)
    _join_by_label(seen)
    for card in seen.cards:
        possessor = seen.card_records[card.id]
        for nickname in card.nicknames:
            join(seen.labelled("contact", possessor.key, nickname, possessor.anchor), possessor, "card_nickname")
    stated = (ref for ref in seen.refs.values() if ref.kind == "name" and (ref.same_as or ref.marks & SELF))
    for ref in sorted(stated, key=lambda ref: ref.order):
        other = seen.refs[ref.same_as].form if ref.same_as else seen.speaker(ref)
        if ref.form and other and ref.same_as and _may_join(ref.form, other):
            join(ref.form, other, "said_so", memory_id=ref.memory_id)
        elif other and not ref.same_as and not other.cluster.names and not other.cluster.roles:
            # A number that says "it's Sam" is called Sam, and is then matched like any sender of that name.
            other.name, other.gender = name_of(ref.key), name_of(ref.key).gender
            other.cluster.changed()


def _may_join(first: Record, second: Record) -> bool:
    return not are_two(first.cluster, second.cluster) and not objections(first.cluster, second.cluster)


def _join_by_address(seen: Observations) -> None:
    others: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for account in seen.accounts:
        record = seen.senders[account.id]
        record.app = account.app
        record.phones += tuple(filter(None, [normal_phone(account.phone or "")]))
        for email in {account.email, account.name if "@" in account.name[1:] else None}:
            if email:
                others["same_email", fold(email)].append(record)
        if account.platform_id:
            others["same_platform_id", f"{account.app} {account.platform_id}"].append(record)
    for card in seen.cards:
        record = seen.card_records[card.id]
        record.phones += tuple(filter(None, map(normal_phone, card.phones)))
        for email in card.emails:
            others["same_email", fold(email)].append(record)
    held = (
        (phone, record) for record in (*seen.senders.values(), *seen.card_records.values()) for phone in record.phones
    )
    for sharing in sharing_a_phone(held):
        if len(sharing) <= thresholds.MOST_ON_ONE_NUMBER:
            _join_all(sharing, "same_phone")
    for (reason, _), records in sorted(others.items()):
        _join_all(records, reason)


def _join_all(records: list[Record], reason: str) -> None:
    """An address on the cards of several people, such as a household's, proves nothing."""
    cards = combinations((record for record in records if record.kind == "contact"), 2)
    if all(
        fold(a.text) == fold(b.text) or best_fit(a.cluster.names, b.cluster.names).score >= STRONG for a, b in cards
    ):
        for record in records[1:]:
            join(records[0], record, reason)


def _join_by_label(seen: Observations) -> None:
    """A messaging app shows a sender under the very name of their card."""
    labelled: dict[str, list[Record]] = defaultdict(list)
    for record in (*seen.card_records.values(), *seen.senders.values()):
        if record.cluster is not seen.owner.cluster:
            labelled[fold(record.text)].append(record)
    for records in labelled.values():
        cards = [record for record in records if record.kind == "contact"]
        if len(cards) == 1 and len({record.app for record in records}) == len(records):
            for record in records[1:]:
                if _may_join(cards[0], record):
                    join(record, cards[0], "card_name")
