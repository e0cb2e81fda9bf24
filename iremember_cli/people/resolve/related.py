"""The memories of the days around one that are most like it, in meaning or in their rarer words.

"My sister lent me her drill" and, two days later in a chat, "keep the drill" are related, which points to who she is.
They are found when first wanted and kept in the store until text of those days changes.
"""

from collections import Counter
from functools import lru_cache
from math import log

from iremember_cli.lang.tokens import tokenize
from iremember_cli.people import thresholds
from iremember_cli.store import related
from iremember_cli.store.cipher import Connection
from iremember_cli.store.related import Related


def related_to(db: Connection, memory_id: int) -> list[Related]:
    found = related.stored(db, memory_id)
    if found is None:
        found = _find(db, memory_id)
        related.save(db, memory_id, found)
    return found


def _find(db: Connection, memory_id: int) -> list[Related]:
    import numpy as np

    from iremember_cli.store import vectors

    ours, others = related.around(db, memory_id, thresholds.RELATED_DAYS, thresholds.RELATED_POOL)
    by_id = vectors.by_ids(db, [memory_id, *(other.id for other in others)])
    others = [other for other in others if other.id in by_id]
    if memory_id not in by_id or len(others) < thresholds.FEWEST_TO_COMPARE:
        return []
    matrix = np.array([by_id[other.id] for other in others])
    centre = matrix.mean(axis=0)
    cosines = (matrix - centre) @ (by_id[memory_id] - centre) / (np.linalg.norm(matrix - centre, axis=1) + 1e-6)
    meanings = ((cosines - cosines.mean()) / (cosines.std() + 1e-6)).round(1).tolist()
    stems = [_stems(other.text) for other in others]
    spread, wanted = Counter(stem for its in stems for stem in its), _stems(ours)
    rarity = {stem: max(1 - log(spread[stem], 4), 0) for stem in wanted if stem in spread}
    found = [
        Related(other.id, other.thread_id, other.account_id, meaning, round(sum(rarity[it] for it in its & wanted), 1))
        for other, meaning, its in zip(others, meanings, stems, strict=True)
    ]
    return sorted(found, key=lambda it: -it.meaning - it.words)[: thresholds.RELATED_KEPT]


@lru_cache(maxsize=1 << 13)
def _stems(text: str) -> set[str]:
    words = (token.forms[-1] for token in tokenize(text))
    return {word[: thresholds.STEM] for word in words if len(word) >= thresholds.SHORTEST_WORD - (not word.isascii())}
