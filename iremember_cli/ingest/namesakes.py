"""Telling apart senders whom an export shows by the same name and nothing else.

Each private chat with an Alex has an account of its own, unless it carries on the only other one. Once there are two,
the Alex of the groups could be either, and has a third account until the user says which.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from iremember_cli.ingest import keys
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.roster import Roster
from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.sources.records import Sender
from iremember_cli.store import accounts, threads
from iremember_cli.store.cipher import Connection

_IN_GROUPS = "-groups"
_NOT_THE_OWNER = "-other"


@dataclass(frozen=True)
class Namesakes:
    db: Connection
    roster: Roster

    def partner(self, surveyed: ChatSurvey) -> Sender | None:
        """The other party of a private chat, if only a name identifies them."""
        others = {sender for sender in surveyed.party if not self.roster.is_owner(surveyed.chat.app, sender)}
        if surveyed.chat.kind == "direct" and len(others) == 1:
            return next((other for other in others if _is_only_a_name(surveyed, other)), None)
        return None

    def private_threads(self, app: str, sender: Sender) -> dict[int, int]:
        """The partner's account by thread, for each private chat with someone of this name."""
        roots = {account.root for account in self.roster.labelled(app, sender)}
        found = threads.with_partners(self.db, roots) if roots else []
        return {thread_id: partner_id for thread_id, key, partner_id in found if not keys.is_titled(key)}

    def continued_thread(self, surveyed: ChatSurvey, drafts: Sequence[Draft]) -> int | None:
        """Of a private chat that repeats no stored message: the one that it carries on, as after a change of phone."""
        partner = self.partner(surveyed)
        earlier = self.private_threads(surveyed.chat.app, partner) if partner and not partner.is_ambiguous else {}
        if len(set(earlier.values())) != 1 or keys.suffix(self.roster.by_id[min(earlier.values())].key):
            return None
        times = [draft.at for draft in drafts if draft.at]
        if times and any(_overlap((times[0], times[-1]), threads.span(self.db, id_)) for id_ in earlier):
            return None
        return max(earlier)

    def told_apart(self, surveyed: ChatSurvey, thread_id: int | None) -> dict[Sender, Sender]:
        """The senders who need another account than their name's. `thread_id` is the chat that this one carries on."""
        app, partner = surveyed.chat.app, self.partner(surveyed)
        present = [self.roster.by_id[id_].key for id_ in threads.party(self.db, thread_id)] if thread_id else []
        suffixes = {keys.stem(key): keys.suffix(key) for key in sorted(present)}
        has_me = any(sender.is_unnamed_owner for sender in surveyed.party)
        chosen = {}
        for sender in set(surveyed.party):
            if (key := self.roster.key(app, sender)) in suffixes:
                chosen[sender] = suffixes[key]
            elif self.roster.is_owner(app, sender):
                chosen[sender] = _NOT_THE_OWNER if has_me and not sender.is_owner else ""
            elif sender == partner:
                chosen[sender] = "" if thread_id else self._free_suffix(app, sender)
            elif sender.is_ambiguous:
                chosen[sender] = f"-{keys.title_hash(surveyed)}"
            elif _is_only_a_name(surveyed, sender) and self._is_shared(app, sender):
                chosen[sender] = _IN_GROUPS
        return {sender: replace(sender, namesake=suffix) for sender, suffix in chosen.items() if suffix}

    def release_groups(self, surveyed: ChatSurvey) -> None:
        """After a private chat is opened: what the name wrote in groups is no longer surely its first bearer's."""
        app, partner = surveyed.chat.app, self.partner(surveyed)
        if not partner or not self._is_shared(app, partner):
            return
        first = self.roster.find(app, replace(partner, namesake=""))
        if first and (groups := threads.written_in(self.db, first.id) - self.private_threads(app, partner).keys()):
            in_groups = self.roster.enrol(app, replace(partner, namesake=_IN_GROUPS))
            accounts.move_messages(self.db, first.id, in_groups.id, groups)

    def _is_shared(self, app: str, sender: Sender) -> bool:
        return len(self.roster.labelled(app, sender)) > 1 and len(set(self.private_threads(app, sender).values())) > 1

    def _free_suffix(self, app: str, sender: Sender) -> str:
        taken = set(self.private_threads(app, sender).values())
        used = {keys.suffix(account.key) for account in self.roster.labelled(app, sender) if account.root in taken}
        suffixes = chain([] if sender.is_ambiguous else [""], (f"-{number}" for number in count(2)))
        return next(suffix for suffix in suffixes if suffix not in used)


def _is_only_a_name(surveyed: ChatSurvey, sender: Sender) -> bool:
    return not sender.handle and surveyed.chat.app != keys.PLAIN_APP


def _overlap(ours: tuple[str, str], theirs: tuple[str, str]) -> bool:
    """Whether they cover the same days. Two exports of one chat may share the day on which one ends and one begins."""
    earlier, later = sorted((ours, theirs))
    if earlier[1][:10] != later[0][:10]:
        return earlier[1] > later[0]
    return earlier[1] >= later[0] or earlier[0][:10] == earlier[1][:10] or later[0][:10] == later[1][:10]
