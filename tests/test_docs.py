import re
from pathlib import Path

import pytest

from rce_sim.app.commands import BY_KEY

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_python_examples_hold(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_key_is_in_the_manual():
    text = (ROOT / "docs" / "window.md").read_text("utf-8")
    cells = re.findall(r"^\| (.*?) \|", text, re.M)
    listed = {key for cell in cells for key in re.split(r"[;, ]+", cell)}
    assert {key.replace("+←", "+→") for key in BY_KEY} <= listed
