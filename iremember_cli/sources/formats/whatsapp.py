"""WhatsApp's text export, from Android or iOS in any locale.

The file names neither its owner nor its kind of chat, nor whether days come before months: a first pass finds out.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePosixPath

from iremember_cli.lang.dates import DateOrder
from iremember_cli.sources.date_order import DateTally, Settled
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.whatsapp_text import attached_file, split_sender, typed_text, without_mentions
from iremember_cli.sources.markers import is_marker, language_of, phrases
from iremember_cli.sources.records import Chat, ChatKind, Message, Record, Skipped
from iremember_cli.sources.senders import clean_name, phone_in, same_name, sender
from iremember_cli.sources.stamped import Stamped, read_stamped

_DAY_IN_NAME = re.compile(r"[A-Z]-(20\d\d)-?(\d\d)-?(\d\d)-")
_US_STAMP = re.compile(r"[1-9]\d?/[1-9]\d?/\d\d,? [\d:]+\s[AP]M")
_DAY_FIRST_STAMP = re.compile(r"^\d+\.|[^\x00-\x7f\s]|[ap]\.\s+m")
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


@dataclass
class _Survey:
    dates: DateTally = field(default_factory=lambda: DateTally(oldest_first=True))
    first_stamp: str = ""
    language: str | None = None  # of the app's own wording, if any of it was recognised
    writers: dict[str, None] = field(default_factory=dict)
    owners: set[str] = field(default_factory=set)
    announcer: str = ""  # iOS signs the encryption notice with the name of the chat
    has_group_events: bool = False
    notices: int = 0
    attachments: set[str] = field(default_factory=set)


def is_unmistakable(start: Glimpse) -> bool:
    """Other apps write the same header, but not these notices, marks or file names."""
    bodies = [record.spoken()[1] for record in start.stamped]
    return bool(bodies) and (
        start.file.path.name == "_chat.txt"
        or bool(_title_in_name(start.file))
        or any(is_marker(body, "whatsapp", "encryption") for body in bodies[:3])
        or (start.is_conversation and bodies[0].startswith("\u200e"))
    )


def recognises(start: Glimpse) -> bool:
    return start.is_conversation or is_unmistakable(start)


def read(file: ExportFile) -> Iterator[Record]:
    survey = file.export.once(_survey, file)
    chat, owner = _describe(file, survey)
    settled = _settle(file, survey)
    yield from settled.notices
    for record in read_stamped(file, one_style=True):
        if not isinstance(record, Stamped):
            yield record
            continue
        name, body = split_sender(record)
        if name not in survey.writers or not (text := typed_text(record, name, body, bool(survey.language))):
            continue
        if at := record.readings.get(settled.order):
            text, mentioned = without_mentions(text)
            writer = sender(name, is_owner=name == owner)
            message = Message(chat, writer, at, text, file.label, record.place, None, mentioned)
            yield settled.noting_doubt(message, record.readings)
        else:
            yield Skipped(file.label, record.place, "its date does not exist, or is in another order than the rest")


def _survey(file: ExportFile) -> _Survey:
    survey = _Survey()
    for record in read_stamped(file, one_style=True):
        if not isinstance(record, Stamped):
            continue
        name, body = split_sender(record)
        survey.dates.add(record.readings)
        survey.first_stamp = survey.first_stamp or record.stamp
        if language := language_of(body, "whatsapp", "encryption"):
            survey.language, survey.announcer = language, survey.announcer or name
            continue
        survey.language = survey.language or language_of(body, "whatsapp", "media")
        is_marked = record.closer != "-" and body.startswith(("\u200e", "\u200f"))
        if not name or is_marked:
            survey.notices += not name
            survey.has_group_events |= is_marker(body, "whatsapp", "group_events") and not (
                name and typed_text(record, name, body, True)
            )
        if name and (is_marker(body, "whatsapp", "deleted_by_owner") or is_marker(name, "whatsapp", "owner")):
            survey.owners.add(name)
        if attachment := attached_file(body):
            survey.attachments.add(attachment)
            if day := _DAY_IN_NAME.search(attachment):
                with suppress(ValueError):
                    survey.dates.vouch(record.readings, date(*map(int, day.groups())))
        # Someone with nothing but marked lines and no media is the group itself, or a member who only joined.
        is_writing = (
            not body.startswith("\u200e") or not is_marked or is_marker(body, "whatsapp", "media") or attachment
        )
        if name and is_writing and not is_marker(name, "whatsapp", "bots"):
            survey.writers[name] = None
    return survey


def _settle(file: ExportFile, survey: _Survey) -> Settled:
    likely: DateOrder | None = None
    if _US_STAMP.fullmatch(survey.first_stamp):
        likely = "mdy"
    elif survey.language not in ("en", None) or _DAY_FIRST_STAMP.search(survey.first_stamp):
        likely = "dmy"
    is_american = re.match(r"[1-9]\d?/[1-9]\d?/\d\d\D|.*[AP]M", survey.first_stamp)
    return survey.dates.settle(file, likely, "mdy" if is_american else "dmy")


def _describe(file: ExportFile, survey: _Survey) -> tuple[Chat, str | None]:
    """The chat, and its owner's name where the export shows it."""
    titles = [title for title in (_title_in_name(file), survey.announcer) if title]
    writers = list(survey.writers)
    partner = next((name for title in titles for name in writers if same_name(name, title)), None)
    others = [name for name in writers if name != partner]
    kind: ChatKind = "unknown"
    if len(writers) > 2 or survey.has_group_events or (survey.announcer and not partner and len(others) == 2):
        kind = "group"
    elif partner and partner not in survey.owners:
        kind = "direct"
    elif titles and not partner and _is_unanswered(survey, titles[-1]):
        kind, partner = "direct", titles[-1]
    owner = next(iter(survey.owners)) if len(survey.owners) == 1 else None
    if kind == "direct" and others:
        owner = others[0]
    names = [partner, *others] if kind == "direct" and partner else writers
    members = tuple(sender(name, is_owner=name == owner) for name in names)
    fallback = file.path.parent.stem if file.path.name == "_chat.txt" else file.path.stem
    return Chat("whatsapp", titles[0] if titles else fallback, kind, members=members), owner


def _is_unanswered(survey: _Survey, title: str) -> bool:
    """One writer who is not the title, with no sign of a group, or of one person shown both by number and by name."""
    has_number = any(map(phone_in, [title, *survey.writers]))
    return len(survey.writers) == 1 and bool(survey.language) and not survey.notices and not has_number


def _title_in_name(file: ExportFile) -> str:
    """iOS calls every chat _chat.txt, and names the zip around it."""
    name = file.path.parent.name.removesuffix(".zip") if file.path.name.startswith("_chat") else file.path.stem
    name = clean_name(name if " " in name else name.replace("_", " "))
    for prefix in phrases("whatsapp", "file_prefixes"):
        if name.casefold().startswith(prefix.casefold() + " "):
            return _COPY_NUMBER.sub("", name[len(prefix) :]).strip(" ~")
    return ""


def _attachments(file: ExportFile) -> list[PurePosixPath]:
    return [file.path.parent / name for name in file.export.once(_survey, file).attachments if "/" not in name]


FORMAT = Format("WhatsApp", recognises, read, _attachments)
