"""Which chats go in: --only, --exclude, and the exclusions of earlier ingests."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from iremember_cli.errors import UsageError
from iremember_cli.ingest.keys import exclusion_key, party_key
from iremember_cli.ingest.survey import ChatRef, ChatSurvey, Survey
from iremember_cli.text import fold


def select(
    found: Survey, only: Sequence[str], exclude: Sequence[str], remembered: Mapping[str, tuple[str, str]]
) -> tuple[Survey, list[ChatSurvey]]:
    """The survey of the chosen chats, and the excluded ones. Naming a chat with --only lets it back in."""
    titles = set(remembered.values())
    if only:
        wanted, unwanted = _named(found, only, "--only"), set()
    else:
        wanted = set(found.chats)
        present = {(it.chat.app, it.chat.title) for it in found.chats.values()}
        # Format 1 excluded a group by its members alone. That stands, unless the group meant is there under its title.
        by_members = {key for key, named in remembered.items() if named not in present}
        unwanted = {
            ref
            for ref, it in found.chats.items()
            if exclusion_key(it) in remembered or party_key(it) in by_members or (it.chat.app, it.chat.title) in titles
        }
    unwanted |= _named(found, exclude, "--exclude")
    chosen = {ref: chat for ref, chat in found.chats.items() if ref in wanted and ref not in unwanted}
    return replace(found, chats=chosen), [chat for ref, chat in found.chats.items() if ref in unwanted]


def _named(found: Survey, names: Collection[str], flag: str) -> set[ChatRef]:
    titles = {ref: fold(surveyed.chat.title) for ref, surveyed in found.chats.items()}
    named = set()
    for name in names:
        exact = {ref for ref, title in titles.items() if title == fold(name)}
        # A typo in --exclude would let in the very chat it was meant to keep out.
        if not (matches := exact or {ref for ref, title in titles.items() if fold(name) in title}):
            raise UsageError(
                f"{flag} {name!r} matches no chat or journal in these files. --dry-run lists their titles."
            )
        named |= matches
    return named
