"""Keys that machines make: API keys and tokens, private keys, and the seed phrases of wallets."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

from iremember_cli.lang.tokens import folded as folded_word
from iremember_cli.lang.tokens import is_arabic
from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.reader.secrets.announcing import REACH, Place, announcers, asks_for
from iremember_cli.text import WORD, fold

_LONG_TOKEN = re.compile(r"(?<![\w+/=#@.-])[A-Za-z0-9][A-Za-z0-9+/_.:=-]{15,}")
_LINK = re.compile(r"(?:://|www\.|\b[a-z\d-]{1,63}\.[a-z]{2,6}/)\S+")
# OpenAI and Anthropic, Stripe, GitHub, GitLab, Slack, Hugging Face, npm, Google, AWS, a JSON web token, a Telegram bot.
_ISSUED = re.compile(
    r"(?<![^\W_])(?:(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_|AIza)(?=\S*[A-Z\d])"
    r"[\w-]{16,}|A[KS]IA[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\d{8,10}:AA[\w-]{30,})",
    re.ASCII,
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\s*([A-Za-z0-9+/=\s]*[A-Za-z0-9+/=])")
_UNANNOUNCED_LENGTH = 24
_RANDOM_SWITCHES = 0.4  # random letters and digits change kind at 0.6 of their steps, a name in CamelCase at 0.3
_SEED_WORDS = 12
_ANNOUNCED_SEED_WORDS = 10
_SEED_LANGUAGES = ("english", "french", "spanish")  # BIP 39 has no list in German or Arabic


def find(text: str, previous: str) -> Iterator[Place]:
    if _LONG_TOKEN.search(text):
        yield from (match.span() for match in _ISSUED.finditer(text))
        yield from (match.span(1) for match in _PRIVATE_KEY.finditer(text))
        # The id in a link to a video or a document looks random too.
        without_links = _LINK.sub(lambda link: " " * len(link[0]), text)
        for token in _LONG_TOKEN.finditer(without_links):
            yield from _key(text, token, previous)
    if len(text) > 4 * _ANNOUNCED_SEED_WORDS:
        yield from _seed_phrases(text, previous)


def _key(text: str, token: re.Match[str], previous: str) -> Iterator[Place]:
    setting = re.match(r"[A-Za-z_.-]+[=:](?=[^=])", token[0])
    start = token.start() + (setting.end() if setting else 0)
    key = text[start : token.end()].rstrip(".:")
    kinds = ["0" if letter.isdigit() else "A" if letter.isupper() else "a" for letter in key if letter.isalnum()]
    switches = sum(a != b for a, b in pairwise(kinds))
    if _is_announced("keys", text, start, previous):
        is_key = len(kinds) >= 16 and switches >= 4
    else:
        is_key = (
            len(kinds) >= _UNANNOUNCED_LENGTH and len(set(kinds)) == 3 and switches >= _RANDOM_SWITCHES * len(kinds)
        )
    if is_key and not re.search(r"\.[a-z]{2,4}$", key):  # a file's name
        yield start, start + len(key)


def _seed_phrases(text: str, previous: str) -> Iterator[Place]:
    """Twelve words in a row from a wallet's list; or, when announced, many words with no grammar between them."""
    found = [word for word in WORD.finditer(text) if not word[0].isdecimal()]
    if len(found) < _ANNOUNCED_SEED_WORDS:
        return
    # A word before a colon introduces the list.
    folded = {word: "" if text.startswith(":", word.end()) else folded_word(word[0]) for word in found}
    for listed in _seed_words():
        wanted = [word in listed for word in folded.values()]
        for run in _runs(found, wanted) if sum(wanted) >= _SEED_WORDS else ():
            if len(run) >= _SEED_WORDS and len({folded[word] for word in run}) * 2 > _SEED_WORDS:
                yield run[0].start(), run[-1].end()
    named = announcers("seed_phrases", text)
    if named or asks_for("seed_phrases", previous):
        inside = {place for match in named for place in range(*match.span())}
        for run in _runs(found, [word.start() not in inside and not _is_grammar(folded[word]) for word in found]):
            if len(run) >= _ANNOUNCED_SEED_WORDS and _is_announced("seed_phrases", text, run[0].start(), previous):
                yield run[0].start(), run[-1].end()


def _runs(found: list[re.Match[str]], wanted: list[bool]) -> Iterator[list[re.Match[str]]]:
    for is_wanted, pairs in groupby(zip(found, wanted, strict=True), lambda pair: pair[1]):
        if is_wanted:
            yield [word for word, _ in pairs]


def _is_announced(key: str, text: str, start: int, previous: str) -> bool:
    return bool(announcers(key, text[max(start - REACH, 0) : start])) or (start < REACH and asks_for(key, previous))


def _is_grammar(word: str) -> bool:
    return not word or is_arabic(word) or (word in anywhere("markers") and word not in _seed_words()[0])


@cache
def _seed_words() -> list[frozenset[str]]:
    from mnemonic import Mnemonic

    return [frozenset(map(fold, Mnemonic(language).wordlist)) for language in _SEED_LANGUAGES]
