"""How each person is shown: their name, their aliases, and the places a decision about them would hang on."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.phones import normal_phone
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.tokens import folded
from iremember_cli.people.mentions.reference import ADDRESS, FORMER, SELF, TAG, TIED, Reference
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.deciding import nodes_of
from iremember_cli.people.resolve.groups import Group, Node
from iremember_cli.store.decisions import Anchor

_LABELS = ("owner", "contact", "account", "alias")
_MOST_RECORDS_ANCHORED = 6


@dataclass(eq=False)
class Portrait:
    group: Group
    refs: list[Reference] = field(default_factory=list)  # all that mean them, chosen one by one or not
    name: str = ""
    muted: bool = False
    dropped: set[str] = field(default_factory=set)  # aliases that the user removed, folded
    aliases: dict[str, tuple[str, str, int]] = field(default_factory=dict)  # by folded text: text, kind, uses
    id: str = ""

    @property
    def standing(self) -> str:
        return "known" if self.group.standing == "contact" and self.refs else self.group.standing

    def anchors(self) -> list[Anchor]:
        """Their senders and cards, or else their fullest name. What rules attached to those is left to the rules."""
        nodes = sorted(self.group.nodes, key=lambda node: node.key)
        if "owner" in self.group.kinds:
            return [Anchor("owner")]
        chosen = [node for node in nodes if node.anchor][:_MOST_RECORDS_ANCHORED]
        chosen = chosen or [max((node for node in nodes if node.refs), key=_fullness)]
        return list(dict.fromkeys(anchor for node in chosen for anchor in node.anchors()))


def _fullness(node: Node) -> tuple[int, ...]:
    words = node.name.words if node.name else ()
    titled = bool(node.name and node.name.title)
    return (
        sum(len(word) > 1 for word in words),
        len(words),
        titled,
        node.kind == "name" and bool(node.key[-1]),
        len(node.refs),
    )


def portray(cast: Cast) -> dict[Group, Portrait]:
    portraits = {
        group: Portrait(group)
        for group in cast.groups()
        if "owner" in group.kinds or (not group.ignored and (group.is_on_record or group.refs))
    }
    _apply_decisions(cast, portraits)
    for ref in cast.refs.values():
        portrait = portraits.get(ref.means.group) if ref.means else None
        if portrait and not (portrait.dropped and folded(ref.text) in portrait.dropped):
            portrait.refs.append(ref)
        else:
            ref.means = None
    portraits = {group: portrait for group, portrait in portraits.items() if group.is_on_record or portrait.refs}
    sole = _sole_bearers(cast)
    for portrait in portraits.values():
        _collect_aliases(cast, portrait, sole)
        portrait.name = portrait.name or _best_name(cast, portrait)
    for portrait in portraits.values():
        portrait.name = portrait.name or _described(cast, portrait, portraits)
    _add_addresses(cast, portraits)
    return portraits


def _apply_decisions(cast: Cast, portraits: dict[Group, Portrait]) -> None:
    for decision in cast.decisions:
        nodes = nodes_of(cast, decision.sides[0]) if not decision.sides[1] else []
        if not nodes or not (portrait := portraits.get(nodes[0].group)):
            continue
        text = decision.text or ""
        if decision.kind in ("mute", "unmute"):
            portrait.muted = decision.kind == "mute"
        elif decision.kind == "unalias":
            portrait.dropped.add(folded(text))
        elif decision.kind in ("rename", "alias"):
            portrait.dropped.discard(folded(text))
            portrait.aliases[folded(text)] = (text, "name", 0)
            portrait.name = text if decision.kind == "rename" else portrait.name


def _sole_bearers(cast: Cast) -> dict[str, Group | None]:
    """For the words of each role, the one person they ever mean."""
    meant: dict[str, set[Group]] = defaultdict(set)
    for ref in cast.refs.values():
        if ref.kind == "role" and ref.means and _speaks_for_itself(cast, ref):
            meant[folded(ref.text)].add(ref.means.group)
    return {text: groups.pop() if len(groups) == 1 else None for text, groups in meant.items()}


def _speaks_for_itself(cast: Cast, role: Reference) -> bool:
    """A friend's "my sister" and anyone's "her husband" are no alias; "Liz's husband" and the owner's "my boss" are."""
    if role.marks & (TAG | SELF) or not role.held_by:
        return False
    if role.holder > 0:
        return cast.refs[role.holder].memory_id == role.memory_id and len(role.text) > role.stop - role.start
    return role.held_by.group is cast.owner.group and cast.speaker(role).group is cast.owner.group


