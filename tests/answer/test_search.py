"""Search with the real encoder, with the ranker and without it."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from iremember_cli.models import adapter, download
from iremember_cli.models.adapter import ADAPTED_ENCODER
from iremember_cli.models.shared import shared_ranker

CHATS = [
    ("2026-02-01T09:00", "Ondine", "Ondine", "my back tyre is flat again"),
    ("2026-02-01T09:01", "Ondine", "Robin", "that bike hates you"),
    ("2026-03-07T18:00", "Casimir", "Robin", "the tap in the kitchen has been dripping all week"),
    ("2026-03-07T18:02", "Casimir", "Casimir", "I changed the washer while you were out, it's dry now"),
    ("2026-04-12T12:00", "Ondine", "Robin", "what did the garage want for the gearbox in the end"),
    ("2026-04-12T12:03", "Ondine", "Ondine", "640, daylight robbery"),
    ("2026-05-02T20:00", "Ondine", "Ondine", "Casimir drove me to the ferry at five in the morning"),
    ("2026-06-20T10:00", "Casimir", "Casimir", "lunch on Thursday? the place by the canal"),
    ("2026-06-20T10:05", "Casimir", "Robin", "Thursday works, I will book a table"),
]


class Refusing(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def filled(new_irem):
    irem = new_irem()
    irem("ingest", irem.chat("chats.json", CHATS), "--me", "Robin")
    return irem


@pytest.fixture
def without_ranker(irem, tmp_path):
    """The command with the encoder alone, and a hub on this machine that has nothing."""
    folder = tmp_path / ADAPTED_ENCODER.base.folder.parent.name / ADAPTED_ENCODER.base.folder.name
    folder.mkdir(parents=True)
    (folder / ADAPTED_ENCODER.path.name).symlink_to(ADAPTED_ENCODER.path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as hub:
        hub.requests = 0
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        irem.env |= {
            "IREM_MODELS": str(tmp_path),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_OFFLINE": "0",
            "no_proxy": "127.0.0.1",
        }
        yield irem, hub, folder
        hub.shutdown()


def test_the_ranker_prefers_an_answer_to_a_line_on_the_same_subject():
    passages = [("Ada: I have always wanted a dog", ""), ("Ada: we named him Pepper", "how is the puppy?")]
    for question in ("what is Ada's dog called?", "comment s'appelle le chien d'Ada ?", "ما اسم كلب Ada؟"):
        wish, answer = shared_ranker().read(question, passages)
        assert answer > wish, question


def test_the_ranker_reads_the_start_of_a_long_pair():
    short, long = shared_ranker().read("why " * 400, [("because " * 100, ""), ("because " * 2000, "so " * 2000)])
    assert short == pytest.approx(long, abs=0.1)


@pytest.mark.parametrize(
    ("question", "person"),
    [("who repaired my leaking tap?", "casimir"), ("who drove Ondine to the ferry?", "casimir")],
)
def test_who_did_may_be_the_writer_or_someone_spoken_of(filled, question, person):
    assert filled.json("ask", question)["person"]["id"] == person


def test_a_deed_in_other_words_is_found_and_laid_on_nobody_else(filled):
    reply = filled.json("ask", "who gave Ondine a lift to the boat?")
    assert "ferry" in reply["citations"][0]["text"]
    assert reply["person"] is None or reply["person"]["id"] == "casimir"


def test_a_bare_reply_is_found_by_what_it_answers(filled):
    reply = filled.json("ask", "combien a coûté la réparation de la voiture d'Ondine ?")
    assert reply["citations"][0]["text"] == "640, daylight robbery"


def test_a_deed_that_the_text_does_not_have_names_nobody(filled):
    reply = filled.json("ask", "who taught me to play the cello?")
    assert (reply["person"], reply["verdict"]) == (None, "not_enough_evidence")


def test_without_the_ranker_search_works_and_nothing_is_fetched(without_ranker):
    irem, hub, _ = without_ranker
    irem("ingest", irem.chat("chats.json", CHATS), "--me", "Robin")
    assert "tyre" in irem.json("ask", "what is wrong with Ondine's bike tyre?")["citations"][0]["text"]
    assert "irem models pull ranker" in irem("status").stdout
    assert hub.requests == 0


def test_a_ranker_that_is_due_and_cannot_be_had_is_tried_once(without_ranker):
    irem, hub, folder = without_ranker
    (folder / "ranker-due").touch()
    done = irem("ingest", irem.chat("chats.json", CHATS), "--me", "Robin", "--json")
    assert "irem models pull ranker" in done.stderr
    assert hub.requests == 1
    assert "ranker" not in irem("ingest", "chats.json").stderr
    assert hub.requests == 1


def test_the_encoders_download_makes_the_rankers_due(tmp_path, monkeypatch):

    stored = ADAPTED_ENCODER.base.folder
    built = ADAPTED_ENCODER.path
    monkeypatch.setenv("IREM_MODELS", str(tmp_path))

    def copy_in(model):
        for name in (*model.files, built.name):
            (model.folder / name).symlink_to(stored / name)

    monkeypatch.setattr(download, "_download", copy_in)
    adapter.ensure_encoder()
    assert adapter.ranker_due().exists()
    adapter.ranker_due().unlink()
    adapter.ensure_encoder()
    assert not adapter.ranker_due().exists()
