"""The people side of forgetting: the survivors' decisions stay, and nothing of the forgotten does."""

from collections.abc import Collection

from iremember_cli.people.identity.cast import Cast
from iremember_cli.people.identity.groups import Node
from iremember_cli.people.identity.identify import identify
from iremember_cli.store import decisions, people, people_lists, people_writes
from iremember_cli.store.cipher import Connection
from iremember_cli.store.decisions import Anchor, Decision
from iremember_cli.text import words

_ANCHORS_A_NODE = 3


def erase(db: Connection, person_ids: Collection[str], memory_ids: Collection[int]) -> None:
    """Call it inside the transaction, before the memories, senders and cards are deleted and `derive` runs."""
    gone, deleted = set(person_ids) - {people.OWNER}, set(memory_ids)
    if made := decisions.all_decisions(db):
        _restate(db, made, gone, deleted)
    decisions.clear_undo_history(db)
    people_writes.drop_ids_of(db, gone)


def _restate(db: Connection, made: list[Decision], gone: set[str], deleted: set[int]) -> None:
    """Move each decision onto places that will remain, or drop it with the person or text it was about."""
    their_words = {
        word for id_ in gone for alias in people.aliases(db, id_) if alias.kind == "name" for word in words(alias.text)
    }
    cast = identify(db) if any(a.memory_id in deleted for d in made for side in d.sides for a in side) else None
    for decision in made:
        whose = [{people_lists.at_anchor(db, anchor)[0] for anchor in side} for side in decision.sides if side]
        sides = [_surviving(cast, side, deleted) for side in decision.sides if side]
        typed = set(words(decision.text or "")) & their_words
        if typed and (ids := whose[0] - {None}):
            typed -= _own_words(db, str(ids.pop()), decision)
        if typed or any(ids & gone for ids in whose) or not sides:
            decisions.delete(db, decision.id)
        elif all(sides):
            decisions.set_sides(db, decision.id, sides)
        elif not (cast and (moved := _through_others(cast, decision, sides, deleted))):
            decisions.delete(db, decision.id)
        else:
            decisions.set_sides(db, decision.id, moved)


def _own_words(db: Connection, person_id: str, decision: Decision) -> set[str]:
    """A survivor may share a first name with the forgotten, if more than this decision says so."""
    return {
        word for alias in people.aliases(db, person_id) if alias.text != decision.text for word in words(alias.text)
    }


def _surviving(cast: Cast | None, side: list[Anchor], deleted: set[int]) -> list[Anchor]:
    kept = [anchor for anchor in side if anchor.memory_id not in deleted]
    lost = (cast.node_at(anchor) for anchor in side if cast and anchor.memory_id in deleted)
    return kept + [anchor for node in dict.fromkeys(lost) if node for anchor in _places(node, deleted)]


def _through_others(
    cast: Cast, decision: Decision, sides: list[list[Anchor]], deleted: set[int]
) -> list[list[Anchor]] | None:
    """A side whose own words are all going is restated with the rest of that person: if A is B and B is C, then A
    stays C without B."""
    restated = []
    for before, after in zip(decision.sides, sides, strict=False):
        node = next(filter(None, map(cast.node_at, before)), None)
        rest = sorted(node.group.nodes, key=lambda other: other.key) if node and not after else []
        restated.append(
            after
            or [
                anchor
                for other in rest
                if other.decided or other.anchor or decision.kind != "same"
                for anchor in _places(other, deleted)
            ]
        )
    return restated if all(restated) else None


def _places(node: Node, deleted: set[int]) -> list[Anchor]:
    if node.anchor:
        return [node.anchor]
    refs = sorted((ref for ref in node.refs if ref.memory_id not in deleted), key=lambda ref: ref.order)
    return [Anchor(node.kind, None, None, ref.memory_id, ref.start, ref.stop) for ref in refs[:_ANCHORS_A_NODE]]
