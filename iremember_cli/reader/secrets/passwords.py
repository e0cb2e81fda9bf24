"""Passwords. The less a word looks like one, the more plainly it must be given as one."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.reader.secrets.announcing import (
    MASK,
    REACH,
    SENTENCE_END,
    WRAPPING,
    Place,
    announcers,
    asks_for,
    is_listed,
)
from iremember_cli.reader.secrets.numbers import TIME_OR_ORDINAL
from iremember_cli.text import fold

Token = re.Match[str]

_TOKEN = re.compile(r"[:=]|[^\s:=]\S*")
_QUOTED = re.compile(r"[\"“«„‘]\s?([^\"”»“\n]{1,80}?)\s?[\"”»“’](?!\w)")
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.]+"
_BESIDE_EMAIL = re.compile(rf"{_EMAIL}(\s*[/:|,;\n]\s*|\s+-\s+|\s+)(\S+)")
_PAIR = re.compile(r"\S+ [/|] (\S+)")
_IN_LINK = re.compile(r"://[^\s:/@]{0,64}:([^\s/]{1,128})@")
_PARAMETER = re.compile(r"[?&#;](?:\w{0,20}(?:password|passwd|pwd|token|secret|api_?key)|pass|key)=([^\s&#]+)", re.I)
_GROUPS = re.compile(
    r"(?=[A-Z ]{0,12}\d)[A-Z\d]{3,6}(?: [A-Z\d]{3,6}\b)+"
)  # routers print their keys so: 4F2A 9C11 B7D0
_ARABIZI = re.compile(
    r"(?:[235-9]|[A-Z])?[a-z]+(?:(?:[235-9]{1,2}[a-z]+)+[235-9]?)?"
)  # digits stand for letters: ma3lish
_MEASURE = re.compile(r"[\d.,]+[^\W\d_]{1,5}")
_NEAR_TOKENS = 7
_FAR = 5 * REACH
_PHRASE_WORDS = 3


def find(text: str, previous: str) -> Iterator[Place]:
    logins = announcers("logins", text)
    for match in announcers("passwords", text):
        if text.endswith(("?", "&"), 0, match.start()):  # a link's parameter ends at the next one
            continue
        yield from _announced(text, match)
        yield from _given_late(text, match)
        sentence_start = match.start() - len(SENTENCE_END.split(text[max(match.start() - _FAR, 0) : match.start()])[-1])
        yield from (_bare(token) for token in _tokens(text, sentence_start, match.start()) if _is_mixed(token[0]))
        yield from (_bare(token) for token in _tokens(text, match.end(), match.end() + _FAR) if _is_mixed(token[0]))
    for match in announcers("sometimes_passwords", text):
        after_login = any(0 < match.start() - login.end() <= REACH for login in logins)
        given = _after_links(_tokens(text, match.end(), match.end() + REACH))
        if after_login and given and ":" in text[match.end() : given[0].start()]:
            yield from _announced(text, match)
        elif given and (_is_mixed(given[0][0]) or (after_login and _could_be_password(given[0][0]))):
            yield _bare(given[0])
    for match in logins:
        yield from _beside_login(text, match)
    if "@" in text or "=" in text:
        yield from (match.span(1) for pattern in (_IN_LINK, _PARAMETER) for match in pattern.finditer(text))
        for match in _BESIDE_EMAIL.finditer(text):
            if _is_scrambled(match[2]) or (match[1].strip() in ("/", ":", "|") and _is_mixed(match[2])):
                yield _bare(match, 2)
    if previous:
        yield from _reply(text, previous)


def _announced(text: str, match: re.Match[str]) -> Iterator[Place]:
    """ "The wifi password is sunflower"."""
    tokens = _tokens(text, match.end(), match.end() + _FAR)
    announced, same_clause = False, True
    for index, token in enumerate(islice(tokens, _NEAR_TOKENS)):
        word = token[0].rstrip(WRAPPING)
        if token[0].endswith((":", "=")) or is_listed(word, "links"):
            announced = same_clause
        elif is_listed(word, "conjunctions"):
            announced = same_clause = False
        elif token[0] in ('"', '":', "'"):
            continue
        elif quoted := _QUOTED.match(text, token.start()):
            yield quoted.span(1)
            return
        elif groups := _GROUPS.match(text, token.start()):
            yield groups.span()
            return
        elif _looks_secret(word) and (announced or not index or not _ARABIZI.fullmatch(word)):
            yield _bare(token)
            return
        elif announced and (phrase := _phrase(text, tokens[index:], is_field=index == 1 and _is_field(text, match))):
            yield token.start(), _bare(phrase[-1])[1]
            return
        elif token[0].endswith((".", "!")):
            return
        else:
            announced = False


def _given_late(text: str, match: re.Match[str]) -> Iterator[Place]:
    """ "The password for the account that we all share is sunflower"."""
    sentence = SENTENCE_END.split(text[match.end() : match.end() + _FAR])[0]
    tokens = _tokens(text, match.end(), match.end() + len(sentence))
    if len(tokens) > _NEAR_TOKENS and is_listed(tokens[0][0], "of"):
        for index in range(1, len(tokens) - 1):
            if is_listed(tokens[index][0], "conjunctions") and not is_listed(tokens[index][0], "relatives"):
                return
            is_link = is_listed(tokens[index][0], "links") and not is_listed(tokens[index][0], "of")
            phrase = _phrase(text, tokens[index + 1 :]) if is_link or tokens[index][0].endswith(":") else []
            if phrase and (phrase[-1] is tokens[-1] or phrase[-1][0].endswith(",")):
                yield phrase[0].start(), _bare(phrase[-1])[1]


def _beside_login(text: str, match: re.Match[str]) -> Iterator[Place]:
    """ "Login: sam / sunflower", "the wifi is Blue5ky"."""
    tokens = _tokens(text, match.end(), match.end() + REACH)
    given = _after_links(tokens)
    if given and given[0] is not tokens[0] and _is_mixed(given[0][0]):
        yield _bare(given[0])
    yield from (_bare(token) for token in tokens if _is_scrambled(token[0]))
    for token in given[:3]:
        pair = _PAIR.match(text, token.start())
        is_last = pair and text[pair.end() : pair.end() + 1] in ("", "\n")
        if pair and (_looks_secret(pair[1].rstrip(WRAPPING)) or (is_last and _could_be_password(pair[1]))):
            yield _bare(pair, 1)


def _reply(text: str, previous: str) -> Iterator[Place]:
    """To a message about a password."""
    asked = asks_for("passwords", previous)
    if not asked and not asks_for("logins", previous):
        return
    tokens = _after_links(_tokens(text, 0, _FAR))
    is_secret = _is_scrambled if not asked else _looks_secret if len(tokens) <= _PHRASE_WORDS else _is_mixed
    yield from (_bare(token) for token in tokens if is_secret(token[0].rstrip(WRAPPING)))
    last = previous.rstrip()
    if asked and tokens and (last.endswith(("?", "؟", ":")) or is_listed(last.rpartition(" ")[2], "links")):
        is_phrase = len(tokens) > _PHRASE_WORDS and text.isascii() and _phrase(text, tokens) == tokens
        if is_phrase or (len(tokens) == 1 and len(text) >= 6 and _could_be_password(tokens[0][0])):
            yield tokens[0].start(), tokens[-1].end()


def _phrase(text: str, tokens: Sequence[Token], *, is_field: bool = False) -> Sequence[Token]:
    """The words of a password that is made of words. A sentence has small words between its own; this has none."""
    clause: list[Token] = []
    for token in tokens:
        if clause and ("\n" in text[clause[-1].end() : token.start()] or not token[0][0].isalnum()):
            break
        clause.append(token)
        if token[0].endswith((*WRAPPING, "!", ":")):
            break
    if is_field and len(clause) >= _PHRASE_WORDS and len(clause) == len(tokens) and _is_plain(clause):
        return clause
    run = clause[: next((i for i, token in enumerate(clause) if i and _is_small_word(token[0])), len(clause))]
    first = run[0][0].rstrip(WRAPPING)
    if first == MASK or _could_be_password(first) or (len(run) >= _PHRASE_WORDS and not _is_small_word(first)):
        return run
    return run if len(run) > _PHRASE_WORDS and not _is_grammar(first) else []


def _is_field(text: str, match: re.Match[str]) -> bool:
    """A line that opens with "Password:" or "Wifi password:" holds nothing else."""
    before = text[max(match.start() - REACH, 0) : match.start()].rpartition("\n")[2].split()
    opens = len(before) <= 1 and not any(map(_is_grammar, before))
    return opens and text[match.end() : match.end() + 2].lstrip().startswith((":", "="))


def _is_plain(tokens: Sequence[Token]) -> bool:
    return all(token[0].rstrip(".").isalpha() for token in tokens)


def _tokens(text: str, start: int, stop: int) -> list[Token]:
    """Those that start before `stop`, each whole."""
    whole = _TOKEN.finditer(text, start, stop + _FAR if stop - start >= REACH else stop)
    return [token for token in whole if token.start() < stop]


def _after_links(tokens: list[Token]) -> list[Token]:
    first = next((i for i, it in enumerate(tokens) if it[0] not in ":=" and not is_listed(it[0], "links")), len(tokens))
    return tokens[first:]


def _bare(match: re.Match[str], group: int = 0) -> Place:
    """Without the punctuation around it."""
    start, word = match.start(group), match[group]
    return start + len(word) - len(word.lstrip(WRAPPING)), start + len(word.rstrip(WRAPPING))


def _looks_secret(word: str) -> bool:
    """Digits, inner symbols or inner capitals: no ordinary word."""
    if len(word) < 5 or "://" in word or MASK in word or word.startswith("www.") or TIME_OR_ORDINAL.fullmatch(word):
        return False
    if re.fullmatch(r"[\d:/.-]+", word):
        return word.isdecimal()
    return not re.fullmatch(_EMAIL, word) and bool(re.search(r"\d|[_#$%&*@!]\w|[a-z]{3}[A-Z][a-z]{3}", word))


def _is_mixed(word: str) -> bool:
    """Letters with digits or inner symbols, but no measure, tag or mention."""
    word = word.strip(WRAPPING)
    mixed = re.search(r"[^\W\d_]", word) and re.search(r"\d|\w[#$%&*@!]\w", word)
    return (
        bool(mixed)
        and len(word) >= 6
        and word[0] not in "#@"
        and _looks_secret(word)
        and not (_MEASURE.fullmatch(word) or _ARABIZI.fullmatch(word))
    )


def _is_scrambled(word: str) -> bool:
    """Mixed beyond what the name of a flight or a product is."""
    word = word.strip(WRAPPING)
    return _is_mixed(word) and bool(re.search(r"[#$%&*@!]|[^\W\d_]\d+[^\W\d_].*\d|^[A-Za-z][a-z]{3,}\d{4}", word))


def _could_be_password(word: str) -> bool:
    return len(word) >= 4 and MASK not in word and not is_listed(word, "not_passwords")


def _is_grammar(word: str) -> bool:
    return fold(word.strip(WRAPPING + "!")) in anywhere("markers") or is_listed(word, "links", "conjunctions", "of")


def _is_small_word(word: str) -> bool:
    return _is_grammar(word) or is_listed(word, "not_passwords") or fold(word.strip(WRAPPING)) in anywhere("not_names")
