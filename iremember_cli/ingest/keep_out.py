"""Applying the blocklist: what was forgotten does not come back, and a forgotten person's later words stay out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from iremember_cli.blocklist import DISTINCTIVE_LENGTH, Blocklist
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.lang.sentences import split_sentences
from iremember_cli.reader.reading import Reading
from iremember_cli.sources.records import Contact, Sender
from iremember_cli.store import blocks
from iremember_cli.store.cipher import Connection
from iremember_cli.text import squeeze

_USED_AS_NAME = 0.1
_LONG_RUN = 3


def blocks_contact(blocklist: Blocklist, contact: Contact) -> bool:
    hashes = {blocklist.card_hash(contact.name, contact.phones), blocklist.alias_hash(contact.name)}
    hashes |= blocklist.identity_hashes(contact.phones, contact.emails)
    return blocklist.block_of(hashes) is not None


def block_drafts(
    db: Connection, blocklist: Blocklist, surveyed: ChatSurvey, drafts: Sequence[Draft], others: Sequence[Sender]
) -> set[Sender]:
    """Mark the drafts that stay out, and return the forgotten people among `others`, the chat's other parties."""
    app = surveyed.chat.app
    _recognise_renamed(db, blocklist, app, drafts, set(others))
    forgotten = {sender for sender in others if blocklist.block_of(_hashes(blocklist, app, sender))}
    whole_chat = bool(forgotten) and len(others) == 1 and surveyed.chat.kind != "group"
    for draft in drafts:
        draft.blocked = not draft.stored and (
            whole_chat or draft.message.sender in forgotten or bool(blocklist.block_of_text(draft.text, draft.at))
        )
    return forgotten


def blocks_reading(blocklist: Blocklist, reading: Reading, at: str | None) -> bool:
    sentences = [piece for piece in split_sentences(reading.text) if len(squeeze(piece)) >= DISTINCTIVE_LENGTH]
    return any(blocklist.block_of_text(text, at) for text in (reading.text, *sentences))


def names_forgotten(blocklist: Blocklist, reading: Reading) -> bool:
    """A name that is also a word (Will, Rose) counts only where it reads as a name."""
    names = [span.start for span in reading.spans if span.score >= _USED_AS_NAME]
    return any(
        " " in reading.text[start:stop] or start in names or (start > 0 and reading.text[start].isupper())
        for start, stop in blocklist.aliases_in(reading.text)
    )


def _hashes(blocklist: Blocklist, app: str, sender: Sender) -> set[bytes]:
    return {
        blocklist.account_hash(app, sender.platform_id, sender.name),
        blocklist.alias_hash(sender.name),
        *blocklist.identity_hashes([sender.phone], [sender.email]),
    }


def _recognise_renamed(
    db: Connection, blocklist: Blocklist, app: str, drafts: Sequence[Draft], others: set[Sender]
) -> None:
    """Someone who wrote a forgotten person's very messages is that person under a new name."""
    by_sender = defaultdict(list)
    for draft in drafts:
        by_sender[draft.message.sender].append(draft)
    for sender in others:
        theirs = by_sender[sender]
        if any(draft.stored for draft in theirs):
            continue
        found = (blocklist.block_of_text(draft.text, draft.at, kind="wrote") for draft in theirs)
        hits = {index: block_id for index, block_id in enumerate(found) if block_id}
        if hits and _is_run(list(hits), theirs):
            [(block_id, _)] = Counter(hits.values()).most_common(1)
            learnt = {blocklist.account_hash(app, sender.platform_id, sender.name)}
            learnt |= blocklist.identity_hashes([sender.phone], [sender.email])
            blocks.add_hashes(db, block_id, learnt)
            blocklist.blocks.update(dict.fromkeys(learnt, block_id))


def _is_run(hits: list[int], drafts: Sequence[Draft]) -> bool:
    """A greeting that two people sent on one day is not enough: the hits must be most of what the sender wrote then."""
    if len(hits) >= _LONG_RUN:
        return len(hits) * 2 > hits[-1] - hits[0] + 1
    return len(hits) * 2 > hits[-1] + 1 and sum(len(drafts[index].squeezed) for index in hits) >= DISTINCTIVE_LENGTH
