"""How well a store's people agree with its life's labels."""

from collections import Counter, defaultdict

from iremember_cli.people.resolve.cluster import identify
from iremember_cli.people.resolve.scorer import Scorer
from iremember_cli.people.resolve.update import resolve
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life
from models.training.people.examples import keys_by_person
from models.training.people.truth import Truth


def measure(life: Life, db: Connection, scorer: Scorer, faults: list[str]) -> Counter[str]:
    """Counts of merges and of links, a link being a memory and a person whom it mentions."""
    truth, counts = Truth(life, db), Counter[str]()
    resolve(db, rebuild=True, scorer=scorer)
    for join in (join for cluster in identify(db, scorer).clusters() for join in cluster.joins if join.likelihood):
        ours = truth.of_refs(join.first.refs)
        theirs = truth.of_cluster(join.second.cluster)
        # Wrong where the record means another labelled person; where it means nobody labelled, one cannot tell.
        is_wrong = any(key not in (None, "?", theirs) and uses * 2 > ours.total() for key, uses in ours.items())
        counts.update(merges=1, wrong_merges=is_wrong)
        if is_wrong:
            faults.append(f"{life.name}: {join.first.text} and {join.second.text}, {join.likelihood} {join.counted}")
    key_of = keys_by_person(db, truth)
    linked = defaultdict(set)
    for memory_id, person_id in db.execute("SELECT memory_id, person_id FROM mentions WHERE person_id != 'me'"):
        linked[memory_id].add(person_id)
    sizes = Counter(person_id for ids in linked.values() for person_id in ids)
    main = {key_of.get(person_id): person_id for person_id in sorted(sizes, key=lambda id_: (sizes[id_], id_))}
    for memory_id in truth.spans.keys() | linked.keys():
        meant = {span.person for span in truth.spans[memory_id] if span.kind != "address"}
        meant = (meant | {truth.unspoken.get(memory_id, "me")}) - {"me"}
        counts.update(links=len(linked[memory_id]), labelled=len(meant - {"?"}))
        counts.update(right=sum(key_of.get(person_id) in meant for person_id in linked[memory_id]))
        counts.update(found=sum(main.get(key) in linked[memory_id] for key in meant - {"?"}))
    return counts
