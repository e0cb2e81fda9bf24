"""Who is who, as a function of the record alone: the same store gives the same people, however it was filled.

The user's decisions and certain identifiers come first. The scorer then places names among the fuller names that hold
them, and after that whatever is left, by falling probability. Last, each use of a shared name or role is linked.
"""

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import DESCRIBED
from iremember_cli.people.names.fit import EXACT, best_fit, fit
from iremember_cli.people.names.forms import Name
from iremember_cli.people.names.match import WEAK
from iremember_cli.people.resolve.candidates import NameIndex, RoleIndex, addressed, beside, stated_holders
from iremember_cli.people.resolve.certain import join_certain, join_owner, make_forms
from iremember_cli.people.resolve.checking_ties import drop_contradicted_ties, read_kunyas
from iremember_cli.people.resolve.decided import apply_given_roles, apply_judges, apply_users, set_mentions_apart
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.ranking import rank
from iremember_cli.people.resolve.records import Cluster, Option, Question, Record, by_presence, join, most_present
from iremember_cli.people.resolve.role_records import follow_ties, is_someone, role_records
from iremember_cli.people.resolve.scorer import Scorer, shipped_scorer
from iremember_cli.people.resolve.uses import link_uses
from iremember_cli.store.cipher import Connection

_SAID_OF_A_ROLE = (
    *("stated_role", "called_by_role", "role_in_label", "same_wording", "same_role_of_one", "earlier_holder"),
    *("through_possessor", "called_so_by_both", "owner_in_return"),
)


def identify(db: Connection, scorer: Scorer | None = None) -> Observations:
    seen = Observations(db, scorer or shipped_scorer())
    join_owner(seen)
    read_kunyas(seen)
    drop_contradicted_ties(seen)
    make_forms(seen)
    set_mentions_apart(seen)
    apply_users(seen)
    join_certain(seen)
    apply_judges(seen)
    names = _place_names(seen)
    apply_given_roles(seen)
    unplaced = [record for record in seen.records.values() if record.kind != "mention"]
    for wave in role_records(seen):
        apply_users(seen)
        apply_judges(seen)
        _place_by_context(seen, names, unplaced + wave)
        link_uses(seen, unplaced + wave)
        follow_ties(seen)
        unplaced = []
    return seen


def _place_names(seen: Observations) -> NameIndex:
    """Each name is scored against the fuller names placed before it, so "Sam" waits until all the Sams are known."""
    index = NameIndex()
    placed: set[Record] = set()
    named = [(it, it.name) for it in seen.records.values() if it.name and (it.refs or it.kind != "name")]
    for record, name in sorted(named, key=lambda item: _fullest_first(*item)):
        if _needs_placing(record, name, [it.name for it in record.cluster.records if it in placed and it.name]):
            bearers = index.bearing(name)
            if record.kind == "name" and record.key[-1] and len(bearers) > thresholds.MOST_CANDIDATES:
                bearers = most_present(bearers)  # or each "my cousin Sam" of a large store is compared with every other
            # Cards come first, and the others look for them.
            alike = index.like(name) if name.words[1:] and record.kind != "contact" and not bearers else []
            question = Question(record, {*bearers, *alike})
            seen.namesakes[record] = question.candidates
            options = rank(seen, question) if question.candidates else []
            if _is_shared(record, name, options):
                _share(record)
            elif options and not (name.title and index.is_a_family_name(name)):
                _join_if_sure(seen, question, options)
        if not record.shared:
            index.add(record, name)
            placed.add(record)
    return index


def _fullest_first(record: Record, name: Name) -> tuple[object, ...]:
    is_given = is_given_name(name.words[0])
    sureness = record.kind == "contact", record.kind != "name", bool(record.roles), bool(record.key[-1]), is_given
    fullness = len(name.full_words), len(name.words), bool(name.title), not _is_news(record)
    return *(-value for value in (*fullness, *sureness, len(name.words[0]))), record.key


def _is_news(record: Record) -> bool:
    """ "Sam is my boss" tells of someone already known."""
    return bool(record.refs) and all(ref.marks & DESCRIBED for ref in record.refs)


