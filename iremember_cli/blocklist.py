"""What keeps forgotten things out of later ingests. Invariant: nothing here is kept but as a keyed hash."""

import hashlib
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from functools import cached_property

from iremember_cli.errors import NotFoundError
from iremember_cli.lang.phones import digits_of, international, normal_phone, without_country
from iremember_cli.lang.sentences import split_sentences
from iremember_cli.store import blocks, settings
from iremember_cli.store.blocks import Block
from iremember_cli.store.cipher import Connection
from iremember_cli.text import fold, squeeze, words

DISTINCTIVE_LENGTH = 20  # shorter texts, such as "ok", are told apart by their minute
SHORTEST_RUN_TOGETHER = 7  # letters; a shorter name could be the start of any word
_SUBSCRIBER_DIGITS = 9
_LABEL_NUMBERS = 10_000


class Blocklist:
    def __init__(self, db: Connection) -> None:
        self._key: bytes = settings.get(db, settings.HASH_KEY)
        self._db = db
        self.first_words: set[str] | None = None  # of its names, known only where it was made from them just now

    @cached_property
    def blocks(self) -> dict[bytes, int]:
        """The block that each hash belongs to."""
        return blocks.all_hashes(self._db)

    def only(self, hashes: Iterable[bytes], names: Collection[str] = ()) -> "Blocklist":
        """One that holds just these, to find what a block will cover before it is made.

        `names` must list every name that is among the hashes.
        """
        other = Blocklist(self._db)
        other.blocks = dict.fromkeys((*hashes, *self.name_hashes(names)), 0)
        other.first_words = {word for name in names for word in words(name)[:1]}
        return other

    def of_names(self, names: Collection[str]) -> "Blocklist":
        return self.only((), names)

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

    def name_hashes(self, names: Iterable[str]) -> set[bytes]:
        """Each name, and the ways in which tags and addresses run a full name together."""
        hashes = set()
        for parts in filter(None, map(words, names)):
            hashes.add(self._hash("alias", *parts))
            if len(parts) > 1:
                first, last = parts[0], parts[-1]
                joined = {"".join(parts), first + last, last + first}
                hashes |= {self._hash("joined", it) for it in joined if len(it) >= SHORTEST_RUN_TOGETHER}
        return hashes

    def address_hashes(self, phones: Iterable[str | None], emails: Iterable[str | None]) -> set[bytes]:
        """A number with its country blocks the national forms of it, but not those digits in another country."""
        hashes = {self._hash("email", fold(email)) for email in emails if email}
        for phone in filter(None, (normal_phone(phone or "") for phone in phones)):
            if spelling := international(phone):
                hashes.add(self._hash("number", spelling))
                hashes |= {self._hash("national", form) for form in without_country(phone)}
            else:
                hashes |= {self._ending_hash(phone), self._hash("national", phone.lstrip("0"))}
        return hashes

    def has_name(self, *folded_words: str) -> bool:
        return self._hash("alias", *folded_words) in self.blocks

    def has_run_together(self, folded: str) -> bool:
        return self._hash("joined", folded) in self.blocks

    def has_email(self, email: str) -> bool:
        return self._hash("email", fold(email)) in self.blocks

    def has_phone(self, text: str) -> bool:
        phone = normal_phone(text) or digits_of(text)
        hashes = {self._ending_hash(form) for form in (digits_of(text), *without_country(phone)) if form}
        if spelling := international(phone):
            hashes.add(self._hash("number", spelling))
        else:
            hashes.add(self._hash("national", phone.lstrip("0")))
        return self.block_of(hashes) is not None

    def number_for(self, label: str) -> int:
        """Always the same for a label, and too short to tell what the label was."""
        return int.from_bytes(self._hash("label", fold(label))) % _LABEL_NUMBERS

    def account_hash(self, app: str, platform_id: str | None, name: str) -> bytes:
        return self._hash("id", app, platform_id) if platform_id else self._hash("account", app, fold(name))

    def sender_hash(self, account_key: str) -> bytes:
        """For a sender whose name was not stored whole."""
        return self._hash("sender", account_key)

    def card_hash(self, name: str, phones: Iterable[str]) -> bytes:
        return self._hash("card", fold(name), *sorted(phones))

    def block_of(self, hashes: Iterable[bytes]) -> int | None:
        return next((self.blocks[hash_] for hash_ in hashes if hash_ in self.blocks), None)

    def block_of_text(self, text: str, at: str | None, *, kind: str = "text") -> int | None:
        # Another time zone can move a message over midnight.
        return self.block_of(self._text_hash(kind, text, at, days) for days in (0, -1, 1))

    def _ending_hash(self, digits: str) -> bytes:
        """Of a number with no country. Format 1 blocked every number so."""
        return self._hash("phone", digits[-_SUBSCRIBER_DIGITS:])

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
