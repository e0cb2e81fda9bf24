"""What the encoder's vectors say of a person as a whole: what their text is about, and what relation it reads like."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from iremember_cli.lang.role_kinds import RELATIONS
from iremember_cli.people import thresholds
from iremember_cli.people.resolve.records import Cluster, Record
from iremember_cli.store import parties
from iremember_cli.store.cipher import Connection

if TYPE_CHECKING:
    from iremember_cli.models.transformer import Floats


class Content:
    """A person's text is the latest of their chat with the owner, or of what they write, and what is said of them."""

    def __init__(self, db: Connection, readings: Sequence[Sequence[float]], everyone: Sequence[Record]) -> None:
        """`readings` has a row of weights for each of RELATIONS. Everything is relative to the mean of `everyone`."""
        import numpy as np

        self._db = db
        self._readings = np.array(readings, np.float32)
        self._sums: dict[Record, tuple[Floats, int]] = {}
        self._centre: Floats = np.zeros(self._readings.shape[1], np.float32)
        theirs = [self._sum(record) for it in everyone for record in _in_order(it.cluster)]
        self._centre += sum(total for total, _ in theirs) / max(sum(count for _, count in theirs), 1)

    def vector(self, cluster: Cluster) -> "Floats":
        def work_out(it: Cluster) -> "Floats":
            sums = [self._sum(record) for record in _in_order(it)]
            count = sum(count for _, count in sums)
            total: Floats = sum((its for its, _ in sums), -count * self._centre)
            total /= count + thresholds.FEW_MEMORIES
            return total

        return cluster.remember("vector", work_out)

    def likeness(self, a: Cluster, b: Cluster) -> float:
        """The cosine of their texts."""
        ours, theirs = self.vector(a), self.vector(b)
        return round(float(ours @ theirs / (((ours @ ours) * (theirs @ theirs)) ** 0.5 + 1e-9)), 2)

    def reads_like(self, cluster: Cluster, relation: str) -> float:
        """In standard deviations above other people."""
        return round(float(self._readings[RELATIONS.index(relation)] @ self.vector(cluster)), 1)

    def _sum(self, record: Record) -> tuple["Floats", int]:
        from iremember_cli.store import vectors

        if record not in self._sums:
            ids = {ref.memory_id for ref in record.refs[-thresholds.SAMPLED_USES :]}
            if record.anchor and record.anchor.account_id:
                ids.update(parties.latest_of(self._db, record.anchor.account_id, thresholds.SAMPLED_MESSAGES))
            found = vectors.by_ids(self._db, ids)
            self._sums[record] = sum(found.values(), self._centre * 0), len(found)
        return self._sums[record]


def _in_order(cluster: Cluster) -> list[Record]:
    return sorted(cluster.records, key=lambda record: record.key)
