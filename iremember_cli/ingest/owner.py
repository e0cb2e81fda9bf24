"""Which senders are the owner. Invariant: the export's own mark or the user's word, never a guess."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from iremember_cli.errors import UsageError
from iremember_cli.ingest.keys import account_key
from iremember_cli.ingest.survey import ChatSurvey, Survey
from iremember_cli.sources.records import OWNER, Sender
from iremember_cli.store.accounts import Account
from iremember_cli.text import fold, squeeze

# Given an app and its senders, likeliest first: the owner's name there, or None if they wrote nothing.
AskOwner = Callable[[str, list[str]], str | None]
_NEAR_NAME = 80


@dataclass
class Owner:
    names: list[str]  # to remember
    account_keys: set[str] = field(default_factory=set)
    silent_in: list[ChatSurvey] = field(default_factory=list)


def identify_owner(
    found: Survey, given: Sequence[str], remembered: Sequence[str], accounts: Sequence[Account], ask: AskOwner | None
) -> Owner:
    owner = Owner(list(given), {account.key for account in accounts if account.is_owner})
    by_app = defaultdict(list)
    for surveyed in found.chats.values():
        by_app[surveyed.chat.app].append(surveyed)
    marked = {app: {s for chat in chats for s in _party(chat) if s.is_owner} for app, chats in by_app.items()}
    placeholders = {OWNER.name, "you"}
    owner.names += sorted({s.name for own in marked.values() for s in own if fold(s.name) not in placeholders})
    for app, chats in by_app.items():
        owner.account_keys |= {account_key(app, sender) for sender in marked[app]}
        for surveyed in chats:
            # Where the export marks the owner, a namesake is somebody else.
            if not any(sender.is_owner for sender in _party(surveyed)):
                _match_names(owner, surveyed, given, remembered, marked[app])
        stored = any(account.is_owner and account.app == app for account in accounts)
        if not any(_has_owner(owner, chat) for chat in chats):
            _settle(owner, app, chats, given, [*remembered, *owner.names[len(given) :]], stored, ask)
    owner.silent_in = [chat for chat in found.chats.values() if not _has_owner(owner, chat) and len(chat.senders) > 1]
    return owner


def _settle(
    owner: Owner,
    app: str,
    chats: list[ChatSurvey],
    given: Sequence[str],
    known: Sequence[str],
    stored: bool,
    ask: AskOwner | None,
) -> None:
    """None of the app's senders is known to be the owner: ask, refuse, or accept that they wrote nothing."""
    presence = Counter(sender.name for chat in chats for sender in chat.senders)
    names = sorted(presence, key=lambda name: (-_likeness(name, [*given, *known]), -presence[name], name))
    # One of the two who speak in a private chat has to be the owner.
    spoke = any(len(chat.senders) == 2 and chat.chat.kind != "group" for chat in chats)
    only_listened = stored or given or (known and all(len(chat.senders) == 1 for chat in chats))
    if not spoke and only_listened and not _likeness(names[0], [*given, *known]):
        return
    if ask is None:
        cause = f"Nobody in the {app} export is called {given[0]!r}." if given else f"Who are you in the {app} export?"
        listed = ", ".join(map(repr, names[:12])) + (", ..." if len(names) > 12 else "")
        raise UsageError(f"{cause} Give your name there with --me NAME. Its senders are {listed}.")
    if name := ask(app, names):
        owner.names.append(name)
        for surveyed in chats:
            _match_names(owner, surveyed, [name], [], set())


def _match_names(
    owner: Owner, surveyed: ChatSurvey, given: Sequence[str], remembered: Sequence[str], marked: set[Sender]
) -> None:
    wanted = {squeeze(fold(name)) for name in (*given, *remembered, *owner.names)}
    has_id = any(sender.platform_id for sender in marked)
    for sender in _party(surveyed):
        labels = {
            squeeze(fold(label)) for label in (sender.name, sender.phone, sender.email, sender.platform_id) if label
        }
        if labels & wanted and not (has_id and sender.platform_id):
            owner.account_keys.add(account_key(surveyed.chat.app, sender))


def _likeness(name: str, owner_names: Sequence[str]) -> float:
    scores = (fuzz.token_set_ratio(fold(name), fold(own), score_cutoff=_NEAR_NAME) for own in owner_names)
    return max(scores, default=0)


def _party(surveyed: ChatSurvey) -> tuple[Sender, ...]:
    return (*surveyed.senders, *surveyed.chat.members)


def _has_owner(owner: Owner, surveyed: ChatSurvey) -> bool:
    return any(account_key(surveyed.chat.app, sender) in owner.account_keys for sender in _party(surveyed))
