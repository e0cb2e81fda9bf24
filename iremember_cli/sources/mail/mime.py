"""The mails of an mbox or .eml file, one at a time, parsed by the standard library."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message as Part
from email.parser import BytesHeaderParser
from email.utils import getaddresses, parsedate_to_datetime
from functools import cached_property, partial

from iremember_cli.sources import limits
from iremember_cli.sources.files import ExportFile, Unreadable
from iremember_cli.sources.senders import clean_name

# As Takeout, Thunderbird and Apple Mail write it. Not every writer escapes a "From " that opens a line of text.
SEPARATOR = re.compile(rb"From (?:-|\S+ +(?:\w{3},? |- )[^\r\n]*\d\d:\d\d[^\r\n]*)\s*")
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_ATTACHED = re.compile(rb"content-type:\s*(?:image|audio|video|application)/", re.IGNORECASE)
_MAY_BE_ATTACHED = (b"Content-T", b"content-t", b"Content-t", b"CONTENT-T")
_FLOWED_LINE = re.compile(r"^(?!>|-- $)(.*) \n(?![>\n]|-- $)", re.MULTILINE)
_WIDER_CHARSETS = {"us-ascii": "utf-8", "iso-8859-1": "cp1252"}  # what mail programs mean by these
_LINE_BYTES = 10**6


@dataclass
class Mail:
    number: int
    head: bytes
    body: bytes  # without its attachments' data
    is_too_long: bool

    @cached_property
    def _headers(self) -> dict[str, list[str]]:
        headers: dict[str, list[str]] = {}
        for name, value in BytesHeaderParser().parsebytes(self.head).raw_items():
            text = value.encode("ascii", "surrogateescape").decode(errors="replace")
            headers.setdefault(name.lower(), []).append(" ".join(text.split()))
        return headers

    def has(self, *names: str) -> bool:
        return not self._headers.keys().isdisjoint(names)

    def header(self, name: str) -> str:
        return _decoded(self._headers.get(name, [""])[0])

    def people(self, *names: str) -> list[tuple[str, str]]:
        """Each name and address in these headers."""
        values = (value for name in names for value in self._headers.get(name, []))
        listed = (pair for value in values for pair in getaddresses([value.rstrip(",; ").replace(";", ",")]))
        return [
            (clean_name(_decoded(name)).strip("'\""), address.lower()) for name, address in listed if "@" in address
        ]

    @property
    def at(self) -> datetime | None:
        """The sender's clock. UTC says nothing of where they were, so it moves to this machine's."""
        for written in (self.header("date"), self.header("received").rpartition(";")[2]):
            with suppress(ValueError, OverflowError, OSError):
                at = parsedate_to_datetime(written)
                return at if at.utcoffset() else at.replace(tzinfo=UTC).astimezone()
        return None

    def parts(self) -> Iterator[Part]:
        """What the sender's program shows as the mail: no attachments, and no mail forwarded inside it."""
        waiting = [message_from_bytes(self.head + self.body)]
        while waiting:
            part = waiting.pop()
            if part.get_content_maintype() == "multipart" and isinstance(inside := part.get_payload(), list):
                waiting += [inner for inner in reversed(inside) if isinstance(inner, Part)]
            elif part.get_content_disposition() != "attachment" and not part.get_filename():
                yield part


def text_of(part: Part, otherwise: str) -> str:
    """Raises UnicodeError or LookupError if the part is not in the encoding that it declares."""
    charset = part.get_content_charset() or otherwise
    data = part.get_payload(decode=True)
    text = data.decode(_WIDER_CHARSETS.get(charset, charset)) if isinstance(data, bytes) else ""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if part.get_param("format") == "flowed":  # a space at the end of a line joins it to the next
        return _FLOWED_LINE.sub(r"\1" if part.get_param("delsp") == "yes" else r"\1 ", text)
    return text


def mails(file: ExportFile, *, with_bodies: bool = True) -> Iterator[Mail]:
    if file.encoding in ("utf-16", "utf-32"):
        raise Unreadable("it was saved again as UTF-16, which garbles mail; use the file as exported")
    number, size = 1, 0
    head: list[bytes] = []
    body: list[bytes] = []
    in_head, in_attachment, is_mbox = True, False, False
    with file.open() as stream:
        for line in iter(partial(stream.readline, _LINE_BYTES), b""):
            if not head:
                line = line.removeprefix(codecs.BOM_UTF8).lstrip()
                if b"\r" in line.rstrip():
                    raise Unreadable(
                        "it was saved again with CR alone at the end of its lines; use the file as exported"
                    )
            if line.startswith(b"From ") and (is_mbox or not head) and SEPARATOR.fullmatch(line):
                if head:
                    yield _mail(number, head, body, size)
                    number += 1
                head, body, size, in_head, in_attachment, is_mbox = [], [], 0, True, False, True
            elif not line or size > limits.MAIL_BYTES:
                continue
            elif in_head:
                head.append(line)
                size += len(line)
                in_head = bool(line.strip())
            elif with_bodies and not (in_attachment and not line.startswith(b"--")):
                body.append(line)
                size += len(line)
                in_attachment = line.startswith(_MAY_BE_ATTACHED) and bool(_ATTACHED.match(line))
                if in_attachment:
                    body[-1] = b"Content-Type: application/octet-stream\n\n"
    if head:
        yield _mail(number, head, body, size)


def _mail(number: int, head: list[bytes], body: list[bytes], size: int) -> Mail:
    return Mail(number, b"".join(head), _ESCAPED_FROM.sub(rb"\1", b"".join(body)), size > limits.MAIL_BYTES)


def _decoded(value: str) -> str:
    with suppress(HeaderParseError, UnicodeError, LookupError):
        return str(make_header(decode_header(value))) if "=?" in value else value
    return value
