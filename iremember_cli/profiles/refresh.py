"""Bring claims and commitments up to date. Invariant: the result equals a rebuild, in whatever order text came."""

import json
from collections.abc import Iterable
from datetime import date
from functools import cache, partial

from iremember_cli.profiles.settling import settle
from iremember_cli.profiles.statements.endings import endings_in
from iremember_cli.profiles.statements.facts import facts_in
from iremember_cli.profiles.statements.promises import LEAST_PROMISE, promise_in
from iremember_cli.profiles.statements.remark import Mention, Phrase, Remark
from iremember_cli.profiles.statements.traits import traits_in
from iremember_cli.reader.quotations import blanked
from iremember_cli.store import claims, commitments, remarks
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.people import OWNER


def refresh(db: Connection, memory_ids: Iterable[int]) -> None:
    """`memory_ids` are those that are new, reread, or whose people changed. What was deleted has gone by cascade."""
    changed = set(memory_ids)
    changed.update(remarks.same_entries(db, changed))
    named_in_entry = cache(partial(remarks.named_in_entry, db))
    stated, promised = [], []
    for row in remarks.worth_reading(db, changed, LEAST_PROMISE):
        remark = _remark(db, row)
        day = date.fromisoformat(row["at"][:10]) if row["at"] else None
        year = day.year if day else None
        around = named_in_entry(row["message_id"]) if remark.is_journal else []
        said = (*traits_in(remark, around), *facts_in(remark, year), *endings_in(remark, year))
        stated += [(row["id"], claim) for claim in sorted(said, key=lambda claim: not claim.firm)]
        if row["promise"] >= LEAST_PROMISE and (promise := promise_in(remark, day)):
            promised.append((row["id"], promise))
    claims.replace(db, changed, stated)
    commitments.replace(db, changed, promised)
    settle(db, changed)


def _remark(db: Connection, row: Row) -> Remark:
    """With somebody else's words blanked out."""
    listener = row["partner"] if row["speaker"] == OWNER else OWNER if row["kind"] == "direct" else None
    text = blanked(row["text"], json.loads(row["quotations"]))
    mentions = [Mention(*it) for it in json.loads(row["mentions"]) if text[it[0]] not in " …"]
    is_journal = row["kind"] in ("journal", "notes")
    leaves_understood = is_journal and all(it.person_id == OWNER or it[2:] == (None, "pronoun") for it in mentions)
    return Remark(
        text,
        row["speaker"],
        listener if listener != row["speaker"] else None,
        mentions,
        is_journal,
        [Phrase(*it) for it in json.loads(row["phrases"]) if text[it[0]] not in " …"],
        json.loads(row["tags"]),
        remarks.understood(db, row["id"]) if leaves_understood else (),
    )
