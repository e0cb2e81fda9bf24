"""Who is who, as a function of the record alone: the same store gives the same people, however it was filled."""

from iremember_cli.people.resolve.addressing import join_addressed
from iremember_cli.people.resolve.certain import join_certain, join_owner, make_forms
from iremember_cli.people.resolve.checking_ties import drop_contradicted_ties, read_kunyas
from iremember_cli.people.resolve.choosing import choose_each, drop_misfits
from iremember_cli.people.resolve.decided import apply_judges, apply_users, set_mentions_apart
from iremember_cli.people.resolve.implying import join_implied
from iremember_cli.people.resolve.naming import join_names
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.role_records import join_in_laws, link_roles
from iremember_cli.people.resolve.suspecting import suspect_namings, suspect_roles
from iremember_cli.store.cipher import Connection


def identify(db: Connection) -> Observations:
    seen = Observations(db)
    join_owner(seen)
    read_kunyas(seen)
    drop_contradicted_ties(seen)
    make_forms(seen)
    set_mentions_apart(seen)
    apply_users(seen)
    join_certain(seen)
    shared = join_names(seen)
    join_addressed(seen)
    apply_judges(seen)
    for name in shared:
        for ref in name.refs:
            ref.means = None
    link_roles(seen, owners=True)
    for name, people in shared.items():
        choose_each(seen, name.refs, people)
    drop_misfits(seen)
    join_implied(seen, db)
    link_roles(seen, owners=False)
    join_in_laws(seen)
    apply_judges(seen)
    suspect_roles(seen)
    suspect_namings(seen)
    return seen
