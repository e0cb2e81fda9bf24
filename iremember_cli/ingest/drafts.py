"""Messages on their way in: in time order, secrets masked, one chat and file at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from iremember_cli.clock import stamp
from iremember_cli.ingest.survey import ChatRef, ref_of
from iremember_cli.reader.secrets import mask_secrets
from iremember_cli.sources.records import Message
from iremember_cli.store.messages import StoredMessage
from iremember_cli.text import squeeze

# Bounds on what is held in memory from one file.
_BUFFERED_MESSAGES = 50_000
_BUFFERED_CHARACTERS = 30_000_000


@dataclass(slots=True, eq=False)
class Draft:
    message: Message
    text: str
    squeezed: str
    at: str | None
    stored: StoredMessage | None = None  # the same message, from an earlier ingest
    edited: bool = False
    rewords: bool = False  # a changed sentence replaces its likeness in the stored entry
    unconfirmed: bool = False  # only the reader can tell whether this is the stored entry, most of which was withheld
    blocked: bool = False
    message_id: int | None = None  # once it has been written

    @property
    def moment(self) -> datetime | None:
        return self.message.at and self.message.at.replace(tzinfo=None)


def chunks(messages: Iterable[Message]) -> Iterator[dict[ChatRef, list[Draft]]]:
    """Each chunk holds drafts of a single file, by chat."""
    buffer: dict[ChatRef, list[Message]] = defaultdict(list)
    file, minute, count, characters = "", None, 0, 0
    for message in messages:
        # Not within a minute, or a second "ok" would be taken for a copy of the first.
        full = (count >= _BUFFERED_MESSAGES or characters >= _BUFFERED_CHARACTERS) and _minute(message) != minute
        if buffer and (full or message.path != file):
            yield {ref: _drafts(its_messages) for ref, its_messages in buffer.items()}
            buffer, count, characters = defaultdict(list), 0, 0
        buffer[ref_of(message)].append(message)
        file, minute, count, characters = message.path, _minute(message), count + 1, characters + len(message.text)
    if buffer:
        yield {ref: _drafts(its_messages) for ref, its_messages in buffer.items()}


def _minute(message: Message) -> int | None:
    return message.at.minute if message.at else None


def _drafts(messages: list[Message]) -> list[Draft]:
    timed = sorted(((stamp(m.at) if m.at else "", m) for m in messages), key=lambda pair: pair[0])
    drafts, previous = [], ""
    for at, message in timed:
        # JSON can spell half an emoji, which SQLite cannot store.
        text = message.text.encode("utf-8", "replace").decode().replace("\0", " ").strip()
        masked = mask_secrets(text, previous)
        previous = "" if message.chat.kind == "journal" else text
        if squeezed := squeeze(masked):
            drafts.append(Draft(message, masked, squeezed, at or None))
    return drafts
