"""How each person is shown: their name, their aliases, and the places a decision about them would hang on."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.phones import normal_phone
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.tokens import folded
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import ADDRESS, FORMER, SELF, TAG, TIED, Reference
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.resolve.decided import records_of
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Record
from iremember_cli.store.decisions import Anchor

_LABELS = ("owner", "contact", "account", "alias")


@dataclass(eq=False)
class Summary:
    cluster: Cluster
    refs: list[Reference] = field(default_factory=list)  # all that mean them, chosen one by one or not
    name: str = ""
    muted: bool = False
    dropped: set[str] = field(default_factory=set)  # aliases that the user removed, folded
    aliases: dict[str, tuple[str, str, int]] = field(default_factory=dict)  # by folded text: text, kind, uses
    id: str = ""

    @property
    def standing(self) -> str:
        return "known" if self.cluster.standing == "contact" and self.refs else self.cluster.standing

    def anchors(self) -> list[Anchor]:
        """Their senders and cards, or else their fullest name. What rules attached to those is left to the rules."""
        records = sorted(self.cluster.records, key=lambda record: record.key)
        if "owner" in self.cluster.kinds:
            return [Anchor("owner")]
        chosen = [record for record in records if record.anchor][: thresholds.ANCHORED_RECORDS]
        chosen = chosen or [max((record for record in records if record.refs), key=_fullness)]
        return list(dict.fromkeys(anchor for record in chosen for anchor in record.anchors()))


def _fullness(record: Record) -> tuple[int, ...]:
    words = record.name.words if record.name else ()
    titled = bool(record.name and record.name.title)
    return (
        sum(len(word) > 1 for word in words),
        len(words),
        titled,
        record.kind == "name" and bool(record.key[-1]),
        len(record.refs),
    )


def summarise(seen: Observations) -> dict[Cluster, Summary]:
    summaries = {
        cluster: Summary(cluster)
        for cluster in seen.clusters()
        if "owner" in cluster.kinds or (not cluster.ignored and (cluster.is_on_record or cluster.refs))
    }
    _apply_decisions(seen, summaries)
    for ref in seen.refs.values():
        summary = summaries.get(ref.means.cluster) if ref.means else None
        if summary and not (summary.dropped and folded(ref.text) in summary.dropped):
            summary.refs.append(ref)
        else:
            ref.means = None
    summaries = {cluster: summary for cluster, summary in summaries.items() if cluster.is_on_record or summary.refs}
    sole = _sole_bearers(seen)
    for summary in summaries.values():
        _collect_aliases(seen, summary, sole)
        summary.name = summary.name or _best_name(seen, summary)
    for summary in summaries.values():
        summary.name = summary.name or _described(seen, summary, summaries)
    _add_addresses(seen, summaries)
    return summaries


def _apply_decisions(seen: Observations, summaries: dict[Cluster, Summary]) -> None:
    for decision in seen.decisions:
        records = records_of(seen, decision.sides[0]) if not decision.sides[1] else []
        if not records or not (summary := summaries.get(records[0].cluster)):
            continue
        text = decision.text or ""
        if decision.kind in ("mute", "unmute"):
            summary.muted = decision.kind == "mute"
        elif decision.kind == "unalias":
            summary.dropped.add(folded(text))
        elif decision.kind in ("rename", "alias"):
            summary.dropped.discard(folded(text))
            summary.aliases[folded(text)] = (text, "name", 0)
            summary.name = text if decision.kind == "rename" else summary.name


def _sole_bearers(seen: Observations) -> dict[str, Cluster | None]:
    """For the words of each role, the one person they ever mean."""
    meant: dict[str, set[Cluster]] = defaultdict(set)
    for ref in seen.refs.values():
        if ref.kind == "role" and ref.means and _speaks_for_itself(seen, ref):
            meant[folded(ref.text)].add(ref.means.cluster)
    return {text: clusters.pop() if len(clusters) == 1 else None for text, clusters in meant.items()}


def _speaks_for_itself(seen: Observations, role: Reference) -> bool:
    """A friend's "my sister" and anyone's "her husband" are no alias; "Liz's husband" and the owner's "my boss" are."""
    if role.marks & (TAG | SELF) or not role.possessed_by:
        return False
    if role.possessor > 0:
        return seen.refs[role.possessor].memory_id == role.memory_id and len(role.text) > role.stop - role.start
    return role.possessed_by.cluster is seen.owner.cluster and seen.speaker(role).cluster is seen.owner.cluster


