"""A store too large for memory is rewritten through a temporary file, which must hold no plaintext."""

from contextlib import suppress
from pathlib import Path

import pytest

from iremember_cli.forget.erase import forget
from iremember_cli.forget.scope import of_phrase
from iremember_cli.store import erasure


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="the file has no name, and only Linux shows it")
def test_the_temporary_copy_is_encrypted(life, monkeypatch):
    monkeypatch.setattr(erasure, "_PAGES_IN_MEMORY", 0)
    copies = set()

    def look():
        for descriptor in Path("/proc/self/fd").iterdir():
            with suppress(FileNotFoundError):
                if "etilqs_" in str(descriptor.readlink()):
                    copies.add(descriptor.read_bytes())

    with life.database().writing() as db:
        db.execute("PRAGMA cache_size = 1")  # so that the pages do reach the file
        db.set_trace_callback(lambda statement: statement == "VACUUM" and db.set_progress_handler(look, 20))
        forget(db, of_phrase(db, "kumquat"))
    assert max(map(len, copies)) > 100_000
    assert not any(word in copy for copy in copies for word in (b"choir", b"CREATE"))
    assert b"choir" in life.decrypted_pages() and b"kumquat" not in life.decrypted_pages()
