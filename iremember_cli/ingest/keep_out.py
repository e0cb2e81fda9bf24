"""Applying the blocklist: what was forgotten does not come back, and a forgotten person's later words stay out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from iremember_cli.blocklist import DISTINCTIVE_LENGTH, Blocklist
from iremember_cli.extract.reading import Reading
from iremember_cli.extract.sentences import split_sentences
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.sources.records import Contact, Sender
from iremember_cli.store import blocks
from iremember_cli.store.cipher import Connection
from iremember_cli.text import squeeze

_USED_AS_NAME = 0.1


def blocks_contact(blocklist: Blocklist, contact: Contact) -> bool:
    hashes = {*blocklist.identity_hashes(contact.phones, contact.emails), blocklist.alias_hash(contact.name)}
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
    characters: dict[Sender, Counter[int]] = defaultdict(Counter)
    for draft in drafts:
        sender = draft.message.sender
        if sender in others and (block_id := blocklist.block_of_text(draft.text, draft.at, kind="wrote")):
            characters[sender][block_id] += len(draft.squeezed)
    for sender, by_block in characters.items():
        [(block_id, repeated)] = by_block.most_common(1)
        theirs = [draft for draft in drafts if draft.message.sender == sender]
        hits = [i for i, draft in enumerate(theirs) if blocklist.block_of_text(draft.text, draft.at, kind="wrote")]
        # A greeting that two people sent on one day is not enough: the run must be most of what they wrote then.
        if repeated >= DISTINCTIVE_LENGTH and len(hits) * 2 > hits[-1] + 1 and not any(d.stored for d in theirs):
            learnt = {blocklist.account_hash(app, sender.platform_id, sender.name)}
            learnt |= blocklist.identity_hashes([sender.phone], [sender.email])
            blocks.add_hashes(db, block_id, learnt)
            blocklist.blocks.update(dict.fromkeys(learnt, block_id))
