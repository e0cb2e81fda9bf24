"""What every export format yields."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from iremember_cli.lang.dates import DateOrder

# "notes" are the owner's words with no human listener and no fixed entry: turns to an assistant, saved messages.
ChatKind = Literal["journal", "notes", "direct", "group", "unknown"]
UNNAMED_OWNER = ("me", "you")


@dataclass(frozen=True, slots=True)
class Sender:
    name: str
    platform_id: str | None = None  # unique within the app
    phone: str | None = None
    email: str | None = None
    is_owner: bool = False  # True only when the export itself shows it
    is_ambiguous: bool = False  # the export shows that someone else has this name too
    namesake: str = ""  # set by ingest, to tell apart senders who have nothing but the same name

    @property
    def handle(self) -> str | None:
        return self.platform_id or self.phone or self.email

    @property
    def is_unnamed_owner(self) -> bool:
        return self.is_owner and self.name.lower() in UNNAMED_OWNER


OWNER = Sender("me", is_owner=True)


@dataclass(frozen=True, slots=True)
class Chat:
    app: str  # "whatsapp", "telegram", "plain", "markdown"...
    title: str  # for display and --only/--exclude; may come from a file name
    kind: ChatKind = "unknown"
    id: str | None = None  # the export's own id or name for the chat, never taken from a path
    members: tuple[Sender, ...] = ()  # those the export lists, whether or not they wrote
    stable_ids: bool = False  # Message.id is the platform's own, and the same in every export of this chat


@dataclass(frozen=True, slots=True)
class Reaction:
    """An emoji put on a message."""

    sender: Sender
    warmth: float  # from -1 to 1
    at: datetime | None = None  # most exports do not say


@dataclass(frozen=True, slots=True)
class Message:
    """A chat message, or a whole journal entry as plain text."""

    chat: Chat
    sender: Sender
    at: datetime | None  # the wall clock where it was written, aware when the offset is known; None if undated
    text: str
    file: str  # for citations: a base name (with its folders if it has namesakes), or "archive.zip/member"
    place: str  # "line 12", "message 40"
    id: str | None = None
    name_hints: tuple[str, ...] = ()  # pieces of the text that were marked as a [[link]] or an @mention
    reactions: tuple[Reaction, ...] = ()
    # For a date such as 03/04/2024: `at` with day and month the other way round, and whether the choice was a guess.
    swapped_at: datetime | None = None
    is_order_guessed: bool = False
    path: str = ""  # of the file, a zip counting as a folder; read.py sets it


@dataclass(frozen=True, slots=True)
class Contact:
    name: str
    nicknames: tuple[str, ...] = ()
    phones: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    file: str = ""
    path: str = ""
    birthday: str | None = None  # --MM-DD


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that could not be read. The reason never quotes its text."""

    file: str
    place: str
    reason: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something the user should check, such as a guessed day and month order."""

    file: str
    text: str


@dataclass(frozen=True, slots=True)
class ReadOptions:
    encoding: str = "utf-8-sig"  # of the files that are not UTF-8 and have no byte-order mark
    date_order: DateOrder | None = None


Record = Message | Contact | Skipped | Notice
