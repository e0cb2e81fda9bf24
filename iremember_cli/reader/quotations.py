"""Which parts of a text are somebody else's words: quoted, block-quoted, or pasted from another chat.

Only the text is looked at, so that stored text can be judged again. An export that marks a quotation or a link preview
in its own way is given "> " before each such line by its importer.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from operator import itemgetter

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import tokenize
from iremember_cli.text import WORD, words

Quotation = tuple[int, int]  # start and stop, in code points

_MAY_QUOTE = re.compile(r"[\"“”„«»‘’‹›>:：—–\n]|(?<!\w)'")
_LINE = re.compile(r"[^\n]+")
_BLOCK = re.compile(r"\s*>+(?: |$|(?=[^\W_]{2}|I ))")
_DIALOGUE = re.compile(r"\s*[—–-] ?\w")
_DAY = r"\d{1,4}[./-]\d\d?(?:[./-]\d{1,4})?\.?"
_CLOCK = r"\d\d?[:.h]\d\d(?:[:.]\d\d)?(?:\s?(?:[AaPp]\.?\s?[Mm]\.?|[صم]))?"
_STAMP = rf"(?:{_DAY}[,،]?\s(?:\w{{1,3}}\s)?{_CLOCK}|{_CLOCK}[,،]?\s{_DAY})"
_NAME = r"[^:\n\[\]]{1,60}"
_PASTED_HEADER = re.compile(
    rf"\[{_STAMP}\]\s?{_NAME}:(?:\s|$)"  # WhatsApp, and Telegram on a phone
    rf"|^{_STAMP}\s[-–]\s{_NAME}:(?:\s|$)"  # a line of a WhatsApp export
    rf"|^{_NAME},\s\[[^\[\]]{{0,24}}{_CLOCK}\]:?\s*$"  # Telegram Desktop
    rf"|^{_NAME}\s—\s(?:{_STAMP}|\S+\s\w{{1,3}}\s(?:las?\s)?{_CLOCK})\s*$"  # Discord
    rf"|^(?:\[?{_CLOCK}\]?\s)?<[\w|-]{{2,20}}>\s(?!.*</)"  # IRC
)
_TIMED_NAME = re.compile(rf"\s*(?P<name>[^\d:\n\[(]{{1,40}}?),?\s+[\[(]?(?:{_STAMP}|{_CLOCK})[\])]?\s*$")  # Slack
_LABEL = re.compile(
    rf"\s*(?:[\[(]?(?:{_STAMP}|{_CLOCK})[\])]?\s(?:-\s)?)?(?P<name>[^\W\d][^\d:\n,!?()\"]{{0,40}})"
    r"(?:\([^()]{1,30}\)\s?)?[:：](?:\s|$)"
)
_COLON = re.compile(r"(?<!\d)[:：](?=\s|$)|(?<=\d)[:：]\s*$|[👇⬇](?=\W*$)")
_MARK = re.compile(r"[\"“”„«»‹›]|(?<![^\s(\[:])['‘‚](?=\w)|(?<=\S)['’‘](?!\w)")
_CLOSERS = {
    '"': '"”“',
    "“": '”"“',
    "„": '“”"',
    "”": '“”"',
    "«": "»",
    "»": "«",
    "‹": "›",
    "'": "'’",
    "‘": "’'",
    "‚": "‘’",
}
_SENTENCE_END = re.compile(r"[.!?…؟]\s|\n")
_GAP = re.compile(r"\W+$")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]")
_LEAD = 100  # characters before a quotation in which its speaker is looked for
_TAIL = 30  # and after it
_NAME_WORDS = 3
_SPEECH_WORDS = 7  # more than any title or scare quote has


def find_quotations(text: str, known_names: Collection[str] = (), *, is_entry: bool = False) -> list[Quotation]:
    """`known_names` are folded words of other people's names. In a journal entry each line is a paragraph."""
    marked = [*_by_line(text, known_names, is_entry), *_between_marks(text)] if _MAY_QUOTE.search(text) else []
    return merged([*marked, *_without_marks(text)])


def merged(quotations: Iterable[Quotation]) -> list[Quotation]:
    result: list[Quotation] = []
    for start, stop in sorted(quotations):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(stop, result[-1][1])
        elif start < stop:
            result.append((start, stop))
    return result


def clipped(quotations: Sequence[Quotation], start: int, stop: int) -> list[Quotation]:
    """The parts that lie between two offsets, counted from the first. `quotations` are merged."""
    inside = quotations[bisect_right(quotations, start, key=itemgetter(1)) : bisect_left(quotations, (stop,))]
    return merged((max(first, start) - start, min(last, stop) - start) for first, last in inside)


