"""Build a store of any size through the real ingest, encoding each of the decade's sentences only once.

python -m benchmarks.speed.store FOLDER 1000000
"""

import argparse
import gc
import pickle
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.speed.decade import OWNER, Decade
from benchmarks.speed.process import PASSPHRASE
from iremember_cli.ingest.pipeline import ingest
from iremember_cli.ingest.plan import find_owner, make_plan, records_of
from iremember_cli.reader.heads import Scores
from iremember_cli.reader.reader import Reader, reader_id
from iremember_cli.sources.records import ReadOptions
from iremember_cli.store.cipher import Key
from iremember_cli.store.database import Database

_DIFFERENT_SENTENCES = 10_000
_WITHHELD_SHARE = 0.03


class _RememberingReader(Reader):
    def __init__(self, known: dict[str, Scores]) -> None:
        super().__init__()
        self._known = known

    def begin_scoring(self, texts: list[str]) -> Callable[[], list[Scores]]:
        new = [text for text in texts if text not in self._known]
        self._known.update(zip(new, super().begin_scoring(new)(), strict=True))
        return lambda: [self._known[text] for text in texts]


def build(home: Path, memories: int, readings: Path | None) -> None:
    cache = readings / f"readings-{reader_id()}.pickle" if readings else None
    known = pickle.loads(cache.read_bytes()) if cache and cache.exists() else {}
    database = Database(home / "default.db", Key.derive(PASSPHRASE))
    database.create()
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as elsewhere:  # so that inventing the text is no part of the peak memory
            sentences = round(memories * (1 + _WITHHELD_SHARE))
            files = elsewhere.submit(Decade(_DIFFERENT_SENTENCES).write, Path(folder), sentences).result()
        start = time.process_time()
        plan = make_plan(database, records_of(files, ReadOptions()))
        counts = ingest(
            database, plan, find_owner(database, plan, [OWNER]), load_reader=lambda: _RememberingReader(known)
        )
        print(f"{counts.new:,} messages in {time.process_time() - start:.0f} s of CPU time, into {database.path}")
    if cache:
        cache.write_bytes(pickle.dumps(known))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help=f"a new folder; the store's passphrase is {PASSPHRASE!r}")
    parser.add_argument("memories", type=int)
    parser.add_argument("--readings", type=Path, help="a folder that keeps the readings for the next build")
    gc.set_threshold(1_000_000)  # as the command does
    build(**vars(parser.parse_args()))
