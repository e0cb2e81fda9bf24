"""What keeps forgotten things out of later ingests. Invariant: nothing here is kept but as a keyed hash."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import cached_property

from iremember_cli.errors import NotFoundError
from iremember_cli.lang.sentences import split_sentences
from iremember_cli.store import blocks, settings
from iremember_cli.store.blocks import Block
from iremember_cli.store.cipher import Connection
from iremember_cli.text import WORD, fold, squeeze, words

UNNAMED = "(name forgotten)"  # stands for a chat title or a file name
DISTINCTIVE_LENGTH = 20  # shorter texts, such as "ok", are told apart by their minute
_LONGEST_ALIAS_WORDS = 5
_SUBSCRIBER_DIGITS = 9  # enough to match a national number with its international form


class Blocklist:
    def __init__(self, db: Connection) -> None:
        self._key: bytes = settings.get(db, settings.HASH_KEY)
        self._db = db

    @cached_property
    def blocks(self) -> dict[bytes, int]:
        """The block that each hash belongs to."""
        return blocks.all_hashes(self._db)

    def __bool__(self) -> bool:
        return bool(self.blocks)

    def listed(self) -> list[Block]:
        return blocks.all_blocks(self._db)

    def lift(self, block_id: int) -> None:
        if not blocks.lift(self._db, block_id):
            raise NotFoundError(f"There is no block {block_id}. `irem blocks` lists them.")

    def text_hashes(self, text: str, at: str | None, *, kind: str = "text") -> set[bytes]:
        """The text and its longer sentences, which another reader may group differently."""
        sentences = [piece for piece in split_sentences(text) if len(squeeze(piece)) >= DISTINCTIVE_LENGTH]
        return {self._text_hash(kind, piece, at, 0) for piece in (text, *sentences)}

    def slot_hash(self, account_key: str, at: str | None) -> bytes:
        """Stands for a message that left no text."""
        return self._hash("slot", account_key, (at or "")[:16])

    def identity_hashes(self, phones: Iterable[str | None], emails: Iterable[str | None]) -> set[bytes]:
        numbers = ("".join(str(int(digit)) for digit in phone if digit.isdecimal()) for phone in phones if phone)
        return {self._hash("phone", number[-_SUBSCRIBER_DIGITS:]) for number in numbers if number} | {
            self._hash("email", fold(email)) for email in emails if email
        }

    def account_hash(self, app: str, platform_id: str | None, name: str) -> bytes:
        return self._hash("id", app, platform_id) if platform_id else self._hash("account", app, fold(name))

    def card_hash(self, name: str, phones: Iterable[str]) -> bytes:
        return self._hash("card", fold(name), *sorted(phones))

    def alias_hash(self, alias: str) -> bytes:
        return self._hash("alias", *words(alias))

    def block_of(self, hashes: Iterable[bytes]) -> int | None:
        return next((self.blocks[hash_] for hash_ in hashes if hash_ in self.blocks), None)

    def block_of_text(self, text: str, at: str | None, *, kind: str = "text") -> int | None:
        # Another time zone can move a message over midnight.
        return self.block_of(self._text_hash(kind, text, at, days) for days in (0, -1, 1))

    def aliases_in(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the text holds a name of a forgotten person."""
        found = list(WORD.finditer(text))
        folded = [fold(word[0]) for word in found]
        for first in range(len(found)):
            for last in range(first, min(first + _LONGEST_ALIAS_WORDS, len(found))):
                if self._hash("alias", *folded[first : last + 1]) in self.blocks:
                    yield found[first].start(), found[last].end()

    def _text_hash(self, kind: str, text: str, at: str | None, days: int) -> bytes:
        squeezed = squeeze(fold(text))
        if not at:
            return self._hash(kind, squeezed)
        day = date.fromisoformat(at[:10]) + timedelta(days)
        # Time zones differ by quarters of an hour.
        minute = "" if len(squeezed) >= DISTINCTIVE_LENGTH else str(int(at[14:16]) % 15)
        return self._hash(kind, squeezed, day.isoformat(), minute)

    def _hash(self, *parts: str) -> bytes:
        return hashlib.blake2b("\0".join(parts).encode(), key=self._key, digest_size=12).digest()
