"""Shares by name, and the misses behind each."""

from collections import Counter, defaultdict


class Tally:
    def __init__(self) -> None:
        self.hits: dict[str, list[float]] = defaultdict(list)
        self._misses: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def add(self, name: str, hit: float, detail: str = "", cause: str = "") -> None:
        self.hits[name].append(hit)
        if hit < 1:
            self._misses[name].append((cause, detail))

    def report(self, *, details: bool = False) -> None:
        for name, hits in sorted(self.hits.items()):
            misses = self._misses[name]
            print(f"{name:24} {sum(hits) / len(hits):6.3f}  {sum(hits):g} of {len(hits)}")
            for cause, count in Counter(cause for cause, _ in misses).most_common():
                if cause:
                    print(f"    {count:4} {cause}")
                for detail in sorted(detail for its, detail in misses if its == cause and detail and details):
                    print(f"         {detail}")
