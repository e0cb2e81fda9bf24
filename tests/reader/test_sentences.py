import pytest
from hypothesis import given
from hypothesis import strategies as st

from iremember_cli.lang.sentences import is_filler, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Dined with Sir W. Batten and Mr. Coventry. |Then home.",
        "With Sir W. Pen, Sir J. Minnes and W. Hewer to the office.",
        "Vu Idriss M. ce matin. |M. Dupont était là, avec M. Le Gall.",
        "Déjeuner avec Idriss M. |Il a payé.",
        "Lunch with Priya K. |She paid.",
        "H.L. never came. |Rang H.L. |She was out.",
        "J'ai appelé Jo. |Personne.",
        "I saw Al. |Nothing new.",
        "Elle adore ça. |Paul non.",
        "Es sind ca. 20 Leute.",
        "Lunch with my aunt. |Priya came too.",
        "Départ à 19 h. |Paul conduit.",
        "Reading J. R. R. Tolkien to the twins.",
        "Bread, milk, etc. and then home at 5 p.m. |We ate early.",
        "It cost 3.50 at example.com today. |Cheap.",
        "Wir kommen am 3. Mai, z.B. mit dem Zug. |Bis dann!",
        "We were 12. |Nobody left.",
        "هل وصلت؟ |نعم وصلت. |قابلت د. منى اليوم",
        "ok. |see you there! |bring cups",
        "well... maybe not… |Anyway.",
        '"Why?" he asked. |"Because." |Then silence.',
        "Elle a dit : « Non ! » |Je suis parti.",
        "first line\n|second line\r\n\r\n|third",
        "1. buy stamps\n|2. ring the bank",
        "A line that an editor wrapped at a fixed width, well before the\nend of its sentence. |Next.",
        "  🎉\nWe did it! 🎉🎉",
        "?!",
    ],
)
def test_cuts_fall_between_sentences(marked):
    assert split_sentences(marked.replace("|", "")) == marked.split("|")


@given(st.lists(st.sampled_from([*'.!?…؟»" \n\r\t', "M", "Mr", "Il", "word", "3", "🎉", "\u00a0"])).map("".join))
def test_pieces_are_never_blank_and_lose_nothing(text):
    pieces = split_sentences(text)
    assert all(piece.strip() for piece in pieces)
    assert "".join(pieces) == (text if text.strip() else "")


@pytest.mark.parametrize("text", ["ok", "Okkk!", "hahahaha", "ouiii mdr", "هههههه", "jajaja", "..."])
def test_fillers(text):
    assert is_filler(text)


@pytest.mark.parametrize("text", ["ok, Tuesday", "thanks", "❤️", "ok 🙄", "Ben", "Noa", "42"])
def test_short_messages_that_say_something_are_not_fillers(text):
    assert not is_filler(text)
