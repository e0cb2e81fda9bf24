"""An invented decade of chats and journal, made of the training sentences with other names in them."""

import json
import math
import random
import re
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path

OWNER = "Robin Ashdown"
PEOPLE = 1_000
LAST_DAY = datetime(2025, 12, 31)

_SENTENCES = Path(__file__).parents[2] / "models" / "training" / "sentences"
_NAME = re.compile(r"\[([^\]]+)\]")
_SYLLABLES = ("bar", "cor", "del", "fen", "gal", "hol", "kin", "lam", "mor", "nes", "pel", "ros", "tan", "ver", "wick")
_GROUPS = 40
_JOURNAL_SHARE = 0.15
_MINUTES = 10 * 365 * 24 * 60


class Decade:
    def __init__(self, different_sentences: int | None = None) -> None:
        """After `different_sentences`, earlier ones come again."""
        self.random = random.Random(1)
        shares = {"j": _JOURNAL_SHARE, "c": 1 - _JOURNAL_SHARE}
        self.limits = {style: share * (different_sentences or math.inf) for style, share in shares.items()}
        self.used: dict[str, list[str]] = {style: [] for style in shares}
        rows = [
            line.split("|", 4)
            for file in sorted(_SENTENCES.glob("tone_*.txt"))
            for line in file.read_text("utf-8").splitlines()
        ]
        self.texts = {style: [row[4] for row in rows if row[1] == style] for style in "jc"}
        written = {name for row in rows for name in _NAME.findall(row[4])}
        given = sorted(name for name in written if name.isalpha() and name.istitle() and len(name) > 3)
        self.people = list(dict.fromkeys(self._name(given) for _ in range(2 * PEOPLE)))[:PEOPLE]
        # A few people fill most of a life: the closest has about 6% of it.
        self.closeness = list(accumulate(1 / (rank + 2) for rank in range(1, PEOPLE + 1)))
        self.groups = [self.random.sample(self.people[:300], 6) for _ in range(_GROUPS)]

    def write(self, folder: Path, sentences: int) -> list[Path]:
        """Files that hold this many chat messages and journal sentences together."""
        chats: list[dict[str, str]] = []
        while len(chats) < sentences * (1 - _JOURNAL_SHARE):
            chats += self._exchange()
        entries = sorted((self._moment(), self._entry()) for _ in range((sentences - len(chats)) // 4))
        folder.mkdir(parents=True, exist_ok=True)
        files = {
            "chats.json": json.dumps(sorted(chats, key=lambda row: row["timestamp"]), ensure_ascii=False),
            "journal.md": "".join(f"## {at:%Y-%m-%d %H:%M}\n\n{text}\n\n" for at, text in entries),
            "contacts.vcf": "".join(
                f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nTEL:+447700{number:06}\nEND:VCARD\n"
                for number, name in enumerate(self.people)
            ),
        }
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        return [folder / name for name in files]

    def _name(self, given: list[str]) -> str:
        return f"{self.random.choice(given)} {''.join(self.random.sample(_SYLLABLES, 3)).title()}"

    def _someone(self) -> str:
        return self.random.choices(self.people, cum_weights=self.closeness)[0]

    def _moment(self) -> datetime:
        return LAST_DAY - timedelta(minutes=self.random.randrange(_MINUTES))

    def _sentence(self, style: str) -> str:
        def mention(_: re.Match[str]) -> str:
            name = self._someone()
            return name if self.random.random() < 0.3 else name.split()[0]

        used = self.used[style]
        if len(used) >= self.limits[style]:
            return self.random.choice(used)
        used.append(_NAME.sub(mention, self.random.choice(self.texts[style])))
        return used[-1]

    def _entry(self) -> str:
        return " ".join(self._sentence("j") for _ in range(4))

    def _exchange(self) -> list[dict[str, str]]:
        if self.random.random() < 0.2:
            number = self.random.randrange(_GROUPS)
            title, party = f"Group {number}", [OWNER, *self.groups[number]]
        else:
            title = self._someone()
            party = [OWNER, title]
        start = self._moment()
        return [
            {
                "timestamp": f"{start + timedelta(minutes=minute):%Y-%m-%dT%H:%M}",
                "chat": title,
                "sender": self.random.choice(party),
                "text": self._sentence("c"),
            }
            for minute in range(self.random.randint(2, 12))
        ]
