"""What the store holds of a person, a source, a period or a phrase."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from iremember_cli.store.cipher import Connection
from iremember_cli.text import searchable

_IDS = "(SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class HeldMessage:
    id: int
    account_id: int
    account_key: str
    at: str | None
    texts: dict[int, str]  # by memory id, in order


@dataclass(frozen=True, slots=True)
class ScoredText:
    text: str
    scores: dict[int, float] = field(default_factory=dict)  # by the offset of each word that may be a name
    mentions: list[tuple[str, str, range]] = field(default_factory=list)  # person id, how, where


def accounts_of(db: Connection, person_id: str) -> set[int]:
    return _column(db, "SELECT account_id FROM account_people WHERE person_id = ?", person_id)


def contacts_of(db: Connection, person_id: str) -> set[int]:
    return _column(db, "SELECT contact_id FROM contact_people WHERE person_id = ?", person_id)


def messages_by(db: Connection, account_ids: Collection[int]) -> set[int]:
    return _column(db, f"SELECT id FROM messages WHERE account_id IN {_IDS}", _json(account_ids))


def messages_in_direct_chats(db: Connection, account_ids: Collection[int]) -> set[int]:
    query = f"SELECT id FROM messages WHERE thread_id IN (SELECT id FROM threads WHERE partner_id IN {_IDS})"
    return _column(db, query, _json(account_ids))


def messages_before(db: Connection, day: str) -> set[int]:
    return _column(db, "SELECT id FROM messages WHERE at < ?", day)


def of_sources(db: Connection, names: Collection[str]) -> tuple[set[int], set[int]]:
    """Message ids and contact ids."""
    where = f"WHERE source_id IN (SELECT id FROM sources WHERE name IN {_IDS})"
    return _column(db, f"SELECT id FROM messages {where}", _json(names)), _column(
        db, f"SELECT id FROM contacts {where}", _json(names)
    )


def memories_of(db: Connection, message_ids: Collection[int]) -> set[int]:
    return _column(db, f"SELECT id FROM memories WHERE message_id IN {_IDS}", _json(message_ids))


def messages_of(db: Connection, memory_ids: Collection[int]) -> set[int]:
    return _column(db, f"SELECT message_id FROM memories WHERE id IN {_IDS}", _json(memory_ids))


def memories_about(db: Connection, person_id: str) -> set[int]:
    return _column(db, "SELECT memory_id FROM mentions WHERE person_id = ?", person_id)


def memories_containing(db: Connection, folded: Collection[str]) -> dict[int, str]:
    """The text of the memories whose folded text holds any of these, even inside a word."""
    if not folded:
        return {}
    any_of = " OR ".join(["instr(w.text, ?)"] * len(folded))
    rows = db.execute(
        f"SELECT m.id, m.text FROM memory_words w CROSS JOIN memories m ON m.id = w.rowid WHERE {any_of}",
        [*map(searchable, folded)],
    )
    return dict(map(tuple, rows))


def memories_with_digits(db: Connection) -> set[int]:
    """Those that could hold a phone number, in Western or Arabic digits."""
    return _column(db, "SELECT id FROM memories WHERE text GLOB ?", "*[0-9٠-٩۰-۹][0-9٠-٩۰-۹]*")


def all_texts(db: Connection) -> Iterator[tuple[int, str]]:
    return map(tuple, db.execute("SELECT id, text FROM memories"))


def scored_texts(db: Connection, memory_ids: Collection[int]) -> dict[int, ScoredText]:
    ids = (_json(memory_ids),)
    found = {
        id_: ScoredText(text) for id_, text in db.execute(f"SELECT id, text FROM memories WHERE id IN {_IDS}", ids)
    }
    for id_, start, score in db.execute(f"SELECT memory_id, start, score FROM spans WHERE memory_id IN {_IDS}", ids):
        found[id_].scores[start] = score
    query = f"SELECT memory_id, person_id, how, start, stop FROM mentions WHERE memory_id IN {_IDS}"
    for id_, person_id, how, start, stop in db.execute(query, ids):
        found[id_].mentions.append((person_id, how, range(start, stop)))
    return found


def following(db: Connection, memory_id: int, limit: int = 12) -> list[int]:
    """The next memories of the same journal entry or, in a chat, of the next two hours."""
    rows = db.execute(
        """
        SELECT id FROM (
            SELECT n.id, n.at, n.message_id, n.position FROM memories m JOIN memories n USING (message_id)
            WHERE m.id = ?1 AND n.position > m.position
            UNION ALL
            SELECT n.id, n.at, n.message_id, n.position FROM memories m JOIN threads t ON t.id = m.thread_id
            JOIN memories n ON n.thread_id = m.thread_id
                AND n.at BETWEEN m.at AND strftime('%Y-%m-%dT%H:%M:%S', m.at, '+2 hours')
            WHERE m.id = ?1 AND t.kind != 'journal' AND (n.at, n.message_id) > (m.at, m.message_id)
        ) ORDER BY at, message_id, position LIMIT ?2
        """,
        (memory_id, limit),
    )
    return [id_ for (id_,) in rows]


def journal_files(db: Connection) -> list[tuple[str, bool]]:
    """The name of each source of journal text, and whether any of that is dated."""
    rows = db.execute(
        "SELECT s.name, count(g.at) FROM threads t JOIN messages g ON g.thread_id = t.id "
        "JOIN sources s ON s.id = g.source_id WHERE t.kind = 'journal' GROUP BY s.id"
    )
    return [(name, bool(dated)) for name, dated in rows]


def people_of_accounts(db: Connection, account_ids: Collection[int]) -> set[str]:
    query = f"SELECT person_id FROM account_people WHERE account_id IN {_IDS} AND person_id != 'me'"
    return {id_ for (id_,) in db.execute(query, (_json(account_ids),))}


def others_involved(db: Connection, memory_ids: Collection[int]) -> list[tuple[str, str, int]]:
    """Id, name and number of these memories for each person who wrote or is mentioned in some, most first."""
    rows = db.execute(
        f"""
        SELECT p.id, p.name, count(*) FROM (
            SELECT memory_id, person_id FROM mentions WHERE memory_id IN {_IDS}
            UNION SELECT id, person_id FROM memories JOIN account_people USING (account_id) WHERE id IN {_IDS}
        ) JOIN people p ON p.id = person_id WHERE p.id != 'me' GROUP BY p.id ORDER BY 3 DESC, 1
        """,
        (_json(memory_ids),) * 2,
    )
    return [(id_, name, number) for id_, name, number in rows]


def all_aliases(db: Connection) -> list[tuple[str, str, str]]:
    """Person id, text and kind; a person's name counts as one."""
    rows = db.execute("SELECT person_id, text, kind FROM aliases UNION SELECT id, name, 'name' FROM people")
    return [(person_id, text, kind) for person_id, text, kind in rows]


