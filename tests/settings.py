"""The product's settings, on a scratch folder, so that tests never touch anyone's data."""

import atexit
import os
import shutil
import sys
import tempfile

for name in [name for name in os.environ if name.startswith("SIMPLE_JACK_")] + ["REDIS_URL", "DATABASE_URL"]:
    os.environ.pop(name, None)
os.environ["SIMPLE_JACK_HOME"] = tempfile.mkdtemp(prefix="simple-jack-tests-")
atexit.register(shutil.rmtree, os.environ["SIMPLE_JACK_HOME"], ignore_errors=True)
# A server that must compile itself takes three times as long to start, and the tests start hundreds.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from simple_jack_site import environment  # noqa: E402
from simple_jack_site.settings import *  # noqa: E402, F403
from simple_jack_site.settings import DATABASES, HOME  # noqa: E402

if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
    DATABASES["default"] = environment.database(HOME)
    del os.environ["DATABASE_URL"]
else:
    # A file, because SQLite in memory fails at once on a second writer.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
