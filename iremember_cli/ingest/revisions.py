"""What becomes of an entry's sentences when it comes back edited. Invariant: only its own likeness replaces one."""

from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz, process

from iremember_cli.reader.secrets import mask_secrets
from iremember_cli.text import squeeze, words

_ALIKE = 80
_TELLING_WORDS = 3
_MOST_COMPARED = 500  # changed sentences on each side; past that all are kept


def is_reworded(old: str, new: str) -> bool:
    return _likeness(old, new) >= _ALIKE


def outliving(stored: Mapping[int, str], text: str, read: Sequence[str], *, rewords: bool) -> list[int]:
    """The ids of the stored sentences that the entry no longer has, and that nothing in it replaces.

    `text` is the entry now, and `read` its sentences that passed the gate.
    """
    squeezed, sentences = squeeze(text), set(read)
    # One that is still in the text but was not read again is now withheld, or cut differently.
    gone = {
        id_: old
        for id_, old in stored.items()
        if old not in sentences and (squeeze(mask_secrets(old)) not in squeezed or _lies_within(old, read))
    }
    earlier = set(stored.values())
    added = [new for new in read if new not in earlier]
    if rewords and max(len(gone), len(added)) <= _MOST_COMPARED:
        for new in added:
            if best := process.extractOne(new, gone, scorer=lambda a, b, **_: _likeness(b, a), score_cutoff=_ALIKE):
                del gone[best[2]]
    return list(gone)


def _lies_within(old: str, read: Sequence[str]) -> bool:
    """A short sentence may be part of a longer one that says something else."""
    return any(old in new for new in read)


def _likeness(old: str, new: str) -> float:
    if squeeze(old).startswith(squeeze(new)):
        return 0  # the file was cut short there
    old_words, remaining = words(old), iter(words(new))
    is_extended = len(old_words) >= _TELLING_WORDS and all(word in remaining for word in old_words)
    if is_extended or squeeze(new).startswith(squeeze(old)):
        return 100
    return float(fuzz.ratio(mask_secrets(old), new))
