"""Which file each source was read from. Only a hash of the path is kept, since folders are often named after people."""

import hashlib
import os
from pathlib import PurePosixPath

from iremember_cli.store.cipher import Connection


def sources_at(db: Connection, path: str) -> list[tuple[int, str, str]]:
    """Id, name and app of the sources read from this file, or from inside this zip."""
    rows = db.execute(
        "SELECT id, name, app FROM sources JOIN source_paths ON source_id = id WHERE hash = ?", (_hash(path),)
    )
    return [tuple(row) for row in rows]


def record_path(db: Connection, source_id: int, path: str) -> None:
    zips = [str(parent) for parent in PurePosixPath(path).parents if parent.suffix.lower() == ".zip"]
    db.executemany("INSERT OR IGNORE INTO source_paths VALUES (?, ?)", [(_hash(it), source_id) for it in (path, *zips)])


def sources_without_path(db: Connection) -> dict[tuple[str, str], int]:
    """Their ids by name and app."""
    rows = db.execute("SELECT name, app, id FROM sources WHERE id NOT IN (SELECT source_id FROM source_paths)")
    return {(name, app): id_ for name, app, id_ in rows}


def source_named(db: Connection, name: str, app: str) -> int | None:
    row = db.execute("SELECT id FROM sources WHERE (name, app) = (?, ?)", (name, app)).fetchone()
    return row[0] if row else None


def touch(db: Connection, source_id: int, now: str) -> None:
    db.execute("UPDATE sources SET ingested_at = ? WHERE id = ?", (now, source_id))


def _hash(path: str) -> bytes:
    return hashlib.blake2b(os.fsencode(os.path.realpath(path)), digest_size=12).digest()
