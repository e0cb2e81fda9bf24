"""Person ids. Each is minted once and stays with the place it was minted at, so a merge redirects it and an undo
brings it back. Invariant: an id holds no word that has left the store."""

import re
from collections import Counter, defaultdict
from itertools import chain, count

from anyascii import anyascii

from iremember_cli.lang.given_names import names_spelt
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.spelling import plain
from iremember_cli.lang.tokens import is_arabic
from iremember_cli.lang.vocabulary import titles
from iremember_cli.people.mentions.reference import Reference
from iremember_cli.people.resolve.observations import Observations, ref_at
from iremember_cli.people.resolve.records import Cluster
from iremember_cli.people.resolve.summaries import Summary
from iremember_cli.store import person_ids
from iremember_cli.store.cipher import Connection
from iremember_cli.store.decisions import Anchor
from iremember_cli.store.people import OWNER
from iremember_cli.store.person_ids import MintedId

_PIECE = re.compile("[a-z]+")
_LONGEST_PIECE = 20
_NAMELESS = "person"


def give_ids(db: Connection, seen: Observations, summaries: dict[Cluster, Summary]) -> None:
    minted = person_ids.all_ids(db)
    owned = _owners(seen, summaries, _still_worded(minted, summaries))
    taken = {OWNER, *(row.id for rows in owned.values() for row in rows)}
    serials = count(max((row.serial for row in minted), default=0) + 1)
    rows = []
    for summary in sorted(summaries.values(), key=lambda p: (p.standing != "known", -len(p.refs), p.cluster.key)):
        theirs = sorted(
            owned.get(summary.cluster, []), key=lambda row: (row.home.scope in ("role", "mention"), row.serial)
        )
        if summary.standing == "owner":
            summary.id = OWNER
        elif len(theirs) > 1 or (theirs and "role" in (summary.anchors()[0].scope, theirs[0].home.scope)):
            # Each id stays where it is, to be found there after an undo. A name's lone id moves to its surest place.
            summary.id = theirs[0].id
        else:
            id_, serial = theirs[0][:2] if theirs else (_mint(summary, taken), next(serials))
            summary.id, theirs = id_, [MintedId(id_, serial, id_, _home(summary))]
        rows += [row._replace(person_id=summary.id) for row in theirs]
    person_ids.save(db, rows)


def _home(summary: Summary) -> Anchor:
    """A place that means them. The first use of their name may not: it can have been said to someone else."""
    anchors = summary.anchors()
    if not anchors[0].memory_id:
        return anchors[0]
    theirs = {(ref.memory_id, ref.start) for ref in summary.refs}
    if home := next((anchor for anchor in anchors if (anchor.memory_id, anchor.start) in theirs), None):
        return home
    first = min(summary.refs, key=lambda ref: ref.order)
    return Anchor(
        anchors[0].scope if first.kind == anchors[0].scope else "mention",
        None,
        None,
        first.memory_id,
        first.start,
        first.stop,
    )


def _owners(
    seen: Observations, summaries: dict[Cluster, Summary], minted: list[MintedId]
) -> dict[Cluster, list[MintedId]]:
    """An id whose place is gone follows most of the references that bore it."""
    homes = {row.home.memory_id for row in minted}
    at_home: dict[int | None, list[Reference]] = defaultdict(list)
    for ref in seen.refs.values():
        if ref.memory_id in homes:
            at_home[ref.memory_id].append(ref)
    owned: dict[Cluster, list[MintedId]] = defaultdict(list)
    homeless = {}
    for row in minted:
        home = row.home
        there = ref_at(home, at_home[home.memory_id])
        record = there.means if there else seen.record_at(home) if not home.memory_id else None
        if record and record.cluster in summaries:
            owned[record.cluster].append(row)
        else:
            homeless[row.id] = row
    for summary in summaries.values() if homeless else ():
        borne = Counter(ref.person_id for ref in summary.refs if ref.person_id in homeless)
        for id_, uses in borne.most_common(1):
            if id_ and uses * 2 > len(summary.refs):
                owned[summary.cluster].append(homeless.pop(id_)._replace(home=_home(summary)))
    return owned


def _still_worded(minted: list[MintedId], summaries: dict[Cluster, Summary]) -> list[MintedId]:
    texts = {text for p in summaries.values() for text in (p.name, *p.aliases, *(n.text for n in p.cluster.records))}
    present = {_NAMELESS, "my", "former", *(piece for text in (*texts, *KINDS) for piece in _pieces(text))}
    present |= {piece[0] for piece in present}
    return [row for row in minted if present.issuperset(_PIECE.findall(row.id))]


def _pieces(text: str) -> list[str]:
    latin = " ".join(map(_in_latin, text.split())).lower().replace("'s ", " ")
    return [piece[:_LONGEST_PIECE] for piece in _PIECE.findall(latin)]


def _in_latin(word: str) -> str:
    """A well-known name in its usual spelling, since Arabic letter by letter has no vowels."""
    if not is_arabic(word):
        return anyascii(word)
    usual = (next(filter(str.isascii, name.spellings), "") for name in names_spelt(plain(word)))
    return min(filter(None, usual), default=anyascii(word))


def _mint(summary: Summary, taken: set[str]) -> str:
    """karim_m for Karim Mansouri; the whole surname, then a number, if that is taken."""
    cluster = summary.cluster
    by_role = is_arabic(summary.name) and cluster.roles and not cluster.names
    pieces = _pieces(min(cluster.roles) if by_role else summary.name) or [_NAMELESS]
    given_and_family = len(pieces) == 2 and cluster.names and pieces[0] not in titles()
    whole = "_".join(pieces[:4])
    short = f"{pieces[0]}_{pieces[1][0]}" if given_and_family and len(pieces[0]) > 1 else whole
    options = chain((short, whole), (f"{whole}_{number}" for number in count(2)))
    id_ = next(option for option in options if option not in taken)
    taken.add(id_)
    return id_