def _collect_aliases(seen: Observations, summary: Summary, sole: dict[str, Cluster | None]) -> None:
    """Only what surely names them: not a shared first name that was theirs here and there."""
    cluster = summary.cluster
    written: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    stated = {folded(ref.text) for ref in summary.refs if ref.kind == "role" and ref.marks & (TIED | ADDRESS)}
    for (kind, text), uses in Counter((ref.kind, ref.text) for ref in summary.refs if _is_sure(ref, cluster)).items():
        if kind == "name" or (kind == "role" and sole.get(folded(text)) is cluster):
            written[folded(text), kind][text] += uses
    unique = {folded(ref.text) for ref in summary.refs if ref.kind == "role" and KINDS[ref.key].holders == "one"}
    for (key, kind), texts in written.items():
        if kind == "name" or key in stated | unique or not cluster.names:
            text = min(texts, key=lambda text: (text.islower() == (kind == "name"), -texts[text], text))
            summary.aliases[key] = (" ".join(text.split()), kind, texts.total())
    for record in sorted(cluster.records, key=lambda record: record.key):
        if record.kind in _LABELS and record.text != "me" and not normal_phone(record.text):
            uses = summary.aliases.get(folded(record.text), ("", "", 0))[2] + record.messages
            summary.aliases[folded(record.text)] = (record.text, "email" if "@" in record.text[1:] else "name", uses)
    for key in summary.dropped:
        summary.aliases.pop(key, None)


def _is_sure(ref: Reference, cluster: Cluster) -> bool:
    if ref.kind == "role":
        many = KINDS[ref.key].holders == "many"
        return bool(ref.form and ref.form.cluster is cluster) or (bool(ref.marks & TIED) and not many)
    return bool(ref.means and (ref.means is ref.form or ref.means.kind == "mention"))


def _add_addresses(seen: Observations, summaries: dict[Cluster, Summary]) -> None:
    emails = [(seen.senders[a.id], a.email) for a in seen.accounts if a.email]
    emails += [(seen.card_records[card.id], email) for card in seen.cards for email in card.emails]
    addresses = [(record, email, "email") for record, email in emails]
    addresses += [(record, phone, "phone") for record in seen.records.values() for phone in record.phones]
    for record, text, kind in addresses:
        if (summary := summaries.get(record.cluster)) and folded(text) not in summary.dropped:
            summary.aliases.setdefault(folded(text), (text, kind, 0))


def _best_name(seen: Observations, summary: Summary) -> str:
    """The card's, else the fullest; else nothing if a role will do, and else a number."""
    options = []
    added = {folded(record.text) for record in summary.cluster.records if record.kind == "alias"}
    for record in summary.cluster.records:
        texts = {ref.text for ref in record.refs if ref.kind == "name"} if record.refs else {record.text}
        for text in texts:
            if alias := summary.aliases.get(folded(text)):
                name = record.name or (name_of(record.refs[0].key) if record.refs else None)
                words = sum(len(word) > 1 for word in name.words) if name else 0
                on_card = bool(record.anchor) and record is seen.card_records.get(
                    (record.anchor and record.anchor.contact_id) or 0
                )
                rank: tuple[int, ...] = (
                    on_card,
                    min(words, 2),
                    record.kind in ("owner", "account"),
                    folded(text) not in added,
                )
                rank += (bool(name and is_given_name(name.words[0])), alias[2], len(text))
                options.append((rank, alias[0]))
    numbers = sorted(record.text for record in summary.cluster.records if record.kind in _LABELS)
    has_a_role = any(kind == "role" for _, kind, _ in summary.aliases.values())
    return max(options)[1] if options else "" if has_a_role else next(iter(numbers), "")


def _described(seen: Observations, summary: Summary, summaries: dict[Cluster, Summary]) -> str:
    """ "my landlord", or "Léa's sister" for someone known only by a role in another's life."""
    if texts := Counter(it.text for it in summary.refs if it.kind == "role" and _speaks_for_itself(seen, it)):
        usual = max(sorted(texts), key=texts.__getitem__)
        if texts[usual] > max((alias[2] for alias in summary.aliases.values()), default=texts[usual]):
            return usual  # no alias, since it once means someone else
    if summary.aliases:
        return max(summary.aliases.values(), key=lambda alias: (alias[2], alias[0]))[0]
    ref = min(summary.refs, key=lambda ref: ref.order)
    if ref.kind != "role":
        return ref.text or "someone"
    possessor = summaries.get(ref.possessed_by.cluster) if ref.possessed_by else None
    role = "former " * bool(ref.marks & FORMER) + ref.key.replace("_", " ")
    if possessor and possessor.cluster is seen.owner.cluster:
        return f"my {role}"
    return f"{(possessor and (possessor.name or _described(seen, possessor, {}))) or 'someone'}'s {role}"
