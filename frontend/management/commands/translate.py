"""Makes, updates and compiles one language's catalogue."""

import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import templatize, to_locale

import engine
import frontend
import tables
from frontend.catalogue import DOMAIN
from tables.lib.decoding import decoded

PACKAGES = [Path(package.__path__[0]) for package in (engine, tables, frontend)]
PAGES = Path(frontend.__path__[0])
KEYWORDS = ["--keyword=phrase", "--keyword=t", "--keyword=tn:1,2", "--keyword=pgettext:1c,2"]


def _run(program: str, *arguments: str | Path, folder: Path | None = None) -> str:
    if not shutil.which(program):
        raise CommandError(f"{program} is missing. Install GNU gettext.")
    done = subprocess.run(
        [program, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise CommandError(done.stderr.strip())
    return done.stderr.strip()


def _extract(scratch: Path) -> Path:
    """Gathers the text of the templates, the scripts and the server's phrases."""
    sources = [path for package in PACKAGES for path in package.rglob("*.py")]
    sources += [*PAGES.rglob("*.js"), *PAGES.rglob("*.html")]
    names = []
    for source in sorted(sources):
        name, text = source.relative_to(PAGES.parent).as_posix(), source.read_text("utf-8")
        if source.suffix == ".html":
            name, text = f"{name}.py", templatize(text)
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_text(text, "utf-8")
        names.append(name)
    options = ["--from-code=UTF-8", "--add-comments=Translators", "--add-location=file", "--output=all.pot"]
    _run("xgettext", *options, "--package-name=Simple Jack", *KEYWORDS, *names, folder=scratch)
    return scratch / "all.pot"


def _save_as_utf8(catalogue: Path) -> None:
    """gettext takes no UTF-16 or byte order mark. An older character set is left to it and the header."""
    with suppress(UnicodeError):
        saved = catalogue.read_bytes()
        plain = "".join(decoded(iter([saved]), "strict")).encode()
        if plain != saved:
            draft = catalogue.with_suffix(".draft")  # so that a full disk costs no translations
            draft.write_bytes(plain)
            draft.replace(catalogue)


class Command(BaseCommand):
    help = (
        "Writes a language's catalogue, or brings it up to date, and compiles it. "
        "Example: simple-jack translate de"
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("language", help="such as de or pt-br")
        parser.add_argument("--into", type=Path, help="the locale folder (default: the one beside your data)")

    def handle(self, *args: Any, language: str, into: Path | None, **options: Any) -> None:
        if not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,8})?", language):
            raise CommandError(f"{language!r} is no language code. Try one like de or pt-br.")
        locale = to_locale(language.replace("_", "-"))
        folder = into or next(Path(path) for path in settings.LOCALE_PATHS if Path(path) != PAGES / "locale")
        catalogue = folder / locale / "LC_MESSAGES" / f"{DOMAIN}.po"
        catalogue.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            messages = _extract(Path(scratch))
            if catalogue.exists():
                _save_as_utf8(catalogue)
                _run("msgmerge", "--update", "--backup=none", "--quiet", catalogue, messages)
            else:
                _run(
                    "msginit", "--no-translator", f"--locale={locale}.UTF-8", "-i", messages, "-o", catalogue
                )
        progress = _run(
            "msgfmt", "--check-format", "--statistics", "-o", catalogue.with_suffix(".mo"), catalogue
        )
        self.stdout.write(f"{catalogue}: {progress}")
