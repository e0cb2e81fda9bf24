"""Folders, zips, limits and errors, whatever the format."""

import json
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from iremember_cli.errors import InputError, UsageError
from iremember_cli.sources import limits
from iremember_cli.sources.read import read_path
from iremember_cli.sources.records import ReadOptions

JOURNAL = "## 2024-03-14\nCafé with Zoé.\n"
ROW = {"timestamp": "2024-03-14T21:05:00", "sender": "Ada", "text": "Soup"}


def test_zips_within_folders_and_zips(read):
    inner = read.packed({"deep/j.md": JOURNAL, "__MACOSX/._j.md": b"\0\5", "a.jpg": b"\xff\xd8"})
    result = read.folder({"a/b/outer.zip": read.packed({"inner.zip": inner}), ".git/x.md": JOURNAL})
    assert [message.file for message in result.messages] == ["outer.zip/inner.zip/deep/j.md"]
    assert (result.skipped, result.notices) == ([], "")


def test_one_bad_file_does_not_stop_a_folder(read):
    files = {"j.md": JOURNAL, "old.md": JOURNAL.encode("cp1252"), "x.zip": b"PK\3\4", "settings.ini": "[a]\nb=1"}
    result = read.folder(files)
    assert (result.texts, len(result.skipped)) == (["Café with Zoé."], 2)
    assert "--encoding" in result.notices and "settings.ini" in result.notices


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
@pytest.mark.parametrize("text", [JOURNAL, json.dumps([{**ROW, "text": "Café with Zoé."}], ensure_ascii=False)])
def test_other_encodings_must_be_named(read, text, encoding):
    with pytest.raises(InputError, match=r"not UTF-8.*--encoding"):
        read("a.txt", text.encode(encoding))
    assert read("a.txt", text.encode(encoding), encoding=encoding).texts == ["Café with Zoé."]


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding(read, encoding):
    with pytest.raises(UsageError, match="No encoding"):
        read("j.md", JOURNAL, encoding=encoding)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "empty"),
        ("a.json", "[]", "empty"),
        ("a.json", {"volume": 3}, "known formats are: Telegram.*WhatsApp"),
        ("a.pdf", b"%PDF-1.7\n\xe2\xe3", "known formats"),
        ("a.json", "[{'timestamp': 1}]", "not valid JSON at line 1, column 3"),
        ("a.json", [{**ROW, "id": float("nan")}], "holds NaN"),
        ("a.json", [{"sender": "Ada", "text": "Soup"}], "gives the timestamp"),
        ("a.json", [{**ROW, "timestamp": "soon"}], "message 1: its date"),
        ("a.json", "[" * 100_000, "nested more than"),
        ("a.json", json.dumps([ROW])[:-2] + ', "x": ' + "[" * 100_000, "nested more than"),
        ("a.zip", b"PK\3\4 cut short", "zip is damaged"),
        ("a.daylio", b"\0\1", "as CSV"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_reading_nothing_is_an_error_that_says_why(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


def test_a_missing_path_and_an_empty_folder(read):
    with pytest.raises(InputError, match="does not exist"):
        read.path(read.root / "nowhere")
    with pytest.raises(InputError, match="holds no text files"):
        read.path(read.root)


def test_limits_on_zips(read, monkeypatch):
    nested = JOURNAL
    for name in ("j.md", "a.zip", "b.zip", "c.zip"):
        nested = read.packed({name: nested})
    with pytest.raises(InputError, match="nested more than 3"):
        read("d.zip", nested)
    monkeypatch.setattr(limits, "RECORD_BYTES", 100_000)
    with pytest.raises(InputError, match="would unpack to 2,000,000 bytes"):
        read.zip({"a.txt": "a" * 2_000_000})


def test_limits_on_records(read, monkeypatch):
    result = read("a.json", [ROW, {**ROW, "text": "a" * (limits.MESSAGE_CHARACTERS + 1)}, ROW])
    assert (len(result.messages), result.skipped[0][0]) == (2, "message 2")
    monkeypatch.setattr(limits, "RECORD_BYTES", 500_000)
    assert "over the limit" in read.path(read.root / "a.json").notices


def test_a_large_export_is_streamed(read):
    message = {"id": 1, "type": "message", "date": "2024-03-14T21:05:33", "from": "Ada", "text": "Soup. " * 2000}
    path = read.write("result.json", {"chats": {"list": [{"id": 1, "messages": [message] * 1500}]}})
    tracemalloc.start()
    count = sum(1 for _ in read_path(path, ReadOptions()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1500
    assert peak < path.stat().st_size / 5


EXPORTS = [
    [ROW],
    {
        "type": "personal_chat",
        "id": 2,
        "name": "A",
        "messages": [{"id": 1, "date": "2024-03-14", "from_id": "user2", "text": ["a"]}],
    },
    {
        "participants": [{"name": "A"}],
        "title": "A",
        "messages": [{"sender_name": "A", "timestamp_ms": 1710446733000, "content": "a"}],
    },
    {
        "guild": {"id": "0"},
        "channel": {"id": "1", "type": "DirectTextChat", "name": "A"},
        "messages": [{**ROW, "content": "a", "author": {"id": "1", "name": "A"}, "mentions": [{}]}],
    },
    [{"type": "message", "ts": "1710446733.1", "user": "U1", "text": "a", "user_profile": {"name": "A"}}],
    [
        {
            "id": "c",
            "current_node": "n",
            "mapping": {
                "n": {
                    "parent": None,
                    "message": {"author": {"role": "user"}, "create_time": 1710446733, "content": {"parts": ["a"]}},
                }
            },
        }
    ],
    [
        {
            "uuid": "c",
            "chat_messages": [
                {"sender": "human", "created_at": "2024-03-14", "content": [{"type": "text", "text": "a"}]}
            ],
        }
    ],
    {"entries": [{"creationDate": "2024-03-14T23:30:00Z", "timeZone": "UTC", "text": "a", "richText": "{}"}]},
    {"entries": [{"title": "a", "body": "b", "date": "2024-03-14", "time": "21:05"}]},
    [{"conversationId": "c", "sent_at": 1710446733000, "type": "incoming", "body": "a", "sourceServiceId": "s"}],
]


def with_one_change(value, draw):
    if not (value and isinstance(value, dict | list)) or not draw(st.integers(0, 5)):
        return draw(
            st.sampled_from(
                [None, True, -1, 1e300, 10**30, "", "\ud83d\0", "0001-01-01T00:00:00Z", [], [[1]], {"a": {}}]
            )
        )
    changed = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    changed[key] = with_one_change(value[key], draw)
    return changed


@pytest.mark.parametrize("export", EXPORTS)
@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_key_may_hold_anything(read, export, data):
    assert len(read("export.json", export).messages) == 1
    try:
        result = read("export.json", json.dumps(with_one_change(export, data.draw)))
    except InputError as error:
        assert "export.json" in str(error)
    else:
        assert all(message.at and message.text.encode() and message.sender.name.encode() for message in result.messages)


def test_the_command_reads_a_folder_and_reports_what_it_guessed(irem):
    irem.write("in/WhatsApp Chat with Ada.txt", "01/02/2024, 21:05 - Ada: Soup?\n01/02/2024, 21:06 - Rui: Yes.\n")
    irem.write("in/journal.md", JOURNAL)
    irem.write("in/contacts.vcf", "BEGIN:VCARD\nFN:Ada Fenn\nEND:VCARD\n")
    report = irem.json("ingest", "in", "--dry-run", "--date-order", "mdy")
    assert (report["messages"], report["first_day"], report["contacts"]) == (3, "2024-01-02", ["Ada Fenn"])
    done = irem("ingest", "in", "--dry-run")
    assert "--date-order mdy" in done.stdout + done.stderr
    assert "known formats" in irem("ingest", irem.write("a.ini", "[a]"), "--dry-run", status=3).stderr


@pytest.mark.parametrize("named", ["utf-8", "cp1256"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_settles_the_encoding(read, encoding, named):
    assert read("j.md", JOURNAL.encode(encoding), encoding=named).texts == ["Café with Zoé."]


def test_a_named_encoding_garbles_no_good_file(read):
    files = {"new.md": JOURNAL, "old.md": JOURNAL.encode("cp1252")}
    assert read.folder(files, encoding="cp1252").texts == ["Café with Zoé."] * 2