def quoted_sentences(sentences: Sequence[str], quotations: Sequence[Quotation]) -> frozenset[int]:
    """The sentences that hold a quoted word. Offsets count in the sentences joined together."""
    if not quotations:
        return frozenset()
    text = "".join(sentences)
    shown = blanked(text, quotations)
    bounds = list(accumulate(map(len, sentences), initial=0))
    pieces = (slice(bounds[index], bounds[index + 1]) for index in range(len(sentences)))
    return frozenset(index for index, at in enumerate(pieces) if WORD.findall(text[at]) != WORD.findall(shown[at]))


def blanked(text: str, quotations: Iterable[Sequence[int]]) -> str:
    """The writer's own words at their own offsets, with an ellipsis for each quotation."""
    characters = list(text)
    for start, stop in quotations:
        characters[start:stop] = "…".ljust(stop - start)
    return "".join(characters)


def _by_line(text: str, known_names: Collection[str], is_entry: bool) -> Iterator[Quotation]:
    lines = [(line.start(), line.end(), _INVISIBLE.sub("", line[0])) for line in _LINE.finditer(text)]
    lines = [line for line in lines if line[2].strip()]
    is_transcript = any(_says(label["name"], "me", wholly=True) for *_, line in lines if (label := _LABEL.match(line)))
    is_announced = in_dialogue = in_paste = False
    previous_stop = 0
    for start, stop, line in lines:
        # What was pasted into a message runs on to the next empty line.
        follows_blank = text.count("\n", previous_stop, start) > 1
        in_paste = in_paste and not is_entry and not follows_blank
        previous_stop = stop
        in_dialogue = bool(_DIALOGUE.match(line)) and (in_dialogue or is_announced or _is_dialogue(line))
        is_letter = is_announced and follows_blank and not (_MARK.match(line) or _BLOCK.match(line) or in_dialogue)
        if is_letter or line.startswith(">>> ") or (_heads_forward(line) and not is_entry):
            yield start, len(text)
            return
        if _heads_forward(line):
            is_announced = True
        elif _BLOCK.match(line) or in_dialogue:
            yield start, stop
            is_announced = False
        elif in_paste or (is_announced and not _MARK.match(line.lstrip())):
            yield start, stop
            is_announced, in_paste = bool(_PASTED_HEADER.search(line)) and line.rstrip()[-1] in "]:", True
        elif (opening := _where_speech_opens(line, known_names, is_transcript)) is not None:
            is_announced, in_paste = not WORD.search(line, opening), True
            if not is_announced:
                yield start + opening, stop
        else:
            is_announced = False


def _heads_forward(line: str) -> bool:
    """ "Forwarded message", "Forwarded from Ada", or the "From: Ada <ada@example.org>" of a pasted mail."""
    opening = " ".join(words(line[:_LEAD])[:2])
    is_mail = "@" in line and _says(line.partition(":")[0], "from", wholly=True)
    return is_mail or _says(line, "forwarded", wholly=True) or _says(opening, "forwarded_from", wholly=True)


def _where_speech_opens(line: str, known_names: Collection[str], is_transcript: bool) -> int | None:
    """After "[14/03, 09:10] Ada:", "Ada:" or "Ada wrote:". Speech inside quotation marks is found by its marks."""
    if header := _PASTED_HEADER.search(line):
        return header.end()
    if (header := _TIMED_NAME.match(line)) and _is_speaker(header["name"], known_names):
        return header.end()
    label = _LABEL.match(line)
    if label and not _says(label["name"], "me", wholly=True):
        is_short = len(words(label["name"])) <= _NAME_WORDS
        if (is_transcript and is_short) or _is_speaker(label["name"], known_names):
            return None if _MARK.match(line, label.end()) else label.end()
    for colon in _COLON.finditer(line):
        speech = line[colon.end() : colon.end() + _LEAD].lstrip()
        if not _MARK.match(speech) and _reporter(_lead(line, colon.start())) == "other":
            return colon.end()
    return None


def _is_speaker(label: str, known_names: Collection[str]) -> bool:
    if " " in label.strip() and _says(label.split()[0], "from", wholly=True):
        label = label.split(maxsplit=1)[1]
    parts = words(label)
    is_name = 0 < len(parts) <= _NAME_WORDS and (parts[0] in known_names or is_given_name(parts[0]))
    has_other_words = any(word.islower() and word not in known_names for word in label.split()[1:])
    return (is_name and not has_other_words) or _says(label, "speaker", wholly=True)


