"""The senders of one app who may be the owner, and on what grounds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from iremember_cli.ingest.keys import account_key, suffix
from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.sources.records import UNNAMED_OWNER, Sender
from iremember_cli.store.accounts import Account
from iremember_cli.text import fold, squeeze, words

StoredChat = tuple[int, int]  # a thread and a source: senders who wrote there are different people


@dataclass(frozen=True)
class Stored:
    """What the store knows of the owner."""

    owner_names: Sequence[str] = ()
    accounts: Sequence[Account] = ()
    chats_of: Callable[[Collection[int]], set[StoredChat]] = lambda account_ids: set()
    # Whether the stored copies of these senders' messages are the owner's, or None if there are none.
    wrote_as_owner: Callable[[Collection[str]], bool | None] = lambda keys: None
    # The first of these private chats that is stored already, with its two sides the other way round.
    turned_round: Callable[[Sequence[ChatSurvey]], ChatSurvey | None] = lambda chats: None


class Claim(IntEnum):
    NONE = 0
    KNOWN_FIRST_NAME = 1
    MARKED = 2
    KNOWN_NAME = 3
    STORED = 4
    GIVEN = 5
    UNNAMED = 6  # the export says "Me"


@dataclass(eq=False)
class Claimant:
    """One person's accounts in the app, stored or about to be."""

    keys: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    handles: set[str] = field(default_factory=set)
    accounts: list[Account] = field(default_factory=list)
    has_id: bool = False
    chats: set[int] = field(default_factory=set)  # indexes into the app's surveyed chats
    marked_in: set[int] = field(default_factory=set)
    stored_chats: set[StoredChat] = field(default_factory=set)
    claim: Claim = Claim.NONE
    seniority: int = 0  # higher for a name that the owner has gone by for longer

    @property
    def is_stored_owner(self) -> bool:
        return any(account.is_owner for account in self.accounts)

    @property
    def is_named(self) -> bool:
        return not all(fold(name) in UNNAMED_OWNER for name in self.names)

    @property
    def strength(self) -> tuple[int, ...]:
        fullness = max(len(words(name)) for name in self.names)
        marks = len(self.marked_in) if self.claim is not Claim.STORED else 0
        return self.claim, marks, self.is_stored_owner, fullness > 1, self.seniority

    def extends(self, other: "Claimant") -> bool:
        return any(extends(name, theirs) for name in self.names for theirs in other.names)

    def is_other_than(self, other: "Claimant") -> bool:
        """Whether they share a chat. An export may show the owner as "Me" or by number beside their name."""
        if not (self.is_named and other.is_named):
            return False
        if any(it._is_bare_handle and it.claim >= Claim.STORED for it in (self, other)) and (
            {self.claim, other.claim} in ({Claim.GIVEN}, {Claim.STORED})
        ):
            return False
        return bool(self.chats & other.chats or self.stored_chats & other.stored_chats)

    @property
    def _is_bare_handle(self) -> bool:
        return bool(self.handles) and not any(character.isalpha() for name in self.names for character in name)

    def add(self, key: str, party: Sender | Account) -> None:
        self.keys.add(key)
        self.names.add(party.name)
        self.handles.update(filter(None, (party.platform_id, party.phone, party.email)))
        self.has_id |= bool(party.platform_id)


def claimants(
    app: str, chats: Sequence[ChatSurvey], given: Sequence[str], known: Sequence[str], stored: Stored
) -> list[Claimant]:
    everyone: dict[str, Claimant] = defaultdict(Claimant)
    by_root: dict[int, Claimant] = defaultdict(Claimant)
    for account in stored.accounts:
        if account.app == app and not suffix(account.key):
            everyone[account.handle or account.key] = by_root[account.root]
            by_root[account.root].add(account.key, account)
            by_root[account.root].accounts.append(account)
    for index, chat in enumerate(chats):
        # Beside a sender called "Me", a namesake is somebody else.
        for sender in [it for it in chat.party if it.is_unnamed_owner] or chat.party:
            key = account_key(app, sender)
            claimant = everyone[sender.handle or key]
            claimant.add(key, sender)
            claimant.chats.add(index)
            if sender.is_owner:
                claimant.marked_in.add(index)
    found = []
    for claimant in dict.fromkeys([*by_root.values(), *everyone.values()]):
        claimant.claim = _claim(claimant, given, known, is_in_question=bool(claimant.chats or not chats))
        if claimant.claim:
            claimant.seniority = -next((n for n, name in enumerate(known) if _is_called(claimant, [name])), len(known))
            found.append(claimant)
    for claimant in found if sum(it.is_named for it in found) > 1 else ():
        claimant.stored_chats = stored.chats_of([account.id for account in claimant.accounts])
    return found


def same_label(first: str, second: str) -> bool:
    return squeeze(fold(first)) == squeeze(fold(second))


def is_first_name(name: str) -> bool:
    return len(words(name)) < 2


def extends(full: str, short: str) -> bool:
    return bool(words(short)) and set(words(short)) < set(words(full))


def _claim(claimant: Claimant, given: Sequence[str], known: Sequence[str], *, is_in_question: bool) -> Claim:
    if not claimant.is_named and (claimant.marked_in or claimant.is_stored_owner):
        return Claim.UNNAMED
    if (is_in_question or claimant.is_stored_owner) and _is_called(claimant, given):
        return Claim.GIVEN
    if claimant.is_stored_owner:
        return Claim.STORED
    if not claimant.chats:
        return Claim.NONE
    if _is_called(claimant, known):
        is_enough = claimant.marked_in or not all(map(is_first_name, claimant.names))
        return Claim.KNOWN_NAME if is_enough else Claim.KNOWN_FIRST_NAME
    return Claim.MARKED if claimant.marked_in else Claim.NONE


def _is_called(claimant: Claimant, names: Sequence[str]) -> bool:
    return any(same_label(name, label) for name in names for label in claimant.names | claimant.handles)
