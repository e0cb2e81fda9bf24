"""The people side of forgetting: the survivors' decisions stay, and nothing of the forgotten does."""

from collections.abc import Collection

from iremember_cli.people.resolve.cluster import identify
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.store import decisions, people, people_lists, people_writes
from iremember_cli.store.cipher import Connection
from iremember_cli.store.decisions import Anchor, Decision
from iremember_cli.text import words

_OF_TWO = ("same", "different", "unsure")


def erase(db: Connection, person_ids: Collection[str], memory_ids: Collection[int]) -> None:
    """Call it inside the transaction, before the memories, senders and cards are deleted and `derive` runs."""
    gone, deleted = set(person_ids) - {people.OWNER}, set(memory_ids)
    if made := decisions.all_decisions(db):
        _restate(db, made, gone, deleted)
    decisions.clear_undo_history(db)
    people_writes.drop_ids_of(db, gone)


def _restate(db: Connection, made: list[Decision], gone: set[str], deleted: set[int]) -> None:
    """Move each decision onto places that will remain, or drop it with the person or text it was about."""
    their_words = _name_words(db, gone)
    moves = any(anchor.memory_id in deleted for decision in made for side in decision.sides for anchor in side)
    seen = identify(db) if moves else None
    for decision in made:
        sides = decision.sides if decision.kind in _OF_TWO else decision.sides[:1]
        about = {id_ for side in sides for anchor in side if (id_ := people_lists.at_anchor(db, anchor)[0])}
        # A survivor may share a first name with the forgotten, if more than this decision says so.
        typed = set(words(decision.text or "")) if decision.kind != "relation" else set()
        names_them = (their_words & typed) - _name_words(db, about, but=decision.text)
        restated = [_surviving(seen, decision, side, deleted) if seen else side for side in sides]
        if names_them or about & gone or not all(restated):
            decisions.delete(db, decision.id)
        elif seen:
            decisions.set_sides(db, decision.id, restated)


def _name_words(db: Connection, person_ids: set[str], but: str | None = None) -> set[str]:
    aliases = (alias for person_id in person_ids for alias in people.aliases(db, person_id))
    return {word for alias in aliases if alias.kind == "name" and alias.text != but for word in words(alias.text)}


def _surviving(seen: Observations, decision: Decision, side: list[Anchor], deleted: set[int]) -> list[Anchor]:
    """Other uses of the same words, or else the rest of that person: if A is B and B is C, A stays C without B."""
    kept = [anchor for anchor in side if anchor.memory_id not in deleted]
    lost = list(dict.fromkeys(record for anchor in side if anchor not in kept and (record := seen.record_at(anchor))))
    kept += [anchor for record in lost for anchor in record.anchors(without=deleted)]
    if kept or not lost:
        return kept
    rest = sorted(lost[0].cluster.records, key=lambda record: record.key)
    sure = (record for record in rest if record.decided or record.anchor or decision.kind != "same")
    return [anchor for record in sure for anchor in record.anchors(without=deleted)]