def _is_dialogue(line: str) -> bool:
    """As French and Spanish set speech: "— Je pars, dit-elle." A hyphen alone is a bullet."""
    return not line.lstrip().startswith("-") and _reporter(line[: 4 * _LEAD]) == "other"


def _between_marks(text: str) -> Iterator[Quotation]:
    """Innermost marks are closed first. A quotation whose other end was withheld reaches the end of its line."""
    opened: list[re.Match[str]] = []
    for mark in _MARK.finditer(text):
        before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
        is_straight_opener = mark[0] in "\"'" and before in " \n(:[" and not after.isspace()
        depths = range(len(opened) - 1, max(len(opened) - 4, -1), -1)
        depth = next((depth for depth in depths if mark[0] in _CLOSERS[opened[depth][0]]), None)
        if depth is not None and not (is_straight_opener and after.isalnum()):
            start = opened[depth].start()
            del opened[depth:]
            if _is_speech(text, start, mark.end()):
                yield start, mark.end()
        elif mark[0] in _CLOSERS and not before.isalnum() and (after.isalnum() or before in " \n(:[") and after:
            opened.append(mark)
        elif mark[0] in '"”“»' and text[max(mark.start() - 2, 0) : mark.start()].rstrip().endswith(tuple(".!?…؟")):
            yield text.rfind("\n", 0, mark.start()) + 1, mark.end()
    for mark in opened[:_LEAD]:
        stop = end if (end := text.find("\n", mark.end())) >= 0 else len(text)
        if mark[0] not in "'‘" and _is_speech(text, mark.start(), stop):
            yield mark.start(), stop


def _without_marks(text: str) -> Iterator[Quotation]:
    """As people type it: "il m'a dit je pars", where reported speech would need a "que"."""
    tokens = tokenize(text)
    hits = phrasebook("quoting").find(tokens)
    verbs = {(hit.stop, hit.language) for hit in hits if hit.concept == "other"}
    stop = 0
    for hit in hits:
        start = tokens[hit.first].start
        if hit.concept.startswith("opens_speech") and (hit.first, hit.language) in verbs and start >= stop:
            pauses = ("",) if hit.concept == "opens_speech" else (",", "-", "–", "—")
            gap = _GAP.search(text, max(start - 4, 0), start)
            if gap and gap[0].strip() in pauses and _reporter(_lead(text, start)) == "other":
                stop = end.start() if (end := _SENTENCE_END.search(text, start)) else len(text)
                yield start, stop


def _is_speech(text: str, start: int, stop: int) -> bool:
    """Whether these marks hold somebody else's speech, and not a title, a scare quote or what the writer once said."""
    inside, lead = text[start + 1 : min(stop, start + 4 * _LEAD)].rstrip("\"'”“’‘»«› \u00a0\u202f"), _lead(text, start)
    spoken = WORD.findall(inside)
    tail = _SENTENCE_END.split(text[stop : stop + _TAIL])[0] if not inside.endswith(".") else ""
    before, after = _reporter(lead), _reporter(tail)
    # The writer's question does not make the answer theirs: `I asked how she was. "Tired."`
    is_answer = lead.endswith(tuple(".!?…؟")) or _says(lead.rpartition(",")[2], "speaker", wholly=True)
    reporter = after if after and (not before or inside.endswith(",")) else before
    if (reporter == "own" and not is_answer) or len(spoken) < 2:
        return False
    if reporter or lead.rstrip().endswith((":", "：")) or inside.endswith(tuple(".!?…؟,")):
        return True
    is_title = sum(word[0].isupper() for word in spoken[1:] if word != "I") * 2 >= len(spoken)
    return not is_title and (len(spoken) >= _SPEECH_WORDS or _says(inside, "first_person"))


def _lead(text: str, offset: int) -> str:
    return _SENTENCE_END.split(text[max(offset - _LEAD, 0) : offset].rstrip())[-1]


def _reporter(text: str) -> str | None:
    """Whose speech the last verb of saying reports: "own" for "I told her", "other" for "she told me"."""
    hits = [hit for hit in phrasebook("quoting").find(tokenize(text)) if hit.concept in ("own", "other")]
    last = max(hits, key=lambda hit: (hit.stop, -hit.first, hit.concept == "other"), default=None)
    return last.concept if last else None


def _says(text: str, concept: str, *, wholly: bool = False) -> bool:
    if wholly and len(text) > _LEAD:
        return False
    tokens = tokenize(text)
    hits = (hit for hit in phrasebook("quoting").find(tokens) if hit.concept == concept)
    return any(not wholly or (hit.first, hit.stop) == (0, len(tokens)) for hit in hits)
