"""Giving each message its thread, account and source. Nothing is written for a chat until a message of it is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from iremember_cli import clock
from iremember_cli.blocklist import Blocklist
from iremember_cli.ingest import keep_out
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.keys import chat_key, party_key
from iremember_cli.ingest.known_chats import ChatMatcher
from iremember_cli.ingest.known_entries import EntryMatcher, match_by_id
from iremember_cli.ingest.labels import Labels
from iremember_cli.ingest.namesakes import Namesakes
from iremember_cli.ingest.origins import Origins, file_of
from iremember_cli.ingest.redating import agree_on_dates
from iremember_cli.ingest.roster import Roster
from iremember_cli.ingest.survey import ChatRef, ChatSurvey, Survey
from iremember_cli.ingest.twin_exports import twin_thread
from iremember_cli.sources.records import Sender
from iremember_cli.store import messages, threads
from iremember_cli.store.cipher import Connection

NOTE_APP = "note"  # typed with `irem add`: a later note never replaces an earlier one


@dataclass
class Filing:
    surveyed: ChatSurvey
    thread_id: int | None
    forgotten: set[Sender] = field(default_factory=set)
    namesakes: dict[Sender, Sender] = field(default_factory=dict)  # `surveyed` shows them told apart


class Filer:
    def __init__(self, db: Connection, found: Survey, roster: Roster, blocklist: Blocklist, labels: Labels) -> None:
        self._db, self._found, self.roster, self._blocklist = db, found, roster, blocklist
        self._labels = labels
        self._keys = {ref: chat_key(surveyed) for ref, surveyed in found.chats.items()}
        self._keys_by_file = defaultdict(set)
        for ref, surveyed in found.chats.items():
            self._keys_by_file[surveyed.file].add(self._keys[ref])
        self._filings: dict[ChatRef, Filing] = {}
        self._namesakes = Namesakes(db, roster)
        self.origins = Origins(db, labels.file)

    def recognise(self, ref: ChatRef, drafts: list[Draft]) -> Filing:
        """Find the chat's thread, and mark its drafts as stored, edited or blocked."""
        agree_on_dates(self._db, self.origins, drafts)
        filing = self._match(ref, drafts)
        surveyed = filing.surveyed
        for draft in drafts if filing.namesakes else ():
            if told_apart := filing.namesakes.get(draft.message.sender):
                draft.message = replace(draft.message, sender=told_apart)
        if self._blocklist:
            others = self._others(surveyed)
            strangers = {sender for sender in others if not self.roster.find(surveyed.chat.app, sender)}
            filing.forgotten = keep_out.block_drafts(self._db, self._blocklist, surveyed, drafts, others, strangers)
        if filing.thread_id:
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
            source_id=self.origins.source_id(file_of(message)),
            at=draft.at,
            utc_offset=clock.offset_of(message.at) if message.at else None,
            external_id=message.id,
            place=message.place,
        )
        if draft.stored:
            messages.move_message(self._db, draft.stored.id, envelope)
            return draft.stored.id
        return messages.add_message(self._db, envelope)

    def _match(self, ref: ChatRef, drafts: Sequence[Draft]) -> Filing:
        """A chat that spans several files or chunks is identified by the first of them."""
        surveyed, filing = self._found.chats[ref], self._filings.get(ref)
        chat = surveyed.chat
        thread_id = filing.thread_id if filing else None
        if not thread_id and not (self._namesakes.partner(surveyed) and not chat.id):
            thread_id = self._thread_by_key(surveyed)
        # A friend's export gives the same chat and messages other ids.
        by_id = chat.stable_ids and all(self.roster.is_owner(chat.app, it) for it in surveyed.party if it.is_owner)
        if by_id and not thread_id and chat.kind != "journal":
            thread_id = twin_thread(self._db, self.roster, drafts, self._keys[ref])
        if by_id and thread_id:
            match_by_id(self._db, drafts, thread_id)
        rest = [draft for draft in drafts if not (by_id and draft.message.id)]
        if not by_id and chat.kind != "journal" and (dated := [draft for draft in rest if draft.at]):
            matcher = ChatMatcher(self._db, self.roster, self.origins, dated)
            if thread_id:
                matcher.match_in(thread_id)
            else:
                siblings = self._keys_by_file[surveyed.file] - {self._keys[ref]}
                thread_id = matcher.find(self._related_threads(surveyed), siblings)
            rest = [draft for draft in rest if not draft.at]
        if rest and thread_id:
            editable = chat.kind == "journal" and chat.app != NOTE_APP
            EntryMatcher(self._db, self.origins, rest, thread_id).match(editable=editable)
        if drafts and (chat.kind != "journal" or chat.stable_ids):
            repeated = ((draft.stored.source_id, draft.stored.source) for draft in drafts if draft.stored)
            self.origins.adopt(file_of(drafts[0].message), repeated)
        if not filing or not filing.thread_id:
            earlier = thread_id or self._namesakes.continued_thread(surveyed, drafts)
            filing = self._filings[ref] = self._told_apart(surveyed, earlier)
            filing.thread_id = thread_id if chat.id else earlier
        return filing

    def _thread_by_key(self, surveyed: ChatSurvey) -> int | None:
        stem = party_key(surveyed)
        # Format 1 kept no title in a group's key.
        return threads.find_thread(self._db, chat_key(surveyed)) or next(
            (id_ for id_, it in threads.with_key_stem(self._db, stem).items() if it == (stem, surveyed.chat.title)),
            None,
        )

    def _related_threads(self, surveyed: ChatSurvey) -> list[int]:
        partner = self._namesakes.partner(surveyed)
        private = self._namesakes.private_threads(surveyed.chat.app, partner) if partner else {}
        return [*private, *threads.with_key_stem(self._db, party_key(surveyed))]

    def _told_apart(self, surveyed: ChatSurvey, earlier_thread: int | None) -> Filing:
        namesakes = {} if surveyed.chat.kind == "journal" else self._namesakes.told_apart(surveyed, earlier_thread)
        senders = Counter({namesakes.get(sender, sender): count for sender, count in surveyed.senders.items()})
        chat = replace(surveyed.chat, members=tuple(namesakes.get(it, it) for it in surveyed.chat.members))
        return Filing(replace(surveyed, chat=chat, senders=senders), None, namesakes=namesakes)

    def _open_thread(self, filing: Filing) -> int:
        chat, key = filing.surveyed.chat, chat_key(filing.surveyed)
        if not chat.id and (partner := self._namesakes.partner(filing.surveyed)):
            key += partner.namesake
        # Journals without ids share one thread an app, which no single file's name describes.
        title = "Journal" if chat.kind == "journal" and not chat.id else self._labels.title(chat.title)
        kind = chat.kind if chat.kind in ("journal", "notes") else "group"
        filing.thread_id = threads.find_thread(self._db, key) or threads.add_thread(
            self._db, key, chat.app, title, kind
        )
        self._classify(filing, filing.thread_id)
        self._namesakes.release_groups(filing.surveyed)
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
