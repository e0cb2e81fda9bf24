"""Which senders are the owner. Invariant: the user's word or the export's own mark, and one sender of a chat at most.

Each sender with a claim is weighed, strongest claim first, and loses to anyone accepted before who shares a chat
with them. A mark only shows whose phone made the export, which may be a friend's.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from iremember_cli.errors import UsageError
from iremember_cli.ingest.keys import PLAIN_APP, account_key
from iremember_cli.ingest.owner_claims import Claim, Claimant, Stored, claimants, extends, is_first_name, same_label
from iremember_cli.ingest.survey import ChatSurvey, Survey
from iremember_cli.text import fold

# Given an app and its senders, likeliest first: the owner's name there, or None if they wrote nothing.
AskOwner = Callable[[str, list[str]], str | None]
_NEAR_NAME = 80


@dataclass
class Owner:
    names: list[str]  # to remember
    account_keys: set[str] = field(default_factory=set)
    mistaken: dict[str, str] = field(default_factory=dict)  # name by key, of accounts wrongly stored as the owner's
    silent_in: list[ChatSurvey] = field(default_factory=list)


class _Unclear(Exception):
    """Only the user can say who they are in this app."""


def identify_owner(found: Survey, given: Sequence[str], stored: Stored, ask: AskOwner | None) -> Owner:
    owner = Owner(list(given), {account.key for account in stored.accounts if account.is_owner})
    by_app = defaultdict(list)
    for surveyed in found.chats.values():
        by_app[surveyed.chat.app].append(surveyed)
    chat_apps = [app for app, chats in by_app.items() if any(it.chat.kind not in ("journal", "notes") for it in chats)]
    # Apps that mark the owner go first, as the name that they give may be the owner's in the others.
    for app in sorted(by_app, key=lambda app: not any(s.is_owner for chat in by_app[app] for s in chat.party)):
        chats, known = by_app[app], [*stored.owner_names, *owner.names]
        _refuse_others_phone(chats, known, stored)
        election = _Election(app, chats, given, known, stored, is_only_app=len(chat_apps) < 2)
        try:
            election.hold()
            election.require_owner()
        except _Unclear as unclear:
            name = _ask(election, str(unclear), ask)
            election = _Election(app, chats, [name] if name else [], [], stored, is_only_app=True, is_answer=True)
            election.hold()
            owner.names += [name] if name else []
        election.record(owner)
    owner.silent_in = [chat for chat in found.chats.values() if not _has_owner(owner, chat) and len(chat.senders) > 1]
    return owner


def review_owner(given: Sequence[str], stored: Stored) -> Owner:
    """Of stored chats alone. In an app where a sender has one of the given names, no other name is the owner's."""
    if unknown := [name for name in given if not any(same_label(name, it.name) for it in stored.accounts)]:
        raise UsageError(f"No sender is called {unknown[0]!r}. Give your name as the chats show it.")
    owner = Owner(list(given), {account.key for account in stored.accounts if account.is_owner})
    for app in sorted({account.app for account in stored.accounts}):
        election = _Election(app, [], given, stored.owner_names, stored, is_only_app=False)
        election.hold()
        election.keep_only_named()
        election.record(owner)
    return owner


