from tests.sources.test_mail import ADA, WREN, mail, mbox


def test_an_address_joins_its_sender_to_a_card(irem):
    irem.write("mail/Inbox", mbox(mail("The kiln is hot.", sender="potter77 <ADA@example.org>")))
    irem.write("mail/Sent", mbox(mail("I am on my way.", WREN, ADA)))
    card = irem.write("card.vcf", "BEGIN:VCARD\nVERSION:3.0\nFN:Adelaide Fenn\nEMAIL:ada@example.org\nEND:VCARD\n")
    assert irem.json("ingest", "mail", card)["new"] == 2
    export = irem.export()
    [person] = export["people"]
    assert "Adelaide Fenn" in (person["name"], *person["aliases"])
    assert {(it["speaker"], *it["with"]) for it in export["memories"]} == {(person["id"],) * 2, ("me", person["id"])}
    assert irem.json("ingest", "mail")["new"] == 0
