"""Giving each message its thread, account and source. Nothing is written for a chat until a message of it is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from iremember_cli import clock
from iremember_cli.blocklist import UNNAMED, Blocklist
from iremember_cli.ingest import keep_out
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.keys import chat_key
from iremember_cli.ingest.known_chats import ChatMatcher
from iremember_cli.ingest.known_entries import match_by_id, match_entries
from iremember_cli.ingest.roster import Roster
from iremember_cli.ingest.survey import ChatRef, ChatSurvey, Survey
from iremember_cli.sources.records import Sender
from iremember_cli.store import messages, threads
from iremember_cli.store.cipher import Connection

NOTE_APP = "note"  # typed with `irem add`: a later note never replaces an earlier one


@dataclass
class Filing:
    surveyed: ChatSurvey
    thread_id: int | None
    forgotten: set[Sender] = field(default_factory=set)


class Filer:
    def __init__(self, db: Connection, found: Survey, roster: Roster, blocklist: Blocklist) -> None:
        self._db, self._found, self.roster, self._blocklist = db, found, roster, blocklist
        self._keys = {ref: chat_key(surveyed) for ref, surveyed in found.chats.items()}
        self._keys_by_file = defaultdict(set)
        for ref, surveyed in found.chats.items():
            self._keys_by_file[surveyed.file].add(self._keys[ref])
        self._recognised: dict[ChatRef, int] = {}
        self._source_ids: dict[tuple[str, str], int] = {}

    def recognise(self, ref: ChatRef, drafts: Sequence[Draft]) -> Filing:
        """Find the chat's thread, and mark its drafts as stored, edited or blocked."""
        surveyed = self._found.chats[ref]
        filing = Filing(surveyed, self._match(ref, drafts) if drafts else None)
        if self._blocklist:
            filing.forgotten = keep_out.block_drafts(
                self._db, self._blocklist, surveyed, drafts, self._others(surveyed)
            )
        if filing.thread_id:
            self._recognised[ref] = filing.thread_id
            for sender in {draft.message.sender for draft in drafts if draft.stored} - filing.forgotten:
                self.roster.enrol(surveyed.chat.app, sender)
            self._classify(filing, filing.thread_id)
        return filing

    def file(self, filing: Filing, draft: Draft) -> int:
        """The id of the draft's message, written if it is new."""
        if draft.stored and not draft.edited:
            return draft.stored.id
        message = draft.message
        envelope = messages.Envelope(
            thread_id=filing.thread_id or self._open_thread(filing),
            account_id=self.roster.enrol(message.chat.app, message.sender).id,
            source_id=self.source_id(message.file, message.chat.app),
            at=draft.at,
            utc_offset=clock.offset_of(message.at) if message.at else None,
            external_id=message.id,
            place=message.place,
        )
        if draft.stored:
            messages.move_message(self._db, draft.stored.id, envelope)
            return draft.stored.id
        return messages.add_message(self._db, envelope)

    def source_id(self, file: str, app: str) -> int:
        if (file, app) not in self._source_ids:
            self._source_ids[file, app] = threads.source_id(self._db, self._nameable(file), app, clock.now())
        return self._source_ids[file, app]

    def _match(self, ref: ChatRef, drafts: Sequence[Draft]) -> int | None:
        surveyed = self._found.chats[ref]
        chat = surveyed.chat
        thread_id = self._recognised.get(ref) or threads.find_thread(self._db, self._keys[ref])
        if chat.stable_ids and thread_id:
            match_by_id(self._db, drafts, thread_id)
        rest = [draft for draft in drafts if not (chat.stable_ids and draft.message.id)]
        if not chat.stable_ids and chat.kind != "journal":
            matcher = ChatMatcher(self._db, self.roster)
            thread_id = matcher.match(
                [draft for draft in rest if draft.at], thread_id, self._keys_by_file[surveyed.file]
            )
            rest = [draft for draft in rest if not draft.at]
        if rest and thread_id:
            match_entries(self._db, rest, thread_id, editable=chat.kind == "journal" and chat.app != NOTE_APP)
        return thread_id

    def _open_thread(self, filing: Filing) -> int:
        chat, key = filing.surveyed.chat, chat_key(filing.surveyed)
        # Journals without ids share one thread an app, which no single file's name describes.
        title = "Journal" if chat.kind == "journal" and not chat.id else self._nameable(chat.title)
        kind = chat.kind if chat.kind in ("journal", "notes") else "group"
        filing.thread_id = threads.find_thread(self._db, key) or threads.add_thread(
            self._db, key, chat.app, title, kind
        )
        self._classify(filing, filing.thread_id)
        return filing.thread_id

    def _classify(self, filing: Filing, thread_id: int) -> None:
        """A chat with exactly one other party is direct, unless its export says that it is a group."""
        chat = filing.surveyed.chat
        if chat.kind not in ("direct", "unknown"):
            return
        others = self._others(filing.surveyed)
        earlier = (self.roster.by_id[id_] for id_ in threads.writers(self._db, thread_id))
        roots = {account.root for account in earlier if not account.is_owner}
        if len(others) == 1 and not filing.forgotten:
            roots.add(self.roster.enrol(chat.app, others[0]).root)
        if len(others) > 1 or (len(roots) > 1 and chat.kind != "direct"):
            threads.set_kind(self._db, thread_id, "group", None)
        elif roots:
            threads.set_kind(self._db, thread_id, "direct", min(roots))

    def _others(self, surveyed: ChatSurvey) -> list[Sender]:
        """The parties other than the owner, each once."""
        app = surveyed.chat.app
        writers = [sender for sender in surveyed.senders if not self.roster.is_owner(app, sender)]
        listed = [sender for sender in surveyed.chat.members if not self.roster.is_owner(app, sender)]
        others = writers if len(writers) >= len(listed) else listed
        return list({sender.platform_id or sender.phone or sender.name: sender for sender in others}.values())

    def _nameable(self, label: str) -> str:
        return UNNAMED if self._blocklist and any(self._blocklist.aliases_in(label)) else label
