"""What a block makes of chat titles, file names and other people's names."""

from collections.abc import Collection
from pathlib import PurePosixPath

from iremember_cli.blocklist import Blocklist
from iremember_cli.forget.traces import NameScores, find_traces
from iremember_cli.lang.given_names import is_given_name
from iremember_cli.people.names.forms import read_label
from iremember_cli.text import WORD, fold, word_parts, words

LEFT_OUT = "[…]"
UNNAMED = "(name forgotten)"  # stands for a chat title or a file name


def abridged(blocklist: Blocklist, label: str, kept: Collection[str]) -> str:
    """The words kept, and a number that keeps two labels apart once both are cut down to "Dave"."""
    return " ".join([*kept, LEFT_OUT, f"#{blocklist.number_for(label)}"])


def title_without_forgotten(blocklist: Blocklist, title: str, scores: NameScores) -> str:
    return UNNAMED if any(trace.sure for trace in find_traces(blocklist, title, scores, is_label=True)) else title


def name_without_forgotten(blocklist: Blocklist, label: str) -> str:
    """ "Hugo (Ada's brother)" keeps "Hugo". Ada Lovelace keeps her own name, whichever Ada was forgotten."""
    traces = [trace for trace in find_traces(blocklist, label, {}, is_label=True) if trace.sure]
    if not traces:
        return label
    own = own_name(label)
    foreign = {word for trace in traces for word in words(label[trace.start : trace.stop])}
    is_whole_name = any(len(list(word_parts(label[trace.start : trace.stop]))) > 1 for trace in traces)
    if not is_whole_name and foreign <= set(map(fold, own)):
        return label
    return abridged(blocklist, label, [word for word in own if fold(word) not in foreign])


def own_name(label: str) -> list[str]:
    """The words, as written, that name the label's bearer: none in "Ada's nurse"."""
    label = label.partition("(")[0] or label
    name = read_label(label).name
    named = {part for word in name.words for part in words(word)} if name else set()
    found = [word for word in WORD.finditer(label) if fold(word[0]) in named]
    return [] if any(fold(label[word.end() : word.end() + 2]) == "'s" for word in found) else [it[0] for it in found]


def is_name_of_forgotten(blocklist: Blocklist, label: str) -> bool:
    """Of a sender or a card: "Ada Fenn", "Ada Fenn (work)", "AdaFenn" or "ada.fenn"."""
    own = [fold(word) for word in own_name(label)]
    parts = [fold(label[start:stop]) for start, stop in word_parts(label)]
    return (
        blocklist.has_name(*words(label))
        or any(len(name) > 1 and blocklist.has_name(*name) for name in (own, parts))
        or blocklist.has_run_together("".join(parts))
    )


def is_note_on_forgotten(blocklist: Blocklist, file: str, *, dated: bool) -> bool | None:
    """Whether a journal file is named after them. None in doubt: "May.md", or the diary "Trip with Ada.md"."""
    title = PurePosixPath(file).stem
    traces = find_traces(blocklist, title, {}, is_label=True)
    named = {place for trace in traces if trace.sure for place in range(trace.start, trace.stop)}
    is_all_name = all(place in named for place, letter in enumerate(title) if letter.isalpha())
    # A surname alone may be a word that no list holds: "Carpenter quotes.md".
    is_plain = any(
        not trace.is_lone_name
        or is_given_name(title[trace.start : trace.stop])
        or fold(title[trace.stop :])[:2] == "'s"
        for trace in traces
        if trace.sure
    )
    if named and (is_all_name or (is_plain and not dated)):
        return True
    return None if traces else False
