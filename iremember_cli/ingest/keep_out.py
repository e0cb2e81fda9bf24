"""Applying the blocklist: what was forgotten does not come back, and a forgotten person's later words stay out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from iremember_cli.blocklist import DISTINCTIVE_LENGTH, Blocklist
from iremember_cli.forget.labels import is_name_of_forgotten, is_note_on_forgotten
from iremember_cli.forget.traces import NameScores, Trail, find_traces
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.keys import account_key
from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.lang.sentences import cut_after_initials, split_sentences
from iremember_cli.reader.reading import Reading, Screened
from iremember_cli.reader.secrets import MASK, mask_pieces
from iremember_cli.sources.records import Contact, Sender
from iremember_cli.store import blocks
from iremember_cli.store.cipher import Connection
from iremember_cli.text import squeeze

_LONG_RUN = 3


def blocks_contact(blocklist: Blocklist, contact: Contact, stored_name: str) -> bool:
    cards = (blocklist.card_hash(name, contact.phones) for name in (contact.name, stored_name))
    return (
        blocklist.block_of(cards) is not None
        or is_name_of_forgotten(blocklist, contact.name)
        or any(map(blocklist.has_phone, contact.phones))
        or any(map(blocklist.has_email, contact.emails))
    )


def block_drafts(
    db: Connection,
    blocklist: Blocklist,
    surveyed: ChatSurvey,
    drafts: Sequence[Draft],
    others: Sequence[Sender],
    strangers: set[Sender],
) -> set[Sender]:
    """Mark the drafts that stay out, and return the forgotten people among `others`, the chat's other parties.

    `strangers` are those with no account. Whoever has one outlived the forget, even under the forgotten one's name.
    """
    chat = surveyed.chat
    _recognise_renamed(db, blocklist, chat.app, drafts, strangers)
    forgotten = {sender for sender in strangers if _is_forgotten(blocklist, chat.app, sender)}
    whole_chat = bool(forgotten) and len(others) == 1 and chat.kind != "group"
    if chat.kind == "journal" and drafts:
        dated = any(draft.at for draft in drafts)
        whole_chat = bool(is_note_on_forgotten(blocklist, drafts[0].message.file, dated=dated))
    for draft in drafts:
        # An earlier release may have masked less of the text that it blocked.
        is_blocked = any(blocklist.block_of_text(text, draft.at) for text in {draft.text, draft.message.text})
        draft.blocked = not draft.stored and (whole_chat or draft.message.sender in forgotten or is_blocked)
    return forgotten


class Sieve:
    """Takes the drafts of one stretch in order, and leaves out the sentences that a block covers."""

    def __init__(self, blocklist: Blocklist) -> None:
        self._blocklist = blocklist
        self._trail: Trail | None = None

    def passing(self, draft: Draft, sentences: Sequence[str], screened: Screened, kept: str) -> tuple[Reading, ...]:
        """`kept` is the draft's stored text: what the user chose to keep stays when its entry is read again."""
        unmasked = self._blocked_before_masking(draft)
        readings = {reading.sentences.start: reading for reading in screened.readings}
        passed = []
        for index in sorted({*readings, *screened.withheld}):
            if not (reading := readings.get(index)):
                # A pronoun may follow a withheld sentence too. The reader has left no scores for that one.
                self._points_to_forgotten(sentences[index], None)
                continue
            points = self._points_to_forgotten(reading.text, {span.start: span.score for span in reading.spans})
            if reading.text in kept or not (points or self._repeats(reading, draft.at, unmasked)):
                passed.append(reading)
        return tuple(passed)

    def _points_to_forgotten(self, text: str, scores: NameScores | None) -> bool:
        found = find_traces(self._blocklist, text, scores or {}, is_label=scores is None)
        if traces := [trace for trace in found if trace.sure]:
            self._trail = Trail.after(text, traces)
            return True
        return self._trail is not None and self._trail.takes(text, scores or {})

    def _repeats(self, reading: Reading, at: str | None, unmasked: set[str]) -> bool:
        sentences = [piece for piece in split_sentences(reading.text) if len(squeeze(piece)) >= DISTINCTIVE_LENGTH]
        texts = {piece for text in (reading.text, *sentences) for piece in (text, *cut_after_initials(text))}
        return any(squeeze(text) in unmasked or self._blocklist.block_of_text(text, at) for text in texts)

    def _blocked_before_masking(self, draft: Draft) -> set[str]:
        written = split_sentences(draft.message.text) if MASK in draft.text else []
        pairs = zip(written, mask_pieces(written), strict=True)
        return {squeeze(masked) for text, masked in pairs if self._blocklist.block_of_text(text, draft.at)}


def _is_forgotten(blocklist: Blocklist, app: str, sender: Sender) -> bool:
    hashes = (
        blocklist.account_hash(app, sender.platform_id, sender.name),
        blocklist.sender_hash(account_key(app, sender)),
    )
    return (
        blocklist.block_of(hashes) is not None
        or is_name_of_forgotten(blocklist, sender.name)
        or blocklist.has_phone(sender.phone or "")
        or blocklist.has_email(sender.email or "")
    )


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
            learnt |= blocklist.address_hashes([sender.phone], [sender.email])
            blocks.add_hashes(db, block_id, learnt)
            blocklist.blocks.update(dict.fromkeys(learnt, block_id))


def _is_run(hits: list[int], drafts: Sequence[Draft]) -> bool:
    """A greeting that two people sent on one day is not enough: the hits must be most of what the sender wrote then."""
    if len(hits) >= _LONG_RUN:
        return len(hits) * 2 > hits[-1] - hits[0] + 1
    return len(hits) * 2 > hits[-1] + 1 and sum(len(drafts[index].squeezed) for index in hits) >= DISTINCTIVE_LENGTH
