from iremember_cli.profiles.edges import end_by_succession, grouped, spells
from iremember_cli.store.claims import Evidence


def intervals(story):
    """One word a day: A is called the holder, a in passing, and -A is said to be so no longer."""
    evidence = [
        Evidence(
            day, f"2026-01-{day:02}", "", word[-1].upper(), "role", "manager", "", "me", "-" in word, 1, word.islower()
        )
        for day, word in enumerate(story.split(), 1)
    ]
    held = [spell for theirs in grouped(evidence, lambda item: item.person_id) for spell in spells(theirs)]
    end_by_succession(held)
    edges = (spell.edge("manager") for spell in held)
    return [(edge.subject, edge.first and edge.first.day, edge.last and edge.last.day) for edge in edges]


def test_a_successor_ends_the_one_before():
    assert intervals("A a B b C") == [("A", 1, 3), ("B", 3, 5), ("C", 5, None)]


def test_a_handover_ends_the_first_holder_after_their_last_day():
    assert intervals("A B a b b") == [("A", 1, 4), ("B", 2, None)]


def test_one_stray_statement_ends_nobody():
    assert intervals("A B a a") == [("A", 1, None), ("B", 2, None)]


def test_only_an_outright_statement_starts_a_tie_again():
    assert intervals("A -A a") == [("A", 1, 2)]
    assert intervals("A -A A") == [("A", 1, 2), ("A", 3, None)]


def test_a_tie_known_only_as_over_has_no_start():
    assert intervals("-A B") == [("A", None, 1), ("B", 2, None)]
