"""The first tier: what makes two records one person for certain."""

from collections import defaultdict

from iremember_cli.lang.phones import normal_phone, sharing_a_phone
from iremember_cli.lang.role_kinds import sphere
from iremember_cli.people.mentions.reference import FORMER, SELF, SPEAKER, Reference
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.groups import Node, join
from iremember_cli.people.resolve.objections import objections
from iremember_cli.text import fold

_MOST_ON_ONE_NUMBER = 20


def join_owner(cast: Cast) -> None:
    for account in cast.accounts:
        if account.is_owner:
            cast.senders[account.id].roles.clear()
            join(cast.senders[account.id], cast.owner, "own_account")
    for name in cast.owner_names:
        node = cast.labelled("owner", (), name, cast.owner.anchor)
        node.roles.clear()
        join(node, cast.owner, "own_name", author="user")


def make_forms(cast: Cast) -> None:
    """A node for each way a name is written. "My cousin Sam" and "Sam, my dentist" start out as two."""
    roles: dict[int, list[Reference]] = defaultdict(list)
    for ref in cast.refs.values():
        if ref.kind == "role" and ref.same_as:
            roles[ref.same_as].append(ref)
    for ref in cast.refs.values():
        if ref.kind != "name":
            continue
        if ref.id not in roles:
            node = cast.form(ref.key, ref.text)
        else:
            node = _form_with_role(cast, ref, min(roles[ref.id], key=lambda role: role.order))
        node.refs.append(ref)
        node.text = min(node.text, ref.text)
        ref.form = ref.means = node


def _form_with_role(cast: Cast, name: Reference, role: Reference) -> Node:
    holder = cast.holder(role) if role.holder < 0 else None
    owners = bool(holder and holder.group is cast.owner.group)
    qualifier = ""
    if name_of(name.key).is_bare and owners and sphere(role.key):
        qualifier = role.key
    elif name_of(name.key).is_bare and holder and not owners and sphere(role.key):
        qualifier = f"{role.key} of {holder.key}"
    node = cast.form(name.key, name.text, qualifier)
    node.gender = node.gender or role.gender
    if owners and not (role.marks & FORMER and not qualifier):
        node.roles.add(role.key)
    elif qualifier and role.holder == SPEAKER:
        node.introduced_as.add(role.key)
    return node


def join_certain(cast: Cast) -> None:
    for account in cast.accounts:
        if account.same_as:
            join(cast.senders[account.id], cast.senders[account.same_as], "renamed_sender")
    _join_by_address(cast)
    _join_by_label(cast)
    for card in cast.cards:
        holder = cast.holders[card.id]
        for nickname in card.nicknames:
            join(cast.labelled("contact", holder.key, nickname, holder.anchor), holder, "card_nickname")
    stated = (ref for ref in cast.refs.values() if ref.kind == "name" and (ref.same_as or ref.marks & SELF))
    for ref in sorted(stated, key=lambda ref: ref.order):
        other = cast.refs[ref.same_as].form if ref.same_as else cast.speaker(ref)
        if ref.form and other and ref.same_as and set(objections(ref.form.group, other.group)) <= {"named_together"}:
            join(ref.form, other, "said_so", memory_id=ref.memory_id)
        elif other and not ref.same_as and not other.group.names and not other.group.roles:
            # A number that says "it's Sam" is called Sam, and is then matched like any sender of that name.
            other.name, other.gender = name_of(ref.key), name_of(ref.key).gender
            other.group.changed()


def _join_by_address(cast: Cast) -> None:
    others: dict[tuple[str, str], list[Node]] = defaultdict(list)
    for account in cast.accounts:
        node = cast.senders[account.id]
        node.app = account.app
        node.phones += tuple(filter(None, [normal_phone(account.phone or "")]))
        for email in {account.email, account.name if "@" in account.name[1:] else None}:
            if email:
                others["same_email", fold(email)].append(node)
        if account.platform_id:
            others["same_platform_id", f"{account.app} {account.platform_id}"].append(node)
    for card in cast.cards:
        node = cast.holders[card.id]
        node.phones += tuple(filter(None, map(normal_phone, card.phones)))
        for email in card.emails:
            others["same_email", fold(email)].append(node)
    held = ((phone, node) for node in (*cast.senders.values(), *cast.holders.values()) for phone in node.phones)
    for sharing in sharing_a_phone(held):
        if len(sharing) <= _MOST_ON_ONE_NUMBER:
            _join_all(sharing, "same_phone")
    for (reason, _), nodes in sorted(others.items()):
        _join_all(nodes, reason)


def _join_all(nodes: list[Node], reason: str) -> None:
    """An address on the cards of several people, such as a household's, proves nothing."""
    if len({fold(node.text) for node in nodes if node.kind == "contact"}) < 2:
        for node in nodes[1:]:
            join(nodes[0], node, reason)


def _join_by_label(cast: Cast) -> None:
    """A messaging app shows a sender under the very name of their card."""
    labelled: dict[str, list[Node]] = defaultdict(list)
    for node in (*cast.holders.values(), *cast.senders.values()):
        if node.group is not cast.owner.group:
            labelled[fold(node.text)].append(node)
    for nodes in labelled.values():
        cards = [node for node in nodes if node.kind == "contact"]
        if len(cards) == 1 and len({node.app for node in nodes}) == len(nodes):
            for node in nodes[1:]:
                if not objections(cards[0].group, node.group):
                    join(node, cards[0], "card_name")
