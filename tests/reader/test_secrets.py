import pytest
from hypothesis import given
from hypothesis import strategies as st

from iremember_cli.reader.secrets import MASK, mask_secrets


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
        ("how many came?", "1200", "1200"),
    ],
)
def test_a_bare_reply_is_a_secret_only_if_one_was_asked_for(previous, reply, expected):
    assert mask_secrets(reply, previous) == expected


@given(st.text('password:= 0123456789FRcode"٤İ\n', max_size=80), st.sampled_from(["", "password?", "code?"]))
def test_masking_only_removes(text, previous):
    done = 0
    for piece in mask_secrets(text, previous).split(MASK):
        done = text.index(piece, done) + len(piece)
    assert done <= len(text)
