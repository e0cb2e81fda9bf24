"""What may be stored of a chat's title, a file's name, or a sender's or a card's name.

Invariant: each passes the gate, the masking of secrets and the blocks, as a sentence does. One that fails is cut down
to the names in it: "Dave AA sponsor" is stored as "Dave […] #4170".
"""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from iremember_cli.blocklist import Blocklist
from iremember_cli.forget.labels import (
    LEFT_OUT,
    UNNAMED,
    abridged,
    name_without_forgotten,
    own_name,
    title_without_forgotten,
)
from iremember_cli.ingest.label_gate import ReadLabel, is_telling, read_labels
from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.phones import normal_phone
from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.reader.reader import Reader
from iremember_cli.reader.secrets import MASK, mask_secrets
from iremember_cli.store.labels import Card
from iremember_cli.text import WORD, fold, word_parts, words

_LIKELY_NAME = 0.3
_ANYONE = "Sam"
_EXTENSION = re.compile(r"(\.[A-Za-z]{2,8})?( \(\d+\))?$")


class Labels:
    def __init__(self, blocklist: Blocklist, reader: Callable[[], Reader], passed: Iterable[str] = ()) -> None:
        """`passed` are labels that are stored already, for which the reader need not be loaded."""
        self._blocklist, self._reader = blocklist, reader
        self._kept: dict[str, list[str] | None] = dict.fromkeys(passed)  # None: all of it
        self._withheld: set[str] = set()

    def judge(self, labels: Iterable[str]) -> None:
        """Many at once is quicker. The other methods call it for a label that it has not seen."""
        new = [label for label in dict.fromkeys(labels) if label not in self._kept]
        self._kept |= dict.fromkeys(new)
        spaced = {label: _spaced(mask_secrets(label).partition(MASK)[0]) for label in new if _needs_judging(label)}
        # Christian and Islam are names, so a label that fails is judged again with a neutral name in their place.
        suspects = {label: read for label, read in self._read(spaced).items() if read.sensitive}
        names = {label: _names_in(spaced[label], read) for label, read in suspects.items()}
        again = self._read({label: _anonymous(spaced[label], its_names) for label, its_names in names.items()})
        for label, text in spaced.items():
            if label in again and again[label].sensitive:
                self._kept[label] = names[label]
            elif mask_secrets(label) != label:
                self._kept[label] = text.split()
            if self._kept[label] is not None:
                self._withheld.add(label)

    def name(self, label: str) -> str:
        """Of a sender or a card. In "Ada's nurse", Ada is not the name to keep."""
        self.judge([label])
        if (kept := self._kept[label]) is not None:
            own = words(_spaced(" ".join(own_name(label))))
            label = abridged(self._blocklist, label, [word for word in kept if fold(word) in own])
        return name_without_forgotten(self._blocklist, label) if self._blocklist else label

    def card(self, card: Card) -> Card:
        """People keep a PIN as the number of a card called "Bank code"."""
        name, nicknames, phones = card
        numbers = [it for it in phones if normal_phone(it) or MASK not in mask_secrets(f"{name} {it}")]
        return self.name(name), [nickname for nickname in nicknames if self.name(nickname) == nickname], numbers

    def title(self, label: str) -> str:
        return self._unless_forgotten(self._screened(label))

    def file(self, label: str) -> str:
        """Each folder on its own, and the name without its extension."""
        parts = []
        for part in PurePosixPath(label).parts:
            stem = _EXTENSION.sub("", part, count=1)
            # The words around it in "WhatsApp Chat with ..." would water a title down.
            title = next((it for it in sorted(self._withheld) if it in stem), stem)
            screened = self._screened(title)
            parts.append(part if screened == title else screened + part[len(stem) :])
        changed = parts != list(PurePosixPath(label).parts)
        return self._unless_forgotten("/".join(parts) if changed else label)

    def _screened(self, label: str) -> str:
        self.judge([label])
        kept = self._kept[label]
        return label if kept is None else abridged(self._blocklist, label, kept)

    def _unless_forgotten(self, label: str) -> str:
        if not self._blocklist or title_without_forgotten(self._blocklist, label, {}) == label:
            return label
        # The reader can tell when the name is part of somebody else's.
        return title_without_forgotten(self._blocklist, label, self._read({label: label})[label].name_scores)

    def _read(self, texts: dict[str, str]) -> dict[str, ReadLabel]:
        texts = {label: text for label, text in texts.items() if text}
        return dict(zip(texts, read_labels(self._reader(), list(texts.values())), strict=True)) if texts else {}


def _needs_judging(label: str) -> bool:
    return any(map(str.isalpha, label)) and LEFT_OUT not in label and not label.startswith(UNNAMED)


def _spaced(label: str) -> str:
    """ "helen_chemoRota-2" as "helen chemo Rota"."""
    parts = (label[start:stop] for start, stop in word_parts(label) if not label[start].isdecimal())
    return " ".join(parts).replace(" s ", "'s ")


def _names_in(text: str, read: ReadLabel) -> list[str]:
    """A word that tells something, such as Rehab or Islam, must both be a known name and read as one."""
    names = []
    for word in WORD.finditer(text):
        is_known = is_given_name(word[0]) or fold(word[0]) in anywhere("ordinary_words")
        reads_so = read.name_scores.get(word.start(), 0.0) >= _LIKELY_NAME
        if (is_known and reads_so) if is_telling(word[0]) else (is_known or reads_so):
            names.append(word[0])
    return names


def _anonymous(text: str, names: list[str]) -> str:
    """Empty when it is nothing but names."""
    if all(word in names for word in WORD.findall(text)):
        return ""
    return WORD.sub(lambda word: _ANYONE if word[0] in names else word[0], text)
