"""A friend is not taken for the owner, and where one was, correcting it purges their secrets."""

import json

import pytest

from iremember_cli.errors import UsageError
from iremember_cli.ingest.reindex import reindex

ME, HER = "Rui Sa", "Ada Fenn"
SECRET = "I was diagnosed with diabetes last week."
SOUP, CHAIRS = "The soup is ready whenever you want to come down.", "I will bring the blue chairs from the attic"


def talk(me=ME, her=HER):
    return [
        f"14/03 21:05 {her}: {SOUP}",
        f"14/03 21:06 {me}: {CHAIRS}",
        f"14/03 21:08 {her}: Mind the third step, it is loose",
        f"14/03 21:09 {me}: I know, I nearly fell on Sunday",
    ]


def her_export(store, me=ME, her=HER):
    return store.whatsapp(me, [*talk(me, her), f"15/03 09:00 {her}: {SECRET}"], "hers")


def group(store, her=HER):
    lines = ["20/04 18:05 Bruno: Practice is at six", f"20/04 18:06 {ME}: Noted", f"21/04 11:10 {her}: {SECRET}"]
    return store.whatsapp("Band", lines)


def assert_only_i_am_me(store):
    speakers = store.speakers()
    assert SECRET not in speakers
    assert (speakers[CHAIRS], speakers[SOUP] == "me") == ("me", False)
    assert len(speakers) == len(store.texts())


@pytest.mark.parametrize("me", [ME, ()])
@pytest.mark.parametrize("labels", [(ME, HER), ("Ruizinho", HER), ("Ruizinho", "A. Fenn")], ids=str)
def test_a_friends_export_of_a_stored_chat_does_not_make_her_the_owner(store, me, labels):
    store.ingest(store.whatsapp(HER, talk()))
    assert store.ingest(her_export(store, *labels), me=me).new == 1
    store.ingest(group(store))
    assert_only_i_am_me(store)


def test_my_word_outranks_the_mark_of_her_export(store):
    store.ingest(her_export(store), me=ME)
    assert_only_i_am_me(store)


def test_with_both_exports_and_no_name_only_the_user_can_tell(store):
    files = store.whatsapp(HER, talk()), her_export(store)
    with pytest.raises(UsageError, match="--me NAME"):
        store.ingest(*files)
    store.ingest(*files, me=ME)
    assert_only_i_am_me(store)


def test_a_new_profile_name_is_known_by_its_messages(store):
    store.ingest(store.whatsapp(HER, talk()))
    assert store.ingest(store.whatsapp(HER, [*talk("Captain"), "16/03 10:00 Captain: Ahoy"], "later")).new == 1
    assert store.speakers()["Ahoy"] == "me"


@pytest.mark.parametrize("together", [True, False])
def test_a_friend_with_the_name_that_i_have_elsewhere_is_not_me(store, together):
    table = store.write("chat.csv", "timestamp,sender,text\n2025-01-05 10:00,Zoe,Tea?\n2025-01-05 10:01,Rui,Please\n")
    store.whatsapp("Rui", [*talk(her="Rui"), f"15/03 09:00 Rui: {SECRET}"])
    group(store, her="Rui")
    store.ingest(table, *[store.folder / "chats"] * together, me="Rui")
    store.ingest(store.folder / "chats")
    store.ingest(store.folder / "chats" / "WhatsApp Chat with Band.txt", me="Rui")
    assert_only_i_am_me(store)
    assert store.speakers()["Please"] == "me"


def test_a_first_name_from_elsewhere_does_not_choose_between_two_senders(store):
    table = store.write("chat.csv", "timestamp,sender,text\n2025-01-05 10:01,Rui,Please\n")
    with pytest.raises(UsageError, match="Several senders"):
        store.ingest(table, group(store, her="Rui"), me="Rui")
    store.ingest(table, me="Rui")
    with pytest.raises(UsageError, match="--me NAME"):
        store.ingest(group(store, her="Rui"))


def test_a_namesake_who_writes_to_me_in_a_table_is_not_me(store):
    header = "timestamp,sender,text\n"
    store.ingest(store.write("a.csv", f"{header}2025-01-05 10:00,Zoe,Tea?\n2025-01-05 10:01,Rui,{CHAIRS}\n"), me="Rui")
    rows = f'2025-02-05 10:00,Rui,"{SOUP}"\n2025-02-05 10:01,Me,On my way\n2025-02-06 10:01,Rui,{SECRET}\n'
    assert [store.ingest(store.write("b.csv", header + rows)).new for _ in range(2)] == [3, 0]
    assert_only_i_am_me(store)


def signal(store, folder, lines):
    turns = (line[6:].replace(": ", " ", 1).split(" ", 2) for line in lines)
    rows = ({"date": f"2025-03-14T{at}:00", "sender": who, "body": text, "quote": ""} for at, who, text in turns)
    return store.write(f"{folder}/data.json", "\n".join(map(json.dumps, rows)).replace("_", " "))


def test_her_export_that_calls_her_me_is_refused_by_my_name_or_by_its_messages(store):
    hers = signal(store, "RuiSa", [*talk("Rui_Sa", "Me"), f"14/03 22:00 Me: {SECRET}"])
    with pytest.raises(UsageError, match="exported by someone else"):
        store.ingest(hers, me=ME)
    store.ingest(signal(store, "Ada", talk("Me", "Ada")))
    with pytest.raises(UsageError, match="exported by someone else"):
        store.ingest(hers)
    assert_only_i_am_me(store)


def test_her_telegram_export_adds_only_its_new_messages(store):
    ids = {ME: 1, HER: 2}

    def export(partner, lines):
        turns = [(line[6:11], *line[12:].split(": ", 1)) for line in lines]
        rows = [
            {"id": 10 * ids[partner] + n, "type": "message", "date": f"2025-03-14T{at}:00", "text": text}
            | {"from": who, "from_id": f"user{ids[who]}"}
            for n, (at, who, text) in enumerate(turns)
        ]
        chat = {"name": partner, "type": "personal_chat", "id": ids[partner], "messages": rows}
        return store.write(f"{partner}/result.json", json.dumps(chat))

    store.ingest(export(HER, talk()))
    hers = export(ME, [*talk(), f"14/03 22:00 {HER}: {SECRET}"])
    assert [store.ingest(hers).new for _ in range(2)] == [1, 0]
    assert_only_i_am_me(store)


def test_reindex_finds_two_owners_in_one_chat_and_keeps_the_first(store):
    store.ingest(store.whatsapp(HER, talk()), me=ME)
    with store.database.writing() as db:  # as format 1 could have it
        db.execute("UPDATE accounts SET is_owner = 1")
        db.execute("UPDATE memories SET text = ? WHERE text LIKE 'Mind%'", (SECRET,))
    assert reindex(store.database).purged
    assert_only_i_am_me(store)


@pytest.mark.parametrize("command", [["ingest", "hers"], ["reindex"]], ids=" ".join)
def test_correcting_the_owner_purges_the_friends_secrets(irem, store, command):
    irem.write(f"hers/WhatsApp Chat with {ME}.txt", her_export(store).read_text())
    irem("ingest", "hers")
    assert SECRET in irem.texts()
    assert irem.json(*command, "--me", ME)["purged"] == 1
    assert b"diabetes" not in irem.decrypted_pages()
    irem("ingest", "hers")
    export = irem.export()
    [(her, name)] = [(person["id"], person["name"]) for person in export["people"]]
    assert name == HER
    assert {(it["speaker"], *it["with"]) for it in export["memories"]} == {("me", her), (her, her)}
    irem("check")
