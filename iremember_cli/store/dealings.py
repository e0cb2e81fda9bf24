"""The memories that show what a person is to the owner."""

from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.remarks import LIKELY, TAGS
from iremember_cli.store.timelines import Bounds

_LATEST = 120  # memories looked at in each place
_THEIR_ACCOUNTS = "SELECT account_id FROM account_people WHERE person_id = :person"
_BY_OWNER = "m.account_id IN (SELECT account_id FROM account_people WHERE person_id = 'me')"
_PLACES = {
    "chat": f"m.thread_id IN (SELECT id FROM threads WHERE kind = 'direct' AND partner_id IN ({_THEIR_ACCOUNTS}))",
    "about": f"m.id IN (SELECT memory_id FROM mentions WHERE person_id = :person) AND {_BY_OWNER}",
    "group": f"""m.message_id IN (SELECT id FROM messages WHERE account_id IN ({_THEIR_ACCOUNTS})
                                  AND thread_id IN (SELECT id FROM threads WHERE kind = 'group'))""",
}
_SPOKEN_OF = """(SELECT json_group_array(coalesce(relation, kind)) FROM phrases
                 WHERE memory_id = m.id AND kind IN ('role', 'address'))"""
# The reader of format 1, up to its third set of rules, made vectors of another kind.
_HAS_CURRENT_VECTOR = "CAST(m.reader AS INTEGER) > 3"


def latest(db: Connection, person_id: str, bounds: Bounds) -> list[Row]:
    """From their one-to-one chat, what the owner says about them, and what they write in groups: the `place`.

    `role` is the relation that the reader gives to the owner's words for them there, if any. `spoken_of` is a JSON
    list with the relation of every role in the text, and "address" for each form of address.
    """
    role = f"""
        SELECT p.relation FROM phrases p CROSS JOIN mentions n ON n.memory_id = p.memory_id
        WHERE p.memory_id = m.id AND p.kind = 'role' AND p.anothers < {LIKELY} AND {_BY_OWNER}
          AND n.person_id = :person AND n.start <= p.stop + 2 AND n.stop + 2 >= p.start
        ORDER BY p.relation_score DESC
    """
    query = " UNION ALL ".join(
        f"""SELECT '{place}' AS place, m.id, m.at, m.text, {TAGS} AS tags, ({role}) AS role,
                   {_SPOKEN_OF} AS spoken_of, {_HAS_CURRENT_VECTOR} AS has_vector FROM (
                SELECT m.id, m.at, m.text, m.account_id, m.reader FROM memories m
                WHERE {among} AND m.at BETWEEN :first AND :last AND NOT m.own_sensitive
                ORDER BY m.at DESC, m.text LIMIT {_LATEST}) m"""
        for place, among in _PLACES.items()
    )
    return db.execute(query, {"person": person_id, "first": bounds[0], "last": bounds[1]}).fetchall()
