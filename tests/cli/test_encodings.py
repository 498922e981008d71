"""A file that is not Unicode is read right, or its reader is asked."""

import subprocess
from pathlib import Path

import pytest

from journal import Unusable
from journal.importing.encodings import decoded
from tests.harness import COMMAND, environment

POLISH = "Name;Melee;Toughness\r\nŁucja Żółć;3;2\r\nStanisław Wąż;2;3\r\n"
WESTERN = """Céline Hélène Ève François Zoë Anaïs Benoît Jérôme Thérèse Agnès Lætitia cœur forêt où
Søren Bjørn Øystein Åsa Kjær Müller Groß Jääskeläinen Muñoz Íñigo João Conceição Simões Inês Niccolò
Mòrag Þórður Guðrún Éowyn Nazgûl Šárka HÉLÈNE O’Neil “so” „so“ «là» £5 5€ 20°C nº 1ª ½ 3m² ¿Qué? à é
Øivind Bøe Cauã wait…no a—b Acme™"""
OTHERS = {
    "windows-1250": "Łucja Stanisław Wąż Kamiński Jaś Dębski Jiří Dvořák Čeněk Věra Kateřina Růžena "
    "Kočka Petrović Đorđe Győző Ştefan Mădălina Szűcs Šťastný",
    "windows-1251": "Иван Ян Ольга",
    "windows-1253": "Νίκος",
    "windows-1254": "Ayşe Doğan Yılmaz Şahin",
    "windows-1257": "Bērziņš Žemaitė Liepiņa Petrienė",
    "shift_jis": "さくら 太郎",
    "gbk": "东京",
    "mac-roman": "Céline",
    "cp850": "Céline",
}


def test_western_text_just_works():
    for word in [WESTERN, *WESTERN.split()]:
        assert decoded(word.encode("cp1252"), "f") == word


@pytest.mark.parametrize("encoding", OTHERS)
def test_other_text_is_never_read_as_western(encoding):
    for name in OTHERS[encoding].split():
        data = f"Name\n{name}\n".encode(encoding)
        with pytest.raises(Unusable, match="f, line 2") as raised:
            decoded(data, "f")
        assert name in raised.value.message
        assert decoded(data, "f", encoding) == f"Name\n{name}\n"


def test_a_polish_sheet_is_refused_with_the_flag_that_reads_it(given, shell):
    table = given("init T", "campaign.journal")
    Path("p.csv").write_bytes(POLISH.encode("cp1250"))
    done = shell("character import p.csv")
    assert (done.code, len(table.campaign)) == (2, 1)
    assert "--encoding windows-1250 reads 'Łucja Żółć;3;2'" in done.err
    assert shell("character import p.csv --encoding windows-1250").code == 0
    assert list(table.status().characters) == ["Łucja Żółć", "Stanisław Wąż"]


def test_a_script_takes_an_encoding(shell):
    Path("s.play").write_bytes("init Żółć".encode("cp1250"))
    assert shell("run s.play").code == 2
    assert shell("run s.play --encoding 1250").code == 0
    assert shell("status --json").json["campaign"] == "Żółć"


@pytest.mark.parametrize(
    ("data", "encoding", "said"),
    [
        (b"a", "klingon", "no encoding called"),
        (b"a", "base64", "no encoding called"),
        (b"a\n\xa3", "utf-8", "line 2"),
        ("Łucja".encode(), "cp1250", "is UTF-8"),
    ],
)
def test_a_wrong_encoding_is_unusable(data, encoding, said):
    with pytest.raises(Unusable, match=said):
        decoded(data, "f", encoding)


def test_an_unreadable_line_piped_to_the_prompt_is_not_taken_for_enter(party):
    lines = b"note \x81\nnote \xa3ucja\nnote C\xe9line\n"
    done = subprocess.run([COMMAND, "play"], input=lines, capture_output=True, env=environment())
    assert done.stdout.count(b"is not UTF-8") == 2
    assert party.campaign.entry(len(party.campaign)).command.text == "Céline"
