"""Bring claims and commitments up to date. Invariant: the result equals a rebuild, in whatever order text came."""

import json
from collections.abc import Iterable
from datetime import date
from functools import cache

from iremember_cli.profiles.due import due_day
from iremember_cli.profiles.settling import settle
from iremember_cli.profiles.statements.cues import cues_in
from iremember_cli.profiles.statements.facts import facts_in
from iremember_cli.profiles.statements.promises import LEAST_PROMISE, promise_in
from iremember_cli.profiles.statements.remark import Mention, Remark
from iremember_cli.profiles.statements.traits import possible_traits, traits_in
from iremember_cli.reader.quotations import blanked
from iremember_cli.store import claims, commitments, cues
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.people import OWNER


def find_cues(db: Connection, *, rebuild: bool = False) -> set[int]:
    """Search the memories that have not been yet, and return them. People are identified after this."""
    if rebuild:
        cues.clear(db)
    found = {id_: cues_in(text) for id_, text in cues.unsearched(db)}
    cues.add(db, ((id_, cue) for id_, its_cues in found.items() for cue in sorted(its_cues)))
    return set(found)


def refresh(db: Connection, memory_ids: Iterable[int]) -> None:
    """`memory_ids` are those that are new, reread, or whose people changed. What was deleted has gone by cascade."""
    changed = set(memory_ids)
    changed.update(cues.next_sentences(db, changed))
    stated, promised = [], []
    for row in cues.worth_reading(db, changed, LEAST_PROMISE):
        remark = _remark(row)
        before = cues.understood(db, row["id"]) if remark.is_journal and not remark.mentions else []
        remark.about = before[0] if len(before) == 1 else None
        if row["states"]:
            said = (*traits_in(remark), *facts_in(remark), *(possible_traits(remark, before) if before[1:] else ()))
            stated += [(row["id"], claim) for claim in sorted(said, key=lambda claim: not claim.firm)]
        if row["promise"] >= LEAST_PROMISE and (promise := _promise(remark, row)):
            promised.append((row["id"], promise))
    claims.replace(db, changed, stated)
    commitments.replace(db, changed, promised)
    settle(db, changed)


def _promise(remark: Remark, row: Row) -> commitments.Promise | None:
    @cache
    def due() -> str | None:
        day = due_day(remark, date.fromisoformat(row["at"][:10])) if row["at"] else None
        return day.isoformat() if day else None

    parties = promise_in(remark, row["promise"], due)
    return commitments.Promise(*parties, due()) if parties else None


def _remark(row: Row) -> Remark:
    listener = row["partner"] if row["speaker"] == OWNER else OWNER if row["kind"] == "direct" else None
    text = blanked(row["text"], json.loads(row["quotations"]))
    mentions = sorted(Mention(*mention) for mention in json.loads(row["mentions"]) if text[mention[0]] not in " …")
    listener = listener if listener != row["speaker"] else None
    return Remark(text, row["speaker"], listener, mentions, row["kind"] in ("journal", "notes"))
