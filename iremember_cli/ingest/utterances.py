"""A message as the reader takes it."""

from collections.abc import Collection
from datetime import datetime

from iremember_cli.ingest.drafts import Draft
from iremember_cli.lang.sentences import split_sentences
from iremember_cli.reader.quotations import Quotation, find_quotations, quoted_sentences
from iremember_cli.reader.reading import Utterance
from iremember_cli.store.false_alarms import FalseAlarm


def utterance_of(
    draft: Draft, known_names: frozenset[str], false_alarms: Collection[FalseAlarm], *, by_owner: bool
) -> Utterance:
    message, sentences = draft.message, tuple(split_sentences(draft.text))
    quoted = quoted_sentences(sentences, quotations_of(draft, known_names))
    cleared = cleared_among(sentences, draft.moment, false_alarms)
    is_entry = message.chat.kind == "journal"
    return Utterance(sentences, message.sender.name, by_owner, draft.moment, is_entry, quoted, cleared)


def quotations_of(draft: Draft, known_names: frozenset[str]) -> list[Quotation]:
    return find_quotations(draft.text, known_names, is_entry=draft.message.chat.kind == "journal")


def cleared_among(
    sentences: Collection[str], at: datetime | None, false_alarms: Collection[FalseAlarm]
) -> frozenset[int]:
    """The indexes of those that the user said to keep."""
    listed = enumerate(sentences) if false_alarms else ()
    return frozenset(index for index, sentence in listed if FalseAlarm.of(sentence, at) in false_alarms)