@dataclass
class _Election:
    """Who the owner is in one app."""

    app: str
    chats: list[ChatSurvey]
    given: Sequence[str]
    known: Sequence[str]  # names from earlier ingests and other apps
    stored: Stored
    is_only_app: bool
    is_answer: bool = False  # the user was asked, so nothing is unclear
    candidates: list[Claimant] = field(default_factory=list)
    accepted: list[Claimant] = field(default_factory=list)

    def hold(self) -> None:
        self.candidates = claimants(self.app, self.chats, self.given, self.known, self.stored)
        for claimant in self.candidates:
            if claimant.claim is Claim.GIVEN and self._is_namesake_of_owner(claimant):
                claimant.claim = Claim.KNOWN_FIRST_NAME
        for claimant in sorted(self.candidates, key=lambda it: it.strength, reverse=True):
            if not any(claimant.is_other_than(it) for it in self.accepted) and self._is_credible(claimant):
                self.accepted.append(claimant)

    def require_owner(self) -> None:
        """With no owner among the senders, either they wrote nothing or the user must say who they are."""
        if any(claimant.chats for claimant in self.accepted):
            return
        is_resembled = any(_likeness(name, self.known) for name in self.senders)
        # Someone else's export of a chat with a third person has no owner.
        is_accounted_for = any(claimant.marked_in for claimant in self.candidates)
        spoke = any(chat.has_two_speakers for chat in self.chats)
        only_listened = (
            self.accepted or self.given or (self.known and all(len(chat.senders) == 1 for chat in self.chats))
        )
        if not is_accounted_for and (spoke or not only_listened or (is_resembled and not self.accepted)):
            if self.given and any(it.claim is Claim.KNOWN_FIRST_NAME for it in self.candidates):
                raise _Unclear(f"Several senders in the {self.app} export could be {self.given[0]!r}; ingest it alone.")
            raise _Unclear(f"Nobody in the {self.app} export is called {self.given[0]!r}." if self.given else "")

    def keep_only_named(self) -> None:
        if any(claimant.claim is Claim.GIVEN for claimant in self.accepted):
            self.accepted = [claimant for claimant in self.accepted if claimant.claim >= Claim.GIVEN]

    def record(self, owner: Owner) -> None:
        for claimant in self.candidates:
            if claimant in self.accepted:
                owner.account_keys |= claimant.keys
                owner.names += sorted(claimant.names) if claimant.marked_in and claimant.is_named else []
            else:
                owner.account_keys -= claimant.keys
                owner.mistaken |= {account.key: account.name for account in claimant.accounts if account.is_owner}

    @property
    def senders(self) -> list[str]:
        presence = Counter(sender.name for chat in self.chats for sender in chat.senders)
        return sorted(presence, key=lambda name: (-_likeness(name, [*self.given, *self.known]), -presence[name], name))

    def _is_namesake_of_owner(self, claimant: Claimant) -> bool:
        """`--me Sam` may be meant for another app, or be short for the Sam Reed whom this export marks."""
        if claimant.marked_in or claimant.is_stored_owner or self.is_answer:
            return False
        if not all(map(is_first_name, claimant.names)):
            return False
        if not self.is_only_app and self._has_fuller_namesake(claimant):
            return True
        owners = (it.name for it in self.stored.accounts if it.is_owner and it.app != self.app)
        fits_elsewhere = not self.is_only_app or not claimant.names.isdisjoint(owners)
        return any(
            (rival.marked_in and (rival.extends(claimant) or len(rival.marked_in) > 1 or fits_elsewhere))
            or (rival.is_stored_owner and fits_elsewhere and (rival.extends(claimant) or not rival.is_named))
            for rival in self.candidates
            if rival.is_named or self.app != PLAIN_APP
        )

    def _is_credible(self, claimant: Claimant) -> bool:
        if not claimant.marked_in and not claimant.is_stored_owner and claimant.has_id:
            # The app's own id for the owner is known, so this is another person of the name.
            return not any(it.has_id and (it.marked_in or it.is_stored_owner) for it in self.accepted) and (
                claimant.claim is not Claim.KNOWN_FIRST_NAME or self._is_first_name_enough(claimant)
            )
        if claimant.claim is Claim.MARKED:
            return self._is_own_export(claimant)
        return claimant.claim is not Claim.KNOWN_FIRST_NAME or self._is_first_name_enough(claimant)

    def _is_own_export(self, claimant: Claimant) -> bool:
        """Of an export whose mark is on a name that the owner has not used before."""
        named = [it for it in self.accepted if it.is_named]
        if any(claimant.extends(it) or claimant.names & it.names for it in named):
            return True
        if self.is_answer or any(it.claim is Claim.GIVEN for it in named):
            return False
        rivals = [
            it
            for it in self.candidates
            if (it.claim is Claim.MARKED and not it.names & claimant.names)
            or (
                it.claim is Claim.KNOWN_FIRST_NAME
                and claimant.is_other_than(it)
                and not (claimant.extends(it) or len(claimant.marked_in) > 1 or self.given)
            )
        ]
        if not named and not rivals:
            return True
        if (wrote_as_owner := self.stored.wrote_as_owner(claimant.keys)) is not None:
            return wrote_as_owner
        other = min((named or rivals)[0].names)
        raise _Unclear(f"Either {min(claimant.names)!r} or {other!r} could be you in the {self.app} export.")

    def _is_first_name_enough(self, claimant: Claimant) -> bool:
        """Of a sender who has the first name by which the owner goes elsewhere."""
        if claimant.accounts or self._has_fuller_namesake(claimant):
            return False
        ownerless = claimant.chats.difference(*(it.chats for it in self.accepted))
        return not self.accepted or any(self.chats[index].has_two_speakers for index in ownerless)

    def _has_fuller_namesake(self, claimant: Claimant) -> bool:
        others = {sender.name for chat in self.chats for sender in chat.senders}
        return any(extends(other, name) for other in others for name in claimant.names)


def _refuse_others_phone(chats: Sequence[ChatSurvey], names: Sequence[str], stored: Stored) -> None:
    """An export that says only "Me" cannot be turned round: that label is the owner's in every other export."""
    private = [
        chat
        for chat in chats
        if chat.chat.kind == "direct" and chat.has_two_speakers and any(it.is_unnamed_owner for it in chat.senders)
    ]
    full_names = [name for name in names if not is_first_name(name)] if len(chats) == 1 else []
    to_owner = (it for it in private if any(same_label(name, who.name) for name in full_names for who in it.senders))
    if theirs := next(to_owner, None) or stored.turned_round(private):
        other = next(sender.name for sender in theirs.senders if not sender.is_unnamed_owner)
        raise UsageError(
            f"{theirs.file} was exported by someone else: its 'Me' writes to you, {other!r}. "
            "Leave out their export, and make one on your own device."
        )


def _ask(election: _Election, cause: str, ask: AskOwner | None) -> str | None:
    names = election.senders
    if ask:
        return ask(election.app, names)
    listed = ", ".join(map(repr, names[:12])) + (", ..." if len(names) > 12 else "")
    cause = cause or f"Who are you in the {election.app} export?"
    raise UsageError(f"{cause} Give your name there with --me NAME. Its senders are {listed}.")


def _likeness(name: str, owner_names: Sequence[str]) -> float:
    scores = (fuzz.token_set_ratio(fold(name), fold(own), score_cutoff=_NEAR_NAME) for own in owner_names)
    return max(scores, default=0)


def _has_owner(owner: Owner, surveyed: ChatSurvey) -> bool:
    return any(account_key(surveyed.chat.app, sender) in owner.account_keys for sender in surveyed.party)
