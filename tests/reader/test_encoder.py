import numpy as np
import pytest

from iremember_cli.errors import UsageError
from iremember_cli.models.encoder import Encoder
from iremember_cli.reader.features import place_terms


@pytest.fixture(scope="module")
def encoder():
    return Encoder()


def test_translations_are_nearer_than_other_subjects(encoder):
    english, french, arabic, other = encoder.embed(
        [
            "My sister lives by the sea.",
            "Ma sœur habite au bord de la mer.",
            "أختي تسكن قرب البحر.",
            "The invoice is late.",
        ]
    )
    assert np.linalg.norm(english) == pytest.approx(1, abs=1e-4)
    assert min(english @ french, english @ arabic) > 0.7
    assert english @ other < 0.4


def test_a_vector_does_not_depend_on_what_it_was_packed_with(encoder):
    texts = [f"Note {number}: " + "the garden needs water " * (number % 7) for number in range(24)] + ["a"] * 40
    alone = np.concatenate([encoder.embed([text]) for text in texts[:25]])
    assert (encoder.embed(texts)[:25] * alone).sum(axis=1).min() > 0.999


def test_every_token_of_a_long_text_is_read(encoder):
    text = "we walked along the river and " * 100 + "home"
    (encoded,) = encoder.encode([text])
    assert len(encoded.vectors) == len(encoded.ends) > 600
    assert encoded.ends[-1] == len(text)


def test_words_find_their_own_tokens_after_odd_characters(encoder):
    text = "🫠\u200f d’Irène…  ﬁn (وكريم) <s> Zoe\u0308!"
    (encoded,) = encoder.encode([text])
    words = [term for term in place_terms(text, encoded.ends) if term.key.isalnum()]
    assert [text[word.start : word.end] for word in words] == ["d", "Irène", "ﬁn", "وكريم", "s", "Zoe\u0308"]
    tokens = [token for word in words for token in sorted({word.first_token, word.last_token})]
    assert tokens == sorted(set(tokens))


def test_empty_input(encoder):
    assert encoder.embed([]).shape == (0, 384)
    assert np.isfinite(encoder.embed(["", "\u200b", "\x00\ud800"])).all()


def test_threads_agree_and_llama_cpp_prints_nothing(encoder, monkeypatch, capfd):
    monkeypatch.setenv("IREM_THREADS", "3")
    texts = [f"Sentence number {number} is about the allotment." for number in range(30)]
    assert np.allclose(Encoder().embed(texts), encoder.embed(texts), atol=1e-3)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("threads", ["0", "many", "-1"])
def test_a_bad_thread_count_is_refused(monkeypatch, threads):
    monkeypatch.setenv("IREM_THREADS", threads)
    with pytest.raises(UsageError, match="IREM_THREADS"):
        Encoder()