def _collect_aliases(cast: Cast, portrait: Portrait, sole: dict[str, Group | None]) -> None:
    """Only what surely names them: not a shared first name that was theirs here and there."""
    group = portrait.group
    written: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    stated = {folded(ref.text) for ref in portrait.refs if ref.kind == "role" and ref.marks & (TIED | ADDRESS)}
    for (kind, text), uses in Counter((ref.kind, ref.text) for ref in portrait.refs if _is_sure(ref, group)).items():
        if kind == "name" or (kind == "role" and sole.get(folded(text)) is group):
            written[folded(text), kind][text] += uses
    unique = {folded(ref.text) for ref in portrait.refs if ref.kind == "role" and KINDS[ref.key].holders == "one"}
    for (key, kind), texts in written.items():
        if kind == "name" or key in stated | unique or not group.names:
            text = min(texts, key=lambda text: (text.islower() == (kind == "name"), -texts[text], text))
            portrait.aliases[key] = (" ".join(text.split()), kind, texts.total())
    for node in sorted(group.nodes, key=lambda node: node.key):
        if node.kind in _LABELS and node.text != "me" and not normal_phone(node.text):
            uses = portrait.aliases.get(folded(node.text), ("", "", 0))[2] + cast.messages[node]
            portrait.aliases[folded(node.text)] = (node.text, "email" if "@" in node.text[1:] else "name", uses)
    for key in portrait.dropped:
        portrait.aliases.pop(key, None)


def _is_sure(ref: Reference, group: Group) -> bool:
    if ref.kind == "role":
        many = KINDS[ref.key].holders == "many"
        return bool(ref.form and ref.form.group is group) or (bool(ref.marks & TIED) and not many)
    return bool(ref.means and (ref.means is ref.form or ref.means.kind == "mention"))


def _add_addresses(cast: Cast, portraits: dict[Group, Portrait]) -> None:
    emails = [(cast.senders[a.id], a.email) for a in cast.accounts if a.email]
    emails += [(cast.holders[card.id], email) for card in cast.cards for email in card.emails]
    addresses = [(node, email, "email") for node, email in emails]
    addresses += [(node, phone, "phone") for node in cast.nodes.values() for phone in node.phones]
    for node, text, kind in addresses:
        if (portrait := portraits.get(node.group)) and folded(text) not in portrait.dropped:
            portrait.aliases.setdefault(folded(text), (text, kind, 0))


def _best_name(cast: Cast, portrait: Portrait) -> str:
    """The card's, else the fullest; a role or a number only where there is no name."""
    options = []
    added = {folded(node.text) for node in portrait.group.nodes if node.kind == "alias"}
    for node in portrait.group.nodes:
        texts = {ref.text for ref in node.refs if ref.kind == "name"} if node.refs else {node.text}
        for text in texts:
            if alias := portrait.aliases.get(folded(text)):
                name = node.name or (name_of(node.refs[0].key) if node.refs else None)
                words = sum(len(word) > 1 for word in name.words) if name else 0
                on_card = bool(node.anchor) and node is cast.holders.get((node.anchor and node.anchor.contact_id) or 0)
                rank: tuple[int, ...] = (
                    on_card,
                    min(words, 2),
                    node.kind in ("owner", "account"),
                    folded(text) not in added,
                )
                rank += (bool(name and is_given_name(name.words[0])), alias[2], len(text))
                options.append((rank, alias[0]))
    numbers = sorted(node.text for node in portrait.group.nodes if node.kind in _LABELS)
    return max(options)[1] if options else next(iter(numbers), "")


def _described(cast: Cast, portrait: Portrait, portraits: dict[Group, Portrait]) -> str:
    """ "my landlord", or "Léa's sister" for someone known only by a role in another's life."""
    if portrait.aliases:
        return max(portrait.aliases.values(), key=lambda alias: (alias[2], alias[0]))[0]
    ref = min(portrait.refs, key=lambda ref: ref.order)
    if ref.kind != "role":
        return ref.text or "someone"
    holder = portraits.get(ref.held_by.group) if ref.held_by else None
    role = "former " * bool(ref.marks & FORMER) + ref.key.replace("_", " ")
    if holder and holder.group is cast.owner.group:
        return f"my {role}"
    return f"{(holder and (holder.name or _described(cast, holder, {}))) or 'someone'}'s {role}"
