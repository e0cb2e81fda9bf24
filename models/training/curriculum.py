"""What each epoch reads: lone sentences first, and then the lives and the hard sentences too."""

from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

from models.training import corpus
from models.training.augment import decorated, fragments, in_pairs, rambling
from models.training.corpus import PROSE_SETS, PUBLIC_SETS, Row, split_of
from models.training.life_format import LIVES, Life, all_lives, read_life


class Epoch(NamedTuple):
    sentence_share: float
    reads_lives: bool
    progress: tuple[float, float]  # where it starts and ends on the learning rate's schedule
    drills_names: bool = False


# Names are rare in the lives, so a last, gentle epoch goes over them again.
EPOCHS = (
    *(Epoch(1.0, False, (number / 7, (number + 1) / 7)) for number in range(2)),
    *(Epoch(0.45, True, (number / 7, (number + 1) / 7)) for number in range(2, 7)),
    Epoch(0.1, True, (0.85, 1), drills_names=True),
)
DRILLS = LIVES.with_name("drills")
_DRILL_REPEATS = 2
_THING_REPEATS = 2  # further copies, each with other names, so that only the context can tell a pet from a person
_RAMBLING_SHARE, _FRAGMENT_SHARE, _DECORATED_SHARE = 0.045, 0.06, 0.025
_LONGEST_PUBLIC_ROW = 160  # characters


class Curriculum:
    def __init__(self, data: Path) -> None:
        sentences, years = corpus.lone_sentences(), corpus.years()
        self.tuning_sentences = [row for row in sentences if split_of(row) == "tune"]
        hard = corpus.lone_sentences(corpus.SENTENCES / "hard")
        self.hard_sentences = [row for row in hard if split_of(row) == "train"]
        self.tuning_sentences += [row for row in hard if split_of(row) == "tune"]
        self.tuning_years = [rows for name, rows in years.items() if crc32(name.encode()) % 4 == 0]
        self.sentences = [row for row in sentences if split_of(row) == "train"]
        self.sentences += [row for rows in years.values() if rows not in self.tuning_years for row in rows]
        public = corpus.public_rows(data)
        self.tuning_public = [row for row in public if split_of(row) == "tune"]
        public = [row for row in public if row.source in PROSE_SETS or len(row.text) <= _LONGEST_PUBLIC_ROW]
        self.public = [row for row in public if split_of(row) == "train"]
        self.spare_names = corpus.spare_names(data, self.sentences)

    @cached_property
    def lives(self) -> list[Life]:
        return all_lives()

    @cached_property
    def life_rows(self) -> list[Row]:
        drills = [read_life(file) for file in sorted(DRILLS.glob("*.txt"))]
        lives = [life for life in self.lives if not life.is_held_out] + drills * _DRILL_REPEATS
        return [corpus.life_row(life, line) for life in lives for line in life.lines] + self.hard_sentences

    def draw(self, epoch: int, random: Random) -> list[Row]:
        share, reads_lives, _, drills_names = EPOCHS[epoch]
        # The gate's mistakes cost most, so its lines are drawn twice as readily.
        rows = [r for r in self.sentences if random.random() < share * (1 + (r.labels["sensitive"] or r.is_decoy))]
        rows += [row for row in rows if any(span.kind == "thing" for span in row.spans)] * _THING_REPEATS
        rows += self.life_rows if reads_lives else []
        if drills_names:
            named = [row for row in self.sentences if row.spans and row.language.startswith("ar")]
            rows += named + list(in_pairs(random.sample(named, len(named) // 3), self.spare_names, random))
            public = [row for row in self.public if row.spans and row.source in ("ar_wojood", "fr_novels")]
            return self._with_more(rows, self._draw_public(random) + random.sample(public, len(public) // 2), random)
        return self._with_more(rows, self._draw_public(random), random)

    def everything(self, random: Random) -> list[Row]:
        """For the n-gram models, which are quick to fit."""
        return self._with_more(self.sentences + self.life_rows, self.public[::2], random)

    def _with_more(self, rows: list[Row], public: list[Row], random: Random) -> list[Row]:
        made = [
            *rambling(rows, int(_RAMBLING_SHARE * len(rows)), random),
            *decorated(rows, int(_DECORATED_SHARE * len(rows)), random),
            *fragments(rows + public, int(_FRAGMENT_SHARE * len(rows)), random),
        ]
        return rows + public + made

    def _draw_public(self, random: Random) -> list[Row]:
        """Half of the rows from a name set hold a name, as far as it has enough."""
        drawn = []
        for source, count in PUBLIC_SETS.items():
            named = [row for row in self.public if row.source == source and row.spans]
            named = random.sample(named, min(count // 2, len(named)))
            others = [row for row in self.public if row.source == source and not row.spans]
            drawn += named + random.sample(others, min(count - len(named), len(others)))
        return drawn
