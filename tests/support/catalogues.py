"""Reads a .po file, and says what is wrong with one that we ship."""

import ast
import gettext
import re
from typing import NamedTuple

from frontend.messages import run_gettext

# A lone % would break Python's formatting, and a tag is markup.
PLACEHOLDER = re.compile(r"%%|(%\(\w+\)s|%|<[^>]*>)")
PLURAL_RULES = {
    "de": "nplurals=2; plural=(n != 1);",
    "es": "nplurals=2; plural=(n != 1);",
    "fr": "nplurals=2; plural=(n > 1);",
    "pt_BR": "nplurals=2; plural=(n > 1);",
    "zh_Hans": "nplurals=1; plural=0;",
}
# Texts that a script cuts up: how each begins, what divides it, and the length of its longest part.
LISTS = [("J Q K A", " ", 1), ("H S D P R", " ", 1), ("Lucky Otter", "[,，、] *", 20)]


class Entry(NamedTuple):
    context: str
    text: str
    plural: str
    forms: list[str]
    is_fuzzy: bool


def entries(path):
    """By context, text and plural. The header's key is empty."""
    found = {}
    for block in path.read_text("utf-8").split("\n\n"):
        fields = {
            name: ast.literal_eval(f"({quoted})")
            for name, quoted in re.findall(r'(?m)^(msg\S+) ((?:".*"\n?)+)', re.sub(r"(?m)^#~ ", "", block))
        }
        key = tuple(fields.pop(name, "") for name in ("msgctxt", "msgid", "msgid_plural"))
        if fields:
            found[key] = Entry(*key, list(fields.values()), bool(re.search(r"(?m)^#,.*fuzzy", block)))
    return found


def placeholders(text):
    return set(PLACEHOLDER.findall(text)) - {""}


def _faults_of(entry, forms):
    if entry.is_fuzzy:
        yield "fuzzy"
    if not all(entry.forms):
        yield "untranslated"
        return
    if len(entry.forms) != (forms if entry.plural else 1):
        yield "wrong number of forms"
    wanted = placeholders(entry.plural or entry.text)
    for index, form in enumerate(entry.forms):
        may_spell_out_one = entry.plural and forms > 1 and index == 0
        if placeholders(form) not in (wanted, wanted - {"%(count)s"} if may_spell_out_one else wanted):
            yield "changed placeholder"
    for start, divider, longest in LISTS:
        if entry.text.startswith(start):
            parts = set(re.split(divider, entry.forms[0]))
            if len(parts) != len(re.split(divider, entry.text)) or max(map(len, parts)) > longest:
                yield "changed list"


def faults(catalogue, template, plural_rule):
    ours, wanted = entries(catalogue), entries(template)
    header = ours.pop(("", "", ""))
    del wanted["", "", ""]
    found = [("missing", text) for _, text, _ in wanted.keys() - ours.keys()]
    found += [("obsolete", text) for _, text, _ in ours.keys() - wanted.keys()]
    if f"Plural-Forms: {plural_rule}\n" not in header.forms[0]:
        found.append(("wrong plural rule", ""))
    forms = int(re.search(r"\d", plural_rule)[0])
    return sorted(found + [(fault, each.text) for each in ours.values() for fault in _faults_of(each, forms)])


def is_compiled(catalogue, scratch):
    """Whether the .mo beside it says the same. Its bytes depend on gettext's version."""
    run_gettext("msgfmt", "--check-format", "-o", scratch / "fresh.mo", catalogue)
    with (scratch / "fresh.mo").open("rb") as fresh, catalogue.with_suffix(".mo").open("rb") as kept:
        return gettext.GNUTranslations(fresh)._catalog == gettext.GNUTranslations(kept)._catalog
