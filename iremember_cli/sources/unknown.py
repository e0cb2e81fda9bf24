"""Why a file is in no known format, when more can be said than that."""

import re

from iremember_cli.sources.formats import Glimpse
from iremember_cli.sources.formats.note import is_mistakable
from iremember_cli.sources.formats.plain_json import LISTS, keys_under
from iremember_cli.sources.jsonstream import syntax_fault
from iremember_cli.sources.rows import layout_of
from iremember_cli.sources.tables import find_header

_TEXT_SUFFIXES = ("", ".txt", ".md", ".markdown", ".csv", ".tsv", ".json", ".jsonl", ".vcf", ".xml", ".journal")
_BY_SUFFIX = {
    ".daylio": "this is a Daylio backup; export your entries as CSV instead",
    ".xlsx": "this is a spreadsheet; save it as CSV UTF-8",
    ".xls": "this is a spreadsheet; save it as CSV UTF-8",
    ".ods": "this is a spreadsheet; save it as CSV UTF-8",
    ".docx": "this is a word processor's file; save it as plain text",
    ".odt": "this is a word processor's file; save it as plain text",
    ".rtf": "this is a word processor's file; save it as plain text",
    ".pst": "this is Outlook's own file; convert it to mbox first, as `readpst` does",
    ".msg": "this is Outlook's own file; save the mail as .eml instead",
    ".backup": "an app's own backup cannot be read; export the chats instead",
    ".crypt14": "an app's own backup cannot be read; export the chats instead",
    ".crypt15": "an app's own backup cannot be read; export the chats instead",
}
_OTHER_PAGES = {
    "chatlog__": "this is DiscordChatExporter's HTML; export again with the format JSON",
    "imessage-exporter": "this is imessage-exporter's HTML; run it again with -f txt",
    'class="page-body"': "this is Notion's HTML; export again as Markdown & CSV",
}
_HTML = re.compile(r"<!doctype html|<html", re.IGNORECASE)


def not_decodable(encoding: str) -> str:
    name = "UTF-8" if encoding == "utf-8-sig" else encoding
    return f"it is not {name} text; name its encoding, such as --encoding cp1252, cp1256 or utf-16"


def by_suffix(suffix: str) -> str | None:
    return _BY_SUFFIX.get(suffix.lower())


def diagnose(start: Glimpse) -> str | None:
    suffix = start.file.path.suffix.lower()
    opening = start.head[:2000]
    if not start.head.strip() or start.head.strip() in ("[]", "{}"):
        return "it is empty"
    if _HTML.search(opening):
        if advice := next((advice for mark, advice in _OTHER_PAGES.items() if mark in start.head), None):
            return advice
        return "this HTML page is not a chat from Telegram, Messenger or Instagram, nor an entry of Apple Journal"
    if start.file.path.match("manifest-*.json") and "http" in start.head:
        return "this only lists the zips of a Claude export; download those of the conversations and read them"
    if '"backupTimeMs"' in opening:
        return "this export of Signal was changed, and no longer has one JSON object a line; use the file as exported"
    if "<calls" in opening:
        return "this is a call log; back up your messages instead"
    if opening.startswith("gAAAA"):
        return "this journal is encrypted; run `jrnl --format json --file journal.json` and read that"
    if suffix not in _TEXT_SUFFIXES:
        return by_suffix(suffix)
    if not start.is_text or "\ufffd" in start.head[:-1]:
        return not_decodable(start.file.encoding) if suffix else None
    if missing := _missing_columns(start):
        return f'no column or key gives the {" or the ".join(missing)}; name them "timestamp", "sender" and "text"'
    if suffix == ".json" and start.file.export.is_single_file:
        return syntax_fault(start.file)
    if suffix in (".txt", ".md", ".markdown") and is_mistakable(start.lines):
        return (
            "it looks like a chat or a dated journal, but not in a layout that can be read; start each entry with"
            ' "## 2024-03-14", or each message with "2024-03-14 21:05 - Name: "'
        )
    return None


def _missing_columns(start: Glimpse) -> list[str]:
    candidates = [keys_under(start.shape, path) for path in ("", *LISTS)]
    if header := find_header(start.head, _nearly_messages):
        candidates.append(header.names)
    return next((layout_of(names).missing for names in candidates if _nearly_messages(names)), [])


def _nearly_messages(names: tuple[str, ...]) -> bool:
    return len(layout_of(names).missing) == 1 and len(layout_of(names).columns) >= 2