def _needs_placing(record: Record, name: Name, own: list[Name]) -> bool:
    """The owner's first name, an alias, or the nickname of someone known in full does not lead to anyone else."""
    is_settled = "owner" in record.cluster.kinds or record.kind == "alias" or any(other.words[1:] for other in own)
    return not (is_settled and len(name.full_words) < 2) and not any(fit(name, it).score == EXACT for it in own)


def _is_shared(record: Record, name: Name, options: list[Option]) -> bool:
    """Several people bear the name, so that no one of them can have it for an alias."""
    is_only_words = (
        record.kind == "name" and len(record.cluster.records) == 1 and (not record.key[-1] or _is_news(record))
    )
    standings = [it.person.standing for it in options if not it.objections and it.features.get("exact_match")]
    rivals = [standing for standing in standings if standing in ("known", "contact")]
    is_open = name.is_bare or (bool(options) and options[0].chance < thresholds.MERGE)
    return is_only_words and not record.decided and is_open and len(rivals) > 1 and "known" in rivals


def _share(record: Record) -> None:
    record.shared = True
    for ref in record.refs:
        ref.means = None


def _is_sure(question: Question, option: Option) -> bool:
    """The less alike two names are, the more a wrong merge would cost."""
    found = option.features
    is_unlike = found.get("unlike_name") or found.get("weak_match")
    is_loose = is_unlike or (not found.get("full_name") and any(map(found.get, ("nickname", "short_form", "typo"))))
    subject = question.record.cluster
    is_seen_once = is_loose and len(subject.refs) == 1 and not subject.is_on_record
    is_confirmed = found.get("whole_initials") or (found.get("addressed") and not found.get("unlike_name"))
    is_one_letter = found.get("initials") and not found.get("whole_initials")
    if option.objections or found.get("met_unlike_them") or is_one_letter or (is_seen_once and not is_confirmed):
        return False
    if not option.person.is_on_record and (is_seen_once or _is_too_thin(question, option, is_loose=bool(is_loose))):
        return False
    is_circumstantial = not subject.names and not any(map(found.get, _SAID_OF_A_ROLE))
    if is_unlike or is_seen_once or is_circumstantial:
        return option.chance >= thresholds.MERGE_UNLIKE
    return option.chance >= (thresholds.MERGE_EXACT if found.get("exact_match") else thresholds.MERGE)


def _is_too_thin(question: Question, option: Option, *, is_loose: bool) -> bool:
    """For someone whom only the text knows, with no card or chat to confirm a guess."""
    subject = question.record.cluster
    if option.features.get("weak_match"):
        return True
    if is_loose:  # "Polo" for Paul, where the text knows two Pauls
        others = {record.cluster for record in question.candidates if not record.shared} - {subject}
        return sum(best_fit(subject.names, other.names).score >= WEAK for other in others) > 1
    # One misread sentence must not give a name to hundreds of "my wife".
    stated = sum(holder.cluster is option.person for term in subject.terms for holder, _ in term.holders)
    return not subject.names and len(subject.refs) > thresholds.USES_A_STATEMENT * max(stated, 1)


def _join_if_sure(seen: Observations, question: Question, options: list[Option]) -> bool:
    record, best = question.record, options[0]
    # Whoever takes a name away from one of its bearers does not mean it to go to the next.
    overruled = any(record.cluster.is_apart_from(it.cluster) and it.name for it in question.candidates if record.name)
    if not _is_sure(question, best) or (overruled and not best.features.get("full_name")):
        return False
    counted = seen.scorer.explain(question.task, best.features)
    stated = (ref for term in record.cluster.terms for it, ref in term.holders if ref and it.cluster is best.person)
    cited = next(stated, None) or next(iter(record.refs), None)
    reason, memory_id = next(iter(counted), "scored"), cited.memory_id if cited else None
    join(record, best.record, reason, memory_id=memory_id, likelihood=round(best.chance, 2), counted=counted)
    return True