def cards(db: Connection) -> dict[int, tuple[list[str], list[str], list[str]]]:
    """Names, phones and e-mail addresses by contact id."""
    rows = db.execute("SELECT id, name, nicknames, phones, emails FROM contacts")
    return {
        id_: ([name, *json.loads(nicks)], json.loads(phones), json.loads(emails))
        for id_, name, nicks, phones, emails in rows
    }


def held_messages(db: Connection, message_ids: Collection[int]) -> list[HeldMessage]:
    held: dict[int, HeldMessage] = {}
    for id_, account_id, key, at, memory_id, text in db.execute(
        "SELECT g.id, a.id, a.key, g.at, m.id, m.text FROM messages g JOIN accounts a ON a.id = g.account_id "
        f"LEFT JOIN memories m ON m.message_id = g.id WHERE g.id IN {_IDS} ORDER BY g.id, m.position",
        (_json(message_ids),),
    ):
        message = held.setdefault(id_, HeldMessage(id_, account_id, key, at, {}))
        if memory_id:
            message.texts[memory_id] = text
    return list(held.values())


def _json(values: Collection[object]) -> str:
    return json.dumps(list(values))


def _column(db: Connection, query: str, parameter: str) -> set[int]:
    return {value for (value,) in db.execute(query, (parameter,))}
