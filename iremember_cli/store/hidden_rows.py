"""Hide rows from one connection.

SQLite looks for a table among the temporary ones first, so a temporary view with a table's name filters every query
made on that connection, whoever wrote it. The views follow the schema's foreign keys, so a new table is covered too.
The search indexes cannot be shadowed: they still yield the ids of hidden memories, which then lead to no row.
"""

from collections.abc import Callable, Collection, Mapping

from iremember_cli.store.cipher import Connection
from iremember_cli.text import fold

_LABELS = {"threads": "title", "sources": "name", "messages": "place"}
_HIDDEN_LABEL = "(hidden)"
_IN_HIDDEN_MEMORIES = "SELECT person_id FROM main.mentions WHERE memory_id IN hidden_memories"
_ONLY_IN_HIDDEN_MEMORIES = f"""
    {_IN_HIDDEN_MEMORIES}
    EXCEPT SELECT person_id FROM main.account_people
    EXCEPT SELECT id FROM main.people p WHERE id = 'me' OR EXISTS (
        SELECT 1 FROM main.mentions WHERE person_id = p.id AND +memory_id NOT IN hidden_memories)
"""
# "My therapist" tells something even when the person is also a friend who writes.
_ROLE_IS_IN_SIGHT = f"""
    (kind != 'role' OR person_id NOT IN ({_IN_HIDDEN_MEMORIES}) OR EXISTS (
        SELECT 1 FROM mentions n CROSS JOIN memories m ON m.id = n.memory_id
        WHERE n.person_id = aliases.person_id AND fold(substr(m.text, start + 1, stop - start)) = aliases.folded))
"""


def own_sensitive(db: Connection) -> set[int]:
    return {id_ for (id_,) in db.execute("SELECT id FROM memories WHERE own_sensitive")}


def hide(db: Connection, ids: Mapping[str, Collection[int | str]], telling: Callable[[str], bool]) -> None:
    """Hide these ids of each table, which include `memories` and `people`, and every row that refers to one.

    People known only through hidden memories go too, and the chat titles and file names that are `telling`.
    """
    db.create_function("fold", 1, fold, deterministic=True)
    db.create_function("telling", 1, telling, deterministic=True)
    db.execute("PRAGMA query_only = OFF")
    for table, hidden in ids.items():
        db.execute(f"CREATE TEMP TABLE hidden_{table} (id ANY PRIMARY KEY) STRICT, WITHOUT ROWID")
        db.executemany(f"INSERT INTO hidden_{table} VALUES (?)", ((id_,) for id_ in hidden))
    db.execute(f"INSERT OR IGNORE INTO hidden_people {_ONLY_IN_HIDDEN_MEMORIES}")
    for (table,) in db.execute(
        "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
    ).fetchall():
        _shadow(db, table, ids.keys())
    db.execute("PRAGMA query_only = ON")


def _shadow(db: Connection, table: str, screened: Collection[str]) -> None:
    keys = db.execute("""SELECT "from", "table" FROM pragma_foreign_key_list(?, 'main')""", (table,)).fetchall()
    conditions = [
        f'("{column}" IS NULL OR +"{column}" NOT IN hidden_{target})'
        for column, target in [("id", table), *keys]
        if target in screened
    ]
    if table == "aliases":
        conditions.append(_ROLE_IS_IN_SIGHT)
    if not conditions and table not in _LABELS:
        return
    columns = (
        f"iif(telling({name}), '{_HIDDEN_LABEL}', {name}) AS {name}" if name == _LABELS.get(table) else f'"{name}"'
        for (name,) in db.execute("SELECT name FROM pragma_table_xinfo(?, 'main')", (table,))
    )
    visible = " AND ".join(conditions) or "1"
    db.execute(f"CREATE TEMP VIEW {table} AS SELECT {', '.join(columns)} FROM main.{table} WHERE {visible}")
