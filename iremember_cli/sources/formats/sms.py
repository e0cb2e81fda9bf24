"""SMS Backup & Restore's XML.

The file is often not valid XML, so each message is cut out, mended and parsed alone. A fault then costs one message,
and no entity can be defined, let alone expanded.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from xml.etree import ElementTree

from iremember_cli.sources import limits
from iremember_cli.sources.dates import instant
from iremember_cli.sources.files import DAMAGE, ExportFile, Unreadable
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.records import OWNER, Chat, Message, Notice, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, phone_in, sender
from iremember_cli.sources.tapbacks import with_tapbacks

_RECEIVED, _SENT, _FROM = "1", "2", "137"
_START = re.compile(r"(?=<[sm]ms\s)")
_MEDIA = re.compile(r'\sdata="[^"]{1000,}"')
_REFERENCES = re.compile(r"(?:&#(?:\d{1,7}|x[0-9a-fA-F]{1,6});)+")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MATCHING_DIGITS = 7


@dataclass(frozen=True)
class _Text:
    is_sent: bool
    at: datetime | None
    body: str
    source: str
    addresses: tuple[str, ...]
    contact: str


class _Directory:
    """Who the addresses are. One person appears both with and without a country code, and not always with a name."""

    def __init__(self, file: ExportFile) -> None:
        self._international: defaultdict[str, set[str]] = defaultdict(set)
        own: set[str] = set()
        answered: set[str] = set()
        names: dict[str, str] = {}
        with suppress(*DAMAGE):
            for text in (text for _, text in _texts(file) if isinstance(text, _Text)):
                for address in text.addresses:
                    if address.startswith("+"):
                        self._international[address[-_MATCHING_DIGITS:]].add(address)
                if text.is_sent:
                    own.add(text.source)
                    answered.update(text.addresses)
                if text.contact and len(text.addresses) == 1:
                    names[text.addresses[0]] = text.contact
        self._own = set(map(self._canonical, own))
        self._answered = set(map(self._canonical, answered))
        self._names = {self._canonical(address): name for address, name in names.items()}

    def _canonical(self, address: str) -> str:
        known = self._international.get(address[-_MATCHING_DIGITS:], ())
        fitting = [number for number in known if number.endswith(address.lstrip("0"))]
        return fitting[0] if len(fitting) == 1 else address

    def person(self, address: str) -> Sender:
        address = self._canonical(address)
        return sender(self._names.get(address, ""), handle=address)

    def is_service(self, address: str) -> bool:
        """A short code or a brand that is not a contact and was never answered."""
        person = self.person(address)
        return not (person.phone or person.email or address in self._names or address in self._answered)

    def chat(self, text: _Text) -> Chat:
        addresses = set(map(self._canonical, text.addresses))
        others = sorted(addresses - self._own or addresses)
        members = tuple(map(self.person, others))
        title = ", ".join(member.name for member in members)
        return Chat("sms", title, "direct" if len(members) == 1 else "group", "~".join(others), members)


def recognises(start: Glimpse) -> bool:
    return start.head.lstrip().startswith("<") and bool(re.search(r"<smses[\s>/]|<sms\s", start.head))


def read(file: ExportFile) -> Iterator[Record]:
    directory = _Directory(file)
    automated = 0
    for place, text in _texts(file):
        if isinstance(text, Skipped):
            yield text
        elif not text.body:
            continue
        elif not text.addresses or not (text.is_sent or text.source):
            yield Skipped(file.label, place, "it has no address")
        elif not text.at:
            yield Skipped(file.label, place, "its date is missing or unreadable")
        elif not text.is_sent and directory.is_service(text.source):
            automated += 1
        else:
            writer = OWNER if text.is_sent else directory.person(text.source)
            yield Message(directory.chat(text), writer, text.at, text.body, file.label, place)
    if automated:
        yield Notice(
            file.label, f"Messages from short codes and brands that you never answered ({automated}) were left out."
        )


def _texts(file: ExportFile) -> Iterator[tuple[str, _Text | Skipped]]:
    """Those received or sent, without drafts and failures."""
    for number, markup in enumerate(_elements(file), 1):
        place = f"message {number}"
        try:
            element = ElementTree.fromstring(_NOT_XML.sub("", _REFERENCES.sub(_mended, _MEDIA.sub("", markup))))
        except ElementTree.ParseError:
            yield place, Skipped(file.label, place, "its XML is damaged or uses an entity")
            continue
        if (box := element.get("msg_box") or element.get("type")) in (_RECEIVED, _SENT):
            yield place, _text(element, box == _SENT)


def _text(element: ElementTree.Element, is_sent: bool) -> _Text:
    parts = [part.get("text", "") for part in element.iter("part") if part.get("ct") == "text/plain"]
    body = "\n".join(part for part in parts if part != "null") or element.get("body", "")
    listed = [(addr.get("type"), _address(addr.get("address", ""))) for addr in element.iter("addr")]
    source = next((address for role, address in listed if role == _FROM), "")
    addresses = [address for address in map(_address, element.get("address", "").split("~")) if address]
    if not addresses:
        recipients = [address for role, address in listed if role != _FROM and address]
        addresses = recipients if is_sent or len(recipients) > 1 else []
    if not is_sent and not source and len(addresses) == 1:
        source = addresses[0]
    elif not is_sent and source and len(addresses) != 1:
        addresses.append(source)
    contact = clean_name(element.get("contact_name", ""))
    contact = "" if contact == "null" or contact.startswith("(") else contact  # "(Unknown)", in any language
    return _Text(
        is_sent, instant(element.get("date")), "" if body == "null" else body, source, tuple(addresses), contact
    )


def _address(written: str) -> str:
    return "" if written in ("null", "insert-address-token") else phone_in(written) or clean_name(written)


def _mended(references: re.Match[str]) -> str:
    """An emoji is written as two surrogate references. Pairs are joined, and lone halves and controls dropped."""
    codes = [int(code[1:], 16) if code[0] == "x" else int(code) for code in references[0][2:-1].split(";&#")]
    units = "".join(chr(code) for code in codes if code <= 0x10FFFF).encode("utf-16-le", "surrogatepass")
    return "".join(f"&#{ord(character)};" for character in _NOT_XML.sub("", units.decode("utf-16-le", "ignore")))


def _elements(file: ExportFile) -> Iterator[str]:
    """A "<" cannot occur inside a value, so every "<sms " or "<mms " opens a message."""
    pieces: list[str] = []
    size, carried = 0, ""
    with file.text() as stream:
        while chunk := stream.read(1 << 20):
            text = carried + chunk
            cut = text.rfind("<", -5) if "<" in text[-5:] else len(text)
            continued, *opened = _START.split(text[:cut])
            carried = text[cut:]
            pieces += [continued] if pieces else []
            size += len(continued)
            for start in opened:
                if pieces:
                    yield "".join(pieces)
                pieces, size = [start], len(start)
            if size > limits.RECORD_BYTES:
                raise Unreadable(f"one message is over the limit of {limits.RECORD_BYTES:,} bytes")
    last, closing, _ = ("".join(pieces) + carried).partition("</smses")
    if pieces:
        yield last
    if pieces and not closing:
        raise Unreadable("the file ends too early; back up again", "end of file")


FORMAT = Format("SMS Backup & Restore", recognises, lambda file: with_tapbacks(read(file)))
