"""Telling what a person typed in WhatsApp from what the app wrote in their name."""

import re

from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.senders import clean_name, without_marks
from iremember_cli.sources.stamped import MARKS, Stamped

_NO_MARKS = dict.fromkeys(map(ord, MARKS))  # those around a mention stay
_QUOTE = re.compile('["“”„«»]')
_ANDROID_FILE = re.compile(r"(.{1,255}\.\w{1,8})\s?\(([^()]{4,40})\)")
_ANDROID_NAME = re.compile(r"[A-Z]{3}-\d{8}-WA\d+\.")
_IOS_FILE = re.compile(r"<\s?[^<>:\n]{2,30}:\s?([^<>\n]{1,255}\.\w{1,8})\s?>")
_DOCUMENT = re.compile(
    r".{1,255} • \d+ \w+|.{1,255}\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|zip|vcf|odt|pages|epub)", re.IGNORECASE
)
_TAG = re.compile(r"<[^<>\n]{4,60}>")
_POLL_OPTION = re.compile(r"^\w+\s?: .*\(\d+\s\w+\)$", re.MULTILINE)
_PLACE = re.compile(r"[^\n]{1,200}: https://(?:maps\.google\.com/\?q=|foursquare\.com/v/)\S+")
_MENTION = re.compile("@\u2068([^\u2068\u2069]*)\u2069")


def split_sender(record: Stamped) -> tuple[str, str]:
    """The sender and the body. A notice has no sender, even if the group title that it quotes holds a colon."""
    name, body = record.spoken()
    is_inside_quote = len(_QUOTE.findall(name)) % 2 and _QUOTE.search(body)
    if is_inside_quote or (name.count(" ") >= 3 and is_marker(name, "whatsapp", "before_colon")):
        return "", record.rest
    name = clean_name(name)
    return name.lstrip("~ ") or name, body


def attached_file(body: str) -> str | None:
    if "(" not in body and "<" not in body:
        return None
    body = without_marks(body)
    android = _ANDROID_FILE.fullmatch(body.partition("\n")[0].strip())
    if android and (is_marker(android[2], "whatsapp", "attached") or _ANDROID_NAME.match(android[1])):
        return android[1]
    return ios[1] if (ios := _IOS_FILE.search(body)) else None


def typed_text(record: Stamped, name: str, body: str, knows_language: bool) -> str:
    """Empty for a notice, a call, a poll or a placeholder; a caption is kept."""
    body = _without_suffixes(body.rstrip())
    text = body.translate(_NO_MARKS).strip()
    first, _, rest = text.partition("\n")
    if attachment := attached_file(body):
        caption = _IOS_FILE.sub("", text).strip() if _IOS_FILE.search(text) else rest.strip()
        return "" if _DOCUMENT.fullmatch(caption) or attachment.startswith(caption + ".") else caption
    if is_marker(first, "whatsapp", "media") or (not knows_language and " " in first and _TAG.fullmatch(first)):
        return rest.strip()
    is_poll = first.endswith(":") and " " not in first.strip(" :") and _POLL_OPTION.search(rest)
    if is_poll or text == "null" or _PLACE.fullmatch(text) or is_marker(text, "whatsapp", "encryption"):
        return ""
    if is_marker(text, "whatsapp", "placeholders") or is_marker(text, "whatsapp", "deleted_by_owner"):
        return ""
    return "" if record.closer != "-" and _is_ios_notice(body, text, name, knows_language) else text


def without_mentions(text: str) -> tuple[str, tuple[str, ...]]:
    """The text with each mention as a plain @name, and those names."""
    names = [clean_name(name).lstrip("~ ") for name in _MENTION.findall(text)]
    plain = iter(names)
    text = _MENTION.sub(lambda _: "@" + next(plain), text)
    return without_marks(text), tuple(name for name in dict.fromkeys(names) if name[:1].isalpha())


def _without_suffixes(body: str) -> str:
    """Drop "<This message was edited>", then the "image omitted" that iOS puts after a caption."""
    if body.endswith(">") and is_marker(body[body.rfind("<") :], "whatsapp", "edited"):
        body = body[: body.rfind("<")].rstrip(MARKS + " ")
    cut = max(body.rfind("\u200e"), body.rfind("\u200f"))
    if cut > 0 and is_marker(body[cut:], "whatsapp", "media"):
        caption = body[:cut].rstrip()
        return "" if _DOCUMENT.fullmatch(without_marks(caption)) else caption
    return body


def _is_ios_notice(body: str, text: str, name: str, knows_language: bool) -> bool:
    """iOS opens its own lines with a direction mark. Typed text can too, so the wording decides where it is known."""
    if not body.startswith(("\u200e", "\u200f")):
        return False
    if is_marker(text, "whatsapp", "notices") or is_marker(text, "whatsapp", "group_events"):
        return True
    if not body.startswith("\u200e"):  # keyboards put the other mark before ordinary Arabic
        return False
    return not knows_language or "\u200e" in body[1:] or name in clean_name(text)
