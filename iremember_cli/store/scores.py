"""What the scorer of who is who worked out last time, by a digest of its inputs."""

from collections.abc import Iterable

from iremember_cli.store.cipher import Connection


def everything(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT digest, result FROM scores").fetchall())


def replace(db: Connection, stale: Iterable[int], rows: Iterable[tuple[int, str]]) -> None:
    db.executemany("DELETE FROM scores WHERE digest = ?", ((digest,) for digest in stale))
    db.executemany("INSERT INTO scores VALUES (?, ?)", rows)
