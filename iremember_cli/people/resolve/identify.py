"""Who is who, as a function of the record alone: the same store gives the same people, however it was filled."""

from iremember_cli.people.resolve.addressing import join_addressed
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.certain import join_certain, join_owner, make_forms
from iremember_cli.people.resolve.checking_ties import drop_contradicted_ties, read_kunyas
from iremember_cli.people.resolve.choosing import choose_each, drop_misfits
from iremember_cli.people.resolve.deciding import apply_judges, apply_users, set_mentions_apart
from iremember_cli.people.resolve.holding import join_in_laws, link_roles
from iremember_cli.people.resolve.implying import join_implied
from iremember_cli.people.resolve.naming import join_names
from iremember_cli.people.resolve.suspecting import suspect_namings, suspect_roles
from iremember_cli.store.cipher import Connection


def identify(db: Connection) -> Cast:
    cast = Cast(db)
    join_owner(cast)
    read_kunyas(cast)
    drop_contradicted_ties(cast)
    make_forms(cast)
    set_mentions_apart(cast)
    apply_users(cast)
    join_certain(cast)
    shared = join_names(cast)
    join_addressed(cast)
    apply_judges(cast)
    for name in shared:
        for ref in name.refs:
            ref.means = None
    link_roles(cast, owners=True)
    for name, people in shared.items():
        choose_each(cast, name.refs, people)
    drop_misfits(cast)
    join_implied(cast, db)
    link_roles(cast, owners=False)
    join_in_laws(cast)
    apply_judges(cast)
    suspect_roles(cast)
    suspect_namings(cast)
    return cast
