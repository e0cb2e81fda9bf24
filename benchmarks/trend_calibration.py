"""How often trend verdicts are right on simulated years, read with the reader's error rate.

    python benchmarks/trend_calibration.py [RUNS]

Prints the table of docs/asking.md. Every year is asked "since 1 March?" on 30 November, through the code that
`irem ask` uses.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta

from iremember_cli.answer.question.period import When
from iremember_cli.answer.trend.days_judged import judge_when
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.tone import FAINTEST, Toned

FIRST, TODAY = date(2026, 3, 1), date(2026, 11, 30)
DAYS, LEAD_IN = (TODAY - FIRST).days, 60
RIGHT_SIGN = 0.77  # of a line that has one
NEUTRAL_SHARE, NEUTRAL_NOISE = 0.3, 0.35  # lines that bear on nothing, and the spread of the tone read in them
SIZES = (8, 15, 25, 40, 400)  # lines with a real tone inside the period

Arc = Callable[[float], float]  # from the time (0 at the period's start, 1 at its end) to the share of warm lines
ARCS: dict[str, tuple[Arc, str]] = {
    "Gradual change": (lambda t: 0.1 + 0.8 * max(t, 0), "improving"),
    "Sudden change midway": (lambda t: 0.9 if t < 0.5 else 0.1, "worsening"),
    "Low point early in the period": (lambda t: 0.9 if t < 0 else 0.9 - 4 * t if t < 0.2 else t - 0.1, "improving"),
    "Change just as the period starts": (lambda t: 0.1 if t < 0.02 else 0.9, "improving"),
    "Steady and warm": (lambda t: 0.9, "steady"),
    "Steady and mixed": (lambda t: 0.5, "steady"),
}


def simulate(arc: Arc, size: int, rng: random.Random) -> list[Toned]:
    """Lines come in exchanges of one to four, which mostly share a mood."""
    lines: list[tuple[int, float]] = []
    wanted = size * (DAYS + LEAD_IN) / DAYS
    while wanted > 0:
        day = rng.randint(-LEAD_IN, DAYS)
        mood = rng.random()
        for _ in range(rng.choice((1, 1, 1, 2, 2, 4))):
            if rng.random() < NEUTRAL_SHARE:
                lines.append((day, rng.gauss(0, NEUTRAL_NOISE)))
                continue
            warm = (mood if rng.random() < 0.7 else rng.random()) < arc(day / DAYS)
            right = rng.random() < RIGHT_SIGN
            # The reader is less sure of the lines it gets wrong.
            strength = rng.betavariate(2.2, 1.2) if right else rng.betavariate(1.2, 1.8)
            lines.append((day, strength if warm == right else -strength))
            wanted -= 1
    toned = [(day, max(-1, min(tone, 1))) for day, tone in sorted(lines) if abs(tone) >= FAINTEST]
    return [Toned(id_, FIRST + timedelta(day), tone) for id_, (day, tone) in enumerate(toned)]


def outcomes(arc: Arc, truth: str, size: int, runs: int) -> Counter[str]:
    rng, counts = random.Random(size), Counter[str]()
    for _ in range(runs):
        span = judge_when(simulate(arc, size, rng), When(Period(FIRST, TODAY), frozenset(), ongoing=True), TODAY)
        verdict = span.finding.direction
        kind = "right" if verdict == truth else "undecided" if not verdict else "wrong"
        counts.update([kind, *(["opposite"] if {verdict, truth} == {"improving", "worsening"} else [])])
        if verdict:
            band = f"{min(int(span.finding.confidence * 5) * 20, 80)}"
            counts.update([f"stated {band}", *([f"right {band}"] if kind == "right" else [])])
    return counts


def main(runs: int = 500) -> None:
    print("| Right / not enough evidence, % | " + " | ".join(f"{size} lines" for size in SIZES) + " |")
    print("| --- |" + " --: |" * len(SIZES))
    total = Counter[str]()
    opposite = dict.fromkeys(SIZES, 0)
    for name, (arc, truth) in ARCS.items():
        cells = []
        for size in SIZES:
            counts = outcomes(arc, truth, size, runs)
            cells.append(f"{100 * counts['right'] / runs:.0f} / {100 * counts['undecided'] / runs:.0f}")
            opposite[size] += counts["opposite"]
            total += counts
        print(f"| {name} | " + " | ".join(cells) + " |")
    moving = runs * sum(truth != "steady" for _, truth in ARCS.values())
    print(
        "| Opposite verdict, all changes | " + " | ".join(f"{100 * n / moving:.1f}" for n in opposite.values()) + " |"
    )
    for band in (40, 60, 80):
        print(f"Stated confidence {band}-{band + 20}%: right in {total[f'right {band}'] / total[f'stated {band}']:.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
