"""Links and tags that tell what the gate would withhold. The reader cannot make out words that are run together."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from iremember_cli.reader import wordlists
from iremember_cli.reader.secrets.announcing import WRAPPING, Place
from iremember_cli.text import word_parts

_TARGET = re.compile(r"(?:://|(?<![\w.])www\.|(?<![\w.@/])(?=[a-z\d-]{1,63}\.[a-z]{2,6}/))(\S+)|(?<![\w&])#(\w+)")
_SHORTEST_PART = 3  # the random id in a link is full of shorter ones


def find(text: str, previous: str) -> Iterator[Place]:
    """ "https://fund.example/help-helen-fight-leukemia", "#HelenBeatsCancer"."""
    for match in _TARGET.finditer(text) if "/" in text or "#" in text or "www." in text else ():
        group = 1 if match[1] else 2
        written = match[group].rstrip(WRAPPING + "!")
        target = unquote(written)
        parts = [target[start:stop] for start, stop in word_parts(target) if stop - start >= _SHORTEST_PART]
        # The reader does see a tag of one word.
        if len(parts) > 1 and wordlists.sensitivity(" ".join(parts))[0]:
            yield match.start(group), match.start(group) + len(written)
