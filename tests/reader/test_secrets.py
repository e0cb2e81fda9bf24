import pytest
from hypothesis import given
from hypothesis import strategies as st

from iremember_cli.reader.secrets import MASK, mask_pieces, mask_secrets


@pytest.mark.parametrize(
    "marked",
    [
        "the wifi password is <sunflower>, see you at 8",
        "Password: <Tr0ub4dor&3>",
        "my password for the bank is <hunter22>.",
        'the passphrase is "<correct horse battery>" ok?',
        "pw <kiwi_2024!>",
        "le mot de passe c'est <chocolatine>",
        "mdp : <Azerty123>",
        "la contraseña es <girasol77>",
        "Das Passwort lautet <Sonnenblume>",
        "كلمة السر هي <qamar2020>",
        "Your verification code is <482913>. It expires in 10 minutes.",
        "<G-482913> is your Google verification code",
        "Votre code : <482 913>",
        "le digicode c'est <45A12>",
        "رمز التحقق <٤٨٢٩١٣>",
        "my PIN is <1984>",
        "card <4111 1111 1111 1111> exp 12/29 cvv <123>",
        "use <4111-1111-1111-1111> 12 29",
        "amex <378282246310005>",
        "IBAN <FR14 2004 1010 0505 0001 3M02 606> merci",
        "send it to <gb82west12345698765432> by friday",
        "<DE89 3704 0044 0532 0130 00> BIC COBADEFF",
        "our router password is <right otter pencil lagoon>, tell nobody",
        "new password is <purple monkey dishwasher> by the way",
        "Password: <my cat likes the rain>",
        "le mdp est <cheval agrafe batterie>",
        "Das Routerpasswort ist <blaue Giraffe tanzt>",
        "la clave del wifi es <gato verde salta>",
        "كلمة السر هي <قمر بحر جبل>",
        "the password for the music account that the whole flat has been using is <sunflower>",
        "le mot de passe du compte que toute la famille utilise pour les films c'est <Tournesol77>",
        "<Gr33nDoor> is the password",
        "I changed the password last night after all that fuss. Use <Gr33nDoor> from now on",
        "wifi key <4F2A 9C11 B7D0>",
        "login: rui / <sunflower>",
        "rui@example.org / <Gr33n$Door>",
        "user rui pass <sunflower>",
        "usuario ana, clave <girasol>",
        "Zugangsdaten: rui <Gr33nDoor7>",
        "the wifi is <Gr33nDoor>",
        "ftp://rui:<s3cr@t>@files.example/a",
        "https://meet.example/j/12?pwd=<aB3dE>&x=1",
        "DB_PASSWORD=<opensesame>",
        '{"password": "<open sesame>"}',
        "<" + "AKIA" + "ABCDEFGHIJKLMN12>",
        "here: <q7Lm2ZxP9vTb4KsW1nRy8JcD3hFa>",
        "mon jeton : <3f9a1c7e5b2d4f6a8c0e1b3d5f7a9c2e>",
        "MAPS_KEY=<3f9a1c7e5b2d4f6a8c0e>",
        "-----BEGIN PRIVATE KEY-----\n<MIIEvQIBADANBgkqhki\nG9w0BAQEFAASC>\n-----END PRIVATE KEY-----",
        "keep this: <ribbon oyster canal velvet thumb glory spider lunar cactus drum fossil walnut>",
        "Seed phrase: 1. <ribon 2. oister 3. canal 4. velvet 5. thumb 6. glory 7. spyder 8. lunar 9. cactus 10. drum>",
        "please share https://<fund.example/f/help-nora-fight-leukemia>.",
        "so proud #<NoraBeatsCancer>",
        "hers is <219-09-9999>",
        "NI <QQ 12 34 56 C>",
        "Passport no. <123456789>, valid to 12/03/2031",
        "<X1234567> is my passport number",
        "mon numéro de sécu c'est <1 85 05 78 006 084 36> merci",
        "passeport <12AB34567>",
        "mi DNI <12345678A>",
        "apunta <12345678Z>",
        "Meine Ausweisnummer lautet <T22000129>",
        "Steuer-ID: <12 345 678 901>",
        "رقم الهوية <١٠٢٣٤٥٦٧٨٩>",
        "رقم جواز السفر <A1234567>",
    ],
)
def test_the_secret_alone_is_masked(marked):
    parts = marked.replace(">", "<").split("<")
    masked = "".join(MASK if index % 2 else part for index, part in enumerate(parts))
    assert mask_secrets("".join(parts)) == masked
    assert mask_secrets(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "I forgot my password again and it was awful.",
        "the password is on the fridge",
        "Changed my password. 12345 steps today.",
        "La clave es tener paciencia.",
        "call me on +33 6 39 98 00 01 or 07700 900123",
        "le code postal est 69003",
        "I learnt to code back in 2019",
        "wrote 4000 lines of code",
        "send the code before 14h30",
        "order 1234 5678 9012 3456 has shipped",
        "estoy tan cansada, 12000 pasos",
        "Das ist die Lösung: 12345",
        "the wifi on flight BA2490 was slow",
        "my password is awful and I know it",
        "I reset the password for the bank and the rest of the day was lovely",
        "the key is under the mat",
        "wifi or cable? we need 1500mbps",
        "write to rui@example.org / ada@example.org",
        "my passport expires on 12/03/2031",
        "lost my passport, call me on 07700 900123",
        "the passport cost 12000 pesos",
        "https://docs.example/d/q7Lm2ZxP9vTb4KsW1nRy8JcD3hFa/edit",
        "fixed in 3f9a1c7e5b2d4f6a8c0e1b3d5f7a9c2e11223344",
        "#ThrowbackThursdayAtTheLake2024 IMG_20240301_WA0001.jpg",
        "I lost my wallet on the way to the station and had to walk all the way home in the rain",
        "buy apples bread milk eggs butter rice onions garlic cheese pasta lemons coffee tea",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask_secrets(text) == text


@pytest.mark.parametrize(
    ("previous", "reply", "expected"),
    [
        ("what's the wifi password?", "sunflower", MASK),
        ("c'est quoi le mdp ?", "c'est Azerty123", f"c'est {MASK}"),
        ("can you send me the code", "482913", MASK),
        ("what's the wifi password?", "no idea", "no idea"),
        ("what's the wifi password?", "purple otter pencil lagoon", MASK),
        ("what's the wifi password?", "I think we changed it to Gr33nDoor", f"I think we changed it to {MASK}"),
        ("send me your passport number", "123456789", MASK),
        ("how many came?", "1200", "1200"),
    ],
)
def test_a_bare_reply_is_a_secret_only_if_one_was_asked_for(previous, reply, expected):
    assert mask_secrets(reply, previous) == expected


def test_stored_pieces_are_masked_as_their_message_would_be():
    pieces = ["I changed the password.", "It is Gr33nDoor now.", "The old password was [masked] monkey dishwasher."]
    assert mask_pieces(pieces) == [pieces[0], f"It is {MASK} now.", f"The old password was {MASK}."]


@given(st.text('password:= 0123456789FRcode"٤İ\n', max_size=80), st.sampled_from(["", "password?", "code?"]))
def test_masking_only_removes(text, previous):
    done = 0
    for piece in mask_secrets(text, previous).split(MASK):
        done = text.index(piece, done) + len(piece)
    assert done <= len(text)
