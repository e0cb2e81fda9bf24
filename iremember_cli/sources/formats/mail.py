"""E-mail, as mbox or .eml. All the mail between the same addresses is one chat."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from iremember_cli.sources import limits
from iremember_cli.sources.files import DAMAGE, Export, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.mail.bulk import has_bulk_footer, is_filed_under, is_impersonal, is_machine
from iremember_cli.sources.mail.mime import SEPARATOR, Mail, mails, text_of
from iremember_cli.sources.mail.own_words import html_as_text, own_words
from iremember_cli.sources.records import Chat, ChatKind, Message, Notice, Record, Sender, Skipped
from iremember_cli.sources.senders import sender

_HEADER = re.compile(r"^([\w-]+):", re.MULTILINE)
_MAIL_HEADERS = {"message-id", "mime-version", "received", "content-type", "subject", "date", "to"}
_ANSWER = re.compile(r"\w{1,4}\s?:")  # "Re:", "Fwd:", "AW:"
_TITLE_NAMES = 4


@dataclass
class _Mailbox:
    """What the headers of the whole export show, and how far reading has come."""

    owners: set[str] = field(default_factory=set)
    main_address: str = ""  # of the owner
    written_to: set[str] = field(default_factory=set)
    names: dict[str, str] = field(default_factory=dict)  # one for each address, or a person would have many accounts
    seen: set[int] = field(default_factory=set)
    left_out: int = 0

    def person(self, address: str) -> Sender:
        """All of the owner's addresses are one sender."""
        shown = self.main_address if address in self.owners else address
        return sender(self.names.get(shown, ""), handle=shown, is_owner=address in self.owners)

    def chat(self, addresses: set[str]) -> Chat:
        members = tuple(dict.fromkeys(map(self.person, sorted(addresses))))
        others = [member.name for member in members if not member.is_owner]
        kind: ChatKind = "group" if len(others) > 2 else "unknown"
        if len(others) < len(members):
            kind = "notes" if not others else "direct" if len(others) == 1 else "group"
        title = ", ".join(others[:_TITLE_NAMES]) or "Mail to yourself"
        return Chat("mail", title, kind, " ".join(sorted(addresses)), members, stable_ids=True)


def recognises(start: Glimpse) -> bool:
    head = start.head.lstrip()
    first, _, rest = head.partition("\n")
    if SEPARATOR.fullmatch(first.encode(errors="replace")):
        head = rest
    elif not _HEADER.match(first):
        return False
    names = {name.lower() for name in _HEADER.findall(head.partition("\n\n")[0])}
    return "from" in names and len(names & _MAIL_HEADERS) >= 2


def read(file: ExportFile) -> Iterator[Record]:
    mailbox = file.export.once(_mailbox, file.export)
    for mail in mails(file):
        yield from _read_mail(file, mail, mailbox)
    if mailbox.left_out and file is file.export.by_format[FORMAT.name][-1]:
        yield Notice(
            file.label, f"Lists, receipts, spam, drafts and automatic mail ({mailbox.left_out}) were left out."
        )


def _read_mail(file: ExportFile, mail: Mail, mailbox: _Mailbox) -> Iterator[Record]:
    place, mail_id = f"mail {mail.number}", mail.header("message-id").strip("<>")
    address = next((address for _, address in mail.people("from")), "")
    is_correspondent = address in mailbox.owners or address in mailbox.written_to
    recipients = {address for _, address in mail.people("to", "cc")}
    if is_impersonal(mail, _folder(file), address, is_correspondent=is_correspondent) or (
        recipients and all(map(is_machine, recipients))
    ):
        mailbox.left_out += 1
    elif not address:
        yield Skipped(file.label, place, "it has no sender")
    elif mail.is_too_long:
        yield Skipped(file.label, place, f"it is over {limits.MAIL_BYTES:,} bytes long, attachments aside")
    elif hash(mail_id or mail.head) not in mailbox.seen:
        mailbox.seen.add(hash(mail_id or mail.head))
        writer = mailbox.person(address)
        try:
            body = _body(mail, file.encoding)
        except (UnicodeError, LookupError, RecursionError):
            yield Skipped(file.label, place, "it is damaged, or not in the encoding that it declares")
            return
        text = own_words(body or "", writer.name)
        if body is None or (not is_correspondent and has_bulk_footer(text)):
            mailbox.left_out += 1
            return
        subject = "" if body.strip() or _ANSWER.match(mail.header("subject")) else mail.header("subject")
        chat = mailbox.chat({address, *(recipients or (address for _, address in mail.people("bcc", "delivered-to")))})
        yield Message(chat, writer, mail.at, text or subject, file.label, place, mail_id or None)


def _body(mail: Mail, encoding: str) -> str | None:
    """The plain text, or else that of its HTML twin. None for a calendar's invitation."""
    parts = defaultdict(list)
    for part in mail.parts():
        parts[part.get_content_type()].append(part)
    if parts["text/calendar"]:
        return None
    plain = "\n".join(text_of(part, encoding) for part in parts["text/plain"])
    return plain if plain.strip() else "\n".join(html_as_text(text_of(part, encoding)) for part in parts["text/html"])


def _folder(file: ExportFile) -> str:
    """Thunderbird names a file after its folder. Apple Mail and .eml files lie in a folder of that name."""
    return (file.path.parent if file.path.name == "mbox" or file.path.suffix == ".eml" else file.path).stem


def _mailbox(export: Export) -> _Mailbox:
    mailbox = _Mailbox()
    names: defaultdict[str, Counter[tuple[bool, str]]] = defaultdict(Counter)
    written_to: defaultdict[str, set[str]] = defaultdict(set)
    for file in export.by_format[FORMAT.name]:
        with suppress(*DAMAGE):
            for mail in mails(file, with_bodies=False):
                senders = mail.people("from")[:1]
                if not senders or is_impersonal(mail, _folder(file), senders[0][1], is_correspondent=True):
                    continue
                recipients = mail.people("to", "cc")
                written_to[senders[0][1]].update(address for _, address in recipients)
                for index, (name, address) in enumerate(senders + recipients):
                    if name and "@" not in name:
                        names[address][index == 0, _given_name_first(name)] += 1
                if is_filed_under(mail, _folder(file), "sent"):
                    mailbox.owners.add(senders[0][1])
                # The topmost is added by the mailbox's own server. In a saved .eml it may be somebody else's.
                if mail.has("x-gmail-labels", "x-mozilla-status") or mail.number > 1:
                    mailbox.owners.update(address for _, address in mail.people("delivered-to")[:1])
    mailbox.written_to = {address for owner in mailbox.owners for address in written_to[owner]}
    mailbox.main_address = max(sorted(mailbox.owners), key=lambda owner: len(written_to[owner]), default="")
    # What people call themselves counts before what others call them.
    mailbox.names = {address: max(its, key=lambda key: (key[0], its[key], key[1]))[1] for address, its in names.items()}
    return mailbox


def _given_name_first(name: str) -> str:
    """Company directories write "Fenn, Ada"."""
    family, comma, given = name.partition(", ")
    return f"{given} {family}" if comma and given.istitle() and " " not in family + given and "." not in given else name


def _companions(file: ExportFile) -> list[PurePosixPath]:
    own = file.neighbours(
        f"{file.path.name}.msf", "table_of_contents", "msgFilterRules.dat", "popstate.dat", "User Settings"
    )
    return [*own, file.path.parent.parent / "archive_browser.html"]


FORMAT = Format("e-mail (mbox, .eml)", recognises, read, _companions)
