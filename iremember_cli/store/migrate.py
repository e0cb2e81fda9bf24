"""Numbered migrations: folder N holds the SQL that takes a store from format N-1 to N, run in one transaction."""

from pathlib import Path

from iremember_cli.errors import NewerStoreError
from iremember_cli.store.cipher import Connection
from iremember_cli.text import searchable

_STEPS = sorted((Path(__file__).parent / "migrations").glob("[0-9]*"))
FORMAT = len(_STEPS)


def format_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection, to: int = FORMAT) -> None:
    version = format_of(db)
    if version > FORMAT:
        raise NewerStoreError(
            f"This store has format {version}, from a newer iRemember; this one reads up to {FORMAT}. Upgrade irem."
        )
    for number, folder in enumerate(_STEPS[version:to], version + 1):
        db.create_function("searchable", 1, searchable)
        script = "\n".join(file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.sql")))
        db.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;")
