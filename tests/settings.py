"""The real settings, on data of their own. TEST_DATABASE_URL and TEST_REDIS_URL swap the parts."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="szpaczki-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

for _name in [name for name in os.environ if name.startswith(("SZPACZKI_", "EMAIL_"))]:
    del os.environ[_name]
os.environ.update(
    SZPACZKI_DATA_DIR=_data_dir,
    SZPACZKI_BOT_PAUSE="0",
    ALLOWED_HOSTS="cards.test:8000",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
    # Playwright runs an event loop in the tests' thread, which Django would take for a mistake.
    DJANGO_ALLOW_ASYNC_UNSAFE="true",
)

from szpaczki_site.settings import *  # noqa: E402, F403
from szpaczki_site.settings import DATABASES  # noqa: E402

# A file, not memory, so that threads and server processes can share it.
_database = DATABASES["default"]
_name = f"test_{os.getpid()}" if os.environ["DATABASE_URL"] else str(_database["NAME"])
_database["TEST"] = {"NAME": _name}
# Or WhiteNoise would list every static file again for each of Django's test clients.
WHITENOISE_AUTOREFRESH = True
