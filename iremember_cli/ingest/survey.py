"""A first pass over the files, before anything is written: what is in them, and who speaks."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date

from iremember_cli.sources.records import Chat, Contact, Message, Notice, Record, Sender, Skipped

Records = Callable[[], Iterable[Record]]  # can be read more than once
_SKIPPED_KEPT = 100


@dataclass
class ChatSurvey:
    chat: Chat
    file: str
    senders: Counter[Sender] = field(default_factory=Counter)
    first_day: date | None = None
    last_day: date | None = None
    opening: str = ""  # the time of the first message

    @property
    def party(self) -> tuple[Sender, ...]:
        return (*self.senders, *self.chat.members)

    @property
    def has_two_speakers(self) -> bool:
        """If so, one of them has to be the owner."""
        return len(self.senders) == 2 and self.chat.kind != "group"

    @property
    def messages(self) -> int:
        return self.senders.total()

    def add(self, message: Message) -> None:
        self.senders[message.sender] += 1
        if message.at:
            day = message.at.date()
            self.opening = self.opening or message.at.isoformat(timespec="minutes")
            self.first_day = min(self.first_day or day, day)
            self.last_day = max(self.last_day or day, day)


ChatRef = tuple[Chat, str]


def ref_of(message: Message) -> ChatRef:
    """Two files that give their chat no id may hold different chats under one title."""
    if message.chat.id or message.chat.kind == "journal":
        return message.chat, ""
    # Telegram's HTML numbers the messages of one chat across the pages in its folder.
    return message.chat, message.path.rpartition("/")[0] if message.chat.stable_ids else message.path


@dataclass
class Survey:
    chats: dict[ChatRef, ChatSurvey] = field(default_factory=dict)
    contacts: list[Contact] = field(default_factory=list)
    skipped: int = 0
    first_skipped: list[Skipped] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def messages(self) -> int:
        return sum(chat.messages for chat in self.chats.values())

    @property
    def speakers(self) -> list[str]:
        chats = (chat for chat in self.chats.values() if chat.chat.kind != "journal")
        return sorted({sender.name for chat in chats for sender in chat.senders})

    @property
    def first_day(self) -> date | None:
        return min((chat.first_day for chat in self.chats.values() if chat.first_day), default=None)

    @property
    def last_day(self) -> date | None:
        return max((chat.last_day for chat in self.chats.values() if chat.last_day), default=None)


def is_recent(message: Message, since: date | None) -> bool:
    return since is None or (message.at is not None and message.at.date() >= since)


def survey(records: Records, since: date | None = None) -> Survey:
    found = Survey()
    for record in records():
        match record:
            case Message() if is_recent(record, since):
                ref = ref_of(record)
                chat = found.chats.get(ref) or found.chats.setdefault(ref, ChatSurvey(record.chat, record.file))
                chat.add(record)
            case Contact():
                found.contacts.append(record)
            case Skipped():
                found.skipped += 1
                if found.skipped <= _SKIPPED_KEPT:
                    found.first_skipped.append(record)
            case Notice():
                found.notices.append(record)
    return found
