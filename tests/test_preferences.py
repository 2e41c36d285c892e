"""Which language is spoken when none is asked for."""

import subprocess
import sys

import pytest

from rce_sim import preferences


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "cs_CZ.UTF-8"}, "cs"),
        ({"LANG": "cs_CZ.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "uk_UA"}, "uk"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "sk:cs:en"}, "cs"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({}, "en"),
    ],
)
def test_the_language_of_a_posix_system(monkeypatch, variables, code):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert preferences.language_for_files(None).code == code


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_windows_and_macos_are_asked_through_sdl(monkeypatch, platform):
    locales = [{"language": code, "country": None} for code in ("pl", "uk", "en")]
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: locales)
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.delenv("LANGUAGE")
    assert preferences.language_for_files(None).code == "uk"


def test_english_does_without_babel(tmp_path):
    script = (
        "import sys; from rce_sim.cli import main; import rce_sim.app.window;"
        "main(['record', 'intro', '-o', 'a.png']); sys.exit('babel' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