def _place_by_context(seen: Observations, names: NameIndex, records: list[Record]) -> None:
    """Nicknames, other spellings and roles, the likeliest first. A join is evidence for and against the next."""
    roles = RoleIndex(seen)
    clusters = sorted({it.cluster for it in records if not it.shared} - {seen.owner.cluster}, key=by_presence)
    clusters = [it for it in clusters if not it.ignored and (it.refs or it.is_on_record)]
    unattached = [it for it in clusters if it.refs and not it.messages]
    searched = set([it for it in unattached if it.names or it.roles][: thresholds.SEARCHED_RECORDS])
    left_out = set(unattached[thresholds.GUESSED_RECORDS :])
    everyone = seen.most_present
    found = (_pointed_to(seen, it) if it in left_out else _guessed(seen, names, roles, it) for it in clusters)
    asked = [_question(seen, it, its, everyone * (it in searched)) for it, its in zip(clusters, found, strict=True)]
    waiting = [question for question in asked if question.candidates]
    seen.questions |= {question.record: question for question in waiting}
    for question in waiting:
        if _has_several_holders(question.record):
            _share(question.record)
    waiting = [question for question in waiting if not question.record.shared]
    while waiting:
        chances = {it: best.chance for it in waiting for best in rank(seen, it)[:1] if _is_sure(it, best)}
        sure = sorted(chances, key=lambda it: -chances[it])
        joined = {it for it in sure if (options := rank(seen, it)) and _join_if_sure(seen, it, options)}
        for question in joined:
            del seen.questions[question.record]
        grown = {question.record.cluster for question in joined}
        waiting = [it for it in waiting if it not in joined and any(c.cluster in grown for c in it.candidates)]
    for record in records:
        if record.term and not record.decided and len(record.cluster.records) == 1 and not is_someone(record):
            _share(record)


def _pointed_to(seen: Observations, it: Cluster) -> set[Record]:
    return {*stated_holders(it), *addressed(seen, it)}


def _guessed(seen: Observations, names: NameIndex, roles: RoleIndex, it: Cluster) -> set[Record]:
    found = (
        _pointed_to(seen, it) | {*roles.sharing_a_role(it), *beside(seen, it)} if not it.messages or it.roles else set()
    )
    if not (it.is_on_record and any(name.words[1:] for name in it.names)):
        found.update(other for name in it.names for other in names.like(name))
    return found


def _question(seen: Observations, it: Cluster, found: set[Record], everyone: list[Record]) -> Question:
    """Of two clusters, only the less established asks whether it is the other, so that no pair is scored twice."""
    found.update(everyone)
    if everyone:
        related = (memory for ref in it.sample for memory in seen.related_to(ref.memory_id))
        found.update(most_present(record for memory in related for record in seen.concerned(memory)))
    earlier = {other for record in it.records for other in seen.namesakes.get(record, ())}
    found = {other for other in found if seen.namesakes.get(other, set()).isdisjoint(it.records)}
    found = {other for other in found if _establishment(other.cluster) < _establishment(it)}
    record = min(it.records, key=lambda record: (not record.refs, not record.name, record.key))
    return Question(record, {other for other in found | earlier if other.cluster is not it}, searched=bool(everyone))


def _establishment(cluster: Cluster) -> tuple[object, ...]:
    """Sorts the most established first: the owner, senders, cards, full names, other names, the owner's roles."""

    def work_out(it: Cluster) -> tuple[object, ...]:
        fullest = min((_fullest_first(r, r.name)[:-1] for r in it.records if r.name), default=(1,))
        kinds = (kind not in it.kinds for kind in ("owner", "account", "contact"))
        return *kinds, fullest, not it.roles, by_presence(it)

    return cluster.remember("establishment", work_out)


def _has_several_holders(record: Record) -> bool:
    """Two people are said to be "my sister", or it is a role like "my friend" that anyone may have."""
    if not record.term or record.decided or len(record.cluster.records) > 1 or record.refs[0].wording:
        return False
    fitting = {it.cluster for it, _ in record.term.holders if {it.cluster.gender, record.gender} != {"f", "m"}}
    holders = KINDS[record.term.role].holders
    return holders == "many" or (holders == "few" and sum(bool(cluster.names) for cluster in fitting) > 1)
