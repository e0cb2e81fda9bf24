import pytest

NAMES = (
    "Maeve O'Brien",
    "Zoé Martin",
    "Rex $(touch expanded) `touch expanded`",
    "Tam <script>alert(1)</script>",
    "Silent Sam",
)
SAID = (
    "I hate you, you ruined everything",
    "You lied to me again, leave me alone",
    "Thank you so much <img src=x onerror=alert(1)> you are the best & I love you \x1b[31m\u202e",
    "شكراً لك، أنت صديق رائع وأحبك كثيراً",
)


@pytest.fixture(scope="package")
def friends(new_irem):
    """A chat with each of NAMES; the last is muted."""
    irem = new_irem()
    rows = [
        (f"2024-{month:02}-{10 + number}T10:0{turn}:00", name, sender, text)
        for number, name in enumerate(NAMES)
        for month, said in enumerate(SAID, 2)
        for turn, (sender, text) in enumerate(((name, said), ("Wren", "ok")))
    ]
    irem("ingest", irem.chat("chats.json", rows), "--me", "Wren")
    irem("people", "mute", NAMES[-1])
    return irem
