"""What the gate would withhold from the files of a plan. It is read from the files, and nothing is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from iremember_cli.ingest.drafts import chunks
from iremember_cli.ingest.keys import account_key
from iremember_cli.ingest.owner import Owner
from iremember_cli.ingest.plan import Plan
from iremember_cli.ingest.stretches import batches, stretches
from iremember_cli.ingest.utterances import utterance_of
from iremember_cli.reader.reader import Reader
from iremember_cli.sources.records import Sender
from iremember_cli.store import accounts
from iremember_cli.store.database import Database
from iremember_cli.store.false_alarms import FalseAlarm, all_false_alarms
from iremember_cli.text import words


@dataclass(frozen=True, slots=True)
class WithheldLine:
    file: str
    place: str
    at: datetime | None
    sender: str
    text: str

    @property
    def as_false_alarm(self) -> FalseAlarm:
        return FalseAlarm.of(self.text, self.at)


def withheld_lines(database: Database | None, plan: Plan, owner: Owner, reader: Reader) -> Iterator[WithheldLine]:
    def is_owner(app: str, sender: Sender) -> bool:
        return account_key(app, sender) in owner.account_keys

    chats = plan.survey.chats.values()
    names = [sender.name for it in chats for sender in it.senders if not is_owner(it.chat.app, sender)]
    names += [card.name for card in plan.survey.contacts]
    false_alarms: set[FalseAlarm] = set()
    if database:
        with database.reading() as db:
            names += accounts.names_of_others(db)
            false_alarms = all_false_alarms(db)
    known_names = frozenset(word for name in names for word in words(name))
    everything = (
        stretch
        for chunk in chunks(plan.messages())
        for (chat, _), drafts in chunk.items()
        for stretch in stretches(drafts, lambda _: True, entries=chat.kind == "journal")
    )
    for batch in batches(everything):
        utterances = [
            [
                utterance_of(it, known_names, false_alarms, by_owner=is_owner(it.message.chat.app, it.message.sender))
                for it in stretch.items
            ]
            for stretch in batch
        ]
        for stretch, said, screened in zip(batch, utterances, reader.read(utterances, known_names), strict=True):
            for index in stretch.wanted:
                message = stretch.items[index].message
                for sentence in (said[index].sentences[place].strip() for place in screened[index].withheld):
                    yield WithheldLine(message.file, message.place, message.at, message.sender.name, sentence)
