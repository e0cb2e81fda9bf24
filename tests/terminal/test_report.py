import stat
from html.parser import HTMLParser

import pytest


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.elements if attribute in attributes]


@pytest.fixture(scope="module")
def written(friends):
    hostile = next(person for person in friends.json("status", "--names") if person.lower().startswith("tam"))
    done = friends("report", hostile, "-o", "page.html")
    assert "not encrypted" in done.stderr
    return friends.folder / "page.html"


def test_the_page_is_private_and_loads_nothing(written):
    page = Page(written.read_text(encoding="utf-8"))
    assert stat.S_IMODE(written.stat().st_mode) == 0o600
    assert "not encrypted" in page.text
    assert not {"script", "img", "link", "iframe"} & {tag for tag, _ in page.elements}
    assert "url(" not in page.text and not page.values("src")


def test_stored_text_stays_text(written):
    text = Page(written.read_text(encoding="utf-8")).text
    assert "<img src=x onerror=alert(1)> you are the best & I love you" in text
    assert "\x1b" not in text and "\u202e" not in text
    assert 'dir="auto">شكراً' in written.read_text(encoding="utf-8")


def test_every_link_leads_somewhere_on_the_page(written):
    page = Page(written.read_text(encoding="utf-8"))
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert {link[:2] for link in page.values("href")} == {"#m", "#p"}
    assert {link[1:] for link in page.values("href")} == set(ids)


def test_bars_follow_the_tone(written):
    bars = [attributes for tag, attributes in Page(written.read_text(encoding="utf-8")).elements if tag == "rect"]
    assert [bar["class"] for bar in bars] == ["tense", "tense", "warm", "warm"]
    assert float(bars[0]["y"]) == pytest.approx(float(bars[-1]["y"]) + float(bars[-1]["height"]), abs=0.11)


def test_an_empty_period_gets_a_page_without_a_plot(friends):
    written = friends.json("report", "Zoé", "--until", "2020-01-01")
    source = (friends.folder / f"{written['person']['id']}.html").read_text(encoding="utf-8")
    assert "Zoé Martin" in source and "<svg" not in source and "hate" not in source


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (["Zoé", "-o", "chats.json"], 2, ".html"),
        (["Zoé", "-o", "nowhere/page.html"], 10, "Cannot write"),
        (["Zoé", "--since", "2024-05-01", "--until", "2024-01-01"], 2, "after"),
        (["me"], 2, "someone else"),
        (["Xanthippe"], 9, "Nobody is called"),
    ],
)
def test_mistakes_write_nothing(friends, args, status, cause):
    before = {path: path.stat().st_mtime_ns for path in friends.folder.glob("*.*")}
    assert cause in friends("report", *args, status=status).stderr
    assert {path: path.stat().st_mtime_ns for path in friends.folder.glob("*.*")} == before
