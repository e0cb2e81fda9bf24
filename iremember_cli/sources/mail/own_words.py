"""What the sender of a mail wrote: no quoted reply, forwarded mail or signature."""

import re
from itertools import groupby

from iremember_cli.sources.html_text import markup_as_text
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.prose import unwrapped
from iremember_cli.sources.senders import without_marks
from iremember_cli.text import WORD, words

_NOT_OWN = (
    ".gmail_quote, .gmail_signature, .gmail_attr, .yahoo_quoted, .moz-signature, .moz-cite-prefix, "
    ".moz-forward-container, .protonmail_quote, .protonmail_signature_block, #Signature, #AppleMailSignature"
)
_RULE = re.compile(r"--\s?|_{20,}")  # above a signature, and above what Outlook quotes
_FIELD = re.compile(r"\**([^\W\d][\w -]{0,20}?)\s?:\**(?:\s|$)")
_DATE_OR_ADDRESS = re.compile(r"\d[:./-]\d\d|\b(?:19|20)\d\d\b|\S@\S")
_PLACEHOLDER = re.compile(r"\[(?:cid|image):[^\[\]]*\]|(?<=\S)<(?:mailto|https?|tel):[^<>\s]*>|\ufffc")
_POSTSCRIPT = re.compile(r"\W*P\.?\s?[SD]\b", re.IGNORECASE)
_ATTRIBUTION_LINES = 3
_SIGNATURE_LINES = 12
_SIGNATURE_WORDS = 8  # of one line


def html_as_text(markup: str) -> str:
    """A paragraph a line, with empty lines between them as in plain mail."""
    return markup_as_text(markup, without=_NOT_OWN).replace("\n", "\n\n")


def own_words(text: str, sender_name: str) -> str:
    lines = [line.rstrip() for line in _PLACEHOLDER.sub("", without_marks(text)).split("\n")]
    lines = _without_signature(_without_quotes(lines), sender_name)
    paragraphs = (list(group) for has_text, group in groupby(lines, bool) if has_text)
    return "\n".join(line for paragraph in paragraphs for line in unwrapped(paragraph))


def _without_quotes(lines: list[str]) -> list[str]:
    """A reply may stand above, below or between the lines that it quotes. Unmarked ones run to the end."""
    kept: list[str] = []
    for index, line in enumerate(lines):
        if line.lstrip().startswith(">"):
            if index and not lines[index - 1].lstrip().startswith(">"):
                del kept[_attribution_start(kept) :]
                kept.append("")
        elif _RULE.fullmatch(line) or is_marker(line.strip("-_ :"), "mail", "dividers") or _opens_headers(lines, index):
            break
        else:
            kept.append(line)
            if is_marker(line, "mail", "attributions") and (start := _attribution_start(kept)) < len(kept):
                del kept[start:]
                if not next(filter(None, lines[index + 1 : index + 6]), ">").lstrip().startswith(">"):
                    break
    return kept


def _attribution_start(lines: list[str]) -> int:
    """Where "On 14 March, Ada wrote:" begins if the lines end with it, in any language and perhaps wrapped."""
    end = len(lines)
    while end and not lines[end - 1]:
        end -= 1
    if not end or not lines[end - 1].endswith(":"):
        return len(lines)
    start = None
    for index in range(end - 1, max(end - 1 - _ATTRIBUTION_LINES, -1), -1):
        if not lines[index] or (index < end - 1 and lines[index].endswith(("!", "?"))):
            break
        if _DATE_OR_ADDRESS.search(lines[index]):
            start = index
            if re.search(r"\d[:./]\d\d|\d{4}", lines[index].partition("@")[0]):
                break
    return len(lines) if start is None else start


def _opens_headers(lines: list[str], index: int) -> bool:
    """The From, Sent, To and Subject lines that Outlook puts above what it quotes."""
    if not (first := _FIELD.match(lines[index])) or not is_marker(first[1], "mail", "from"):
        return False
    following = filter(None, map(_FIELD.match, lines[index + 1 : index + 10]))
    return sum(is_marker(found[1], "mail", "fields") for found in following) >= 2


def _without_signature(lines: list[str], sender_name: str) -> list[str]:
    """It starts at the sender's own name near the end, unless sentences follow that are no legal notice."""
    written = [index for index, line in enumerate(lines) if WORD.search(line)]
    end = next((index for index in written if is_marker(lines[index], "mail", "disclaimers")), len(lines))
    lines = ["" if is_marker(line, "mail", "sent_from") else line for line in lines[:end]]
    name = set(words(sender_name))
    for index in [index for index in written if index < end][1:][-_SIGNATURE_LINES:]:
        signed = words(re.split(r"[|,]", lines[index])[0])
        if signed and name.issuperset(signed):
            stop = next((at for at in range(index, len(lines)) if _POSTSCRIPT.match(lines[at])), len(lines))
            if not any(map(_is_sentence, lines[index:stop])):
                return lines[:index] + lines[stop:]
    return lines


def _is_sentence(line: str) -> bool:
    count = len([word for word in line.split() if word.isalpha()])
    return (count > _SIGNATURE_WORDS and "|" not in line) or (count > 2 and line.endswith((".", "!", "?", "؟")))
