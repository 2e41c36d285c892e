"""The messages are literals, the `.po` files have them all, and a teacher's own file is checked."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import rce_sim
from rce_sim.catalogs import find_language, language_codes
from rce_sim.language import gettext, ngettext, set_language
from tests import catalogs

PACKAGE = Path(rce_sim.__file__).parent


MESSAGES_TAKEN = {"gettext": 1, "gettext_noop": 1, "ngettext": 2}  # as their first arguments


def fields_of(message):
    return [name for _, name, _, _ in Formatter().parse(message) if name is not None]


def fault_of(function, message):
    """Why a translator could not work with this argument, or None."""
    if isinstance(message, ast.Constant) and isinstance(message.value, str):
        has_named_fields = all(name.isidentifier() for name in fields_of(message.value))
        if not has_named_fields or re.search("%[sd]", message.value):
            return "a field has no name"
        return None
    # Such a message is declared elsewhere, with gettext_noop.
    if function == "gettext" and isinstance(message, ast.Name | ast.Attribute | ast.Subscript):
        return None
    return "not a literal"


def faults_in(source):
    """The line and the fault of each call that has one."""
    faults = []
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        function = ast.unparse(call.func).removeprefix("language.")
        if function in MESSAGES_TAKEN:
            for message in call.args[: MESSAGES_TAKEN[function]]:
                if fault := fault_of(function, message):
                    faults.append((call.lineno, fault))
    return faults


def test_every_message_is_a_literal_with_named_fields():
    faults = [
        f"{path.relative_to(PACKAGE)}:{line}: {fault}"
        for path in sorted(PACKAGE.rglob("*.py"))
        for line, fault in faults_in(path.read_text("utf-8"))
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('gettext(f"Pass {number}")', "not a literal"),
        ('gettext("Pass " + number)', "not a literal"),
        ('gettext("Pass {number}".format(number=1))', "not a literal"),
        ("gettext_noop(title)", "not a literal"),
        ('ngettext("One pass", plural, 2)', "not a literal"),
        ('gettext("Pass {}")', "a field has no name"),
        ('gettext("Pass %d")', "a field has no name"),
        ('ngettext("One pass", "{0} passes", 2)', "a field has no name"),
    ],
)
def test_a_message_that_cannot_be_translated_is_found(source, fault):
    assert faults_in(source) == [(1, fault)]


def keys_of(catalog):
    return {(message.context, message.id) for message in catalog if message.id}


def test_the_template_has_every_message():
    renewed = keys_of(catalogs.all_messages())
    assert keys_of(catalogs.read(catalogs.TEMPLATE)) == renewed, "Run python -m tests.catalogs"


@pytest.mark.parametrize("code", language_codes()[1:])
def test_every_message_is_translated_with_its_own_fields_and_markup(code):
    language = find_language(code)
    assert language.notice == ""
    for context, message in keys_of(catalogs.read(catalogs.TEMPLATE)):
        english = message if isinstance(message, tuple) else (message,)
        forms = language.translations[context or "", english[0]]
        assert len(forms) == 1 or len(english) == 2
        for form in forms:
            assert set(fields_of(form)) == set(fields_of(english[-1]))
            assert colors_in(form) == colors_in(english[-1])
            assert ":,}" not in form  # 2,000 would read as two


def colors_in(text):
    return sorted(re.findall(r"\]\((\w+)\)", text))


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("en", ["1 sample", "3 samples", "12 samples", "21 samples", "2,000 samples"]),
        ("cs", ["1 vzor", "3 vzory", "12 vzorů", "21 vzorů", "2000 vzorů"]),
        ("uk", ["1 зразок", "3 зразки", "12 зразків", "21 зразок", "2000 зразків"]),
    ],
)
def test_plurals(code, texts):
    set_language(find_language(code))
    counts = (1, 3, 12, 21, 2000)
    said = [ngettext("{count:,} sample", "{count:,} samples", n).format(count=n) for n in counts]
    assert said == texts


def po_file(folder, entries, header=""):
    path = folder / "my.po"
    start = f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n{header}"\n\n'
    path.write_text(start + entries, "utf-8-sig")  # as Notepad may save it
    return path


def test_a_copy_of_the_template_is_a_language(cli, tmp_path):
    text = catalogs.TEMPLATE.read_text("utf-8")
    text = text.replace(
        'msgid "Radius before"\nmsgstr ""', 'msgid "Radius before"\nmsgstr "Früher"'
    )
    (tmp_path / "my.po").write_text(text, "utf-8")
    status, out, err = cli("train", "intro", "--steps", "--language", "my.po")
    assert (status, err) == (0, "")
    assert "| Früher | Radius after |" in out


@pytest.mark.parametrize(
    "faulty",
    [
        "{other}", "{number.__class__}", "{number[0]}", "{number!r:,}", "{number:>999999999}",
        "{number:{number}}", "{number:s}", "{}", "{number", "number}", "no field",
        "{number} {{samples}}", "{number}" * 100,
    ],
)  # fmt: skip
def test_a_faulty_translation_gives_way_to_english(tmp_path, faulty):
    entries = f'msgid "Pass {{number:,}}"\nmsgstr "{faulty}"\n\nmsgid "Hit"\nmsgstr "Treffer"\n'
    language = find_language(po_file(tmp_path, entries))
    set_language(language)
    assert (gettext("Pass {number:,}"), gettext("Hit")) == ("Pass {number:,}", "Treffer")
    assert "my.po has 1 translation" in language.notice
    assert "line 4" in language.notice


@pytest.mark.parametrize("formula", ["7", "1 / (n - 2)"])
def test_a_faulty_plural_formula_gives_way_to_english(tmp_path, formula):
    entries = 'msgid "cat"\nmsgid_plural "cats"\nmsgstr[0] "a"\nmsgstr[1] "b"\n'
    header = f"Plural-Forms: nplurals=2; plural={formula};\\n"
    set_language(find_language(po_file(tmp_path, entries, header)))
    assert ngettext("cat", "cats", 2) == "cats"


@pytest.mark.parametrize(
    "content",
    [
        b"x,y\n1,2\n",
        b"\xff\xfe\x00m",
        b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=exit();\\n"\n',
        b'msgid "a"\nmsgid_plural "b"\nmsgstr[x] "c"\n',
    ],
)
def test_what_is_no_po_file_is_refused_at_the_start(cli, tmp_path, content):
    (tmp_path / "my.po").write_bytes(content)
    status, out, err = cli("train", "intro", "--steps", "--language", "my.po")
    assert (status, out) == (2, "")
    assert "my.po cannot be read as a .po file" in err


def test_an_unknown_language_is_refused(cli):
    assert "Choose from en, cs, uk" in cli("record", "-o", "a.png", "--language", "xx")[2]
