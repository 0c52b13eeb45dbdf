"""The secret key, the allowed hosts and the content security policy."""

from django.core.management.utils import get_random_secret_key

from reviewsite.settings.environment import DATA_DIR

_KEY_FILE = DATA_DIR / "secret-key"
if not _KEY_FILE.exists():
    _KEY_FILE.write_text(get_random_secret_key())
SECRET_KEY = _KEY_FILE.read_text()

DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
IS_PUBLIC = False  # Whether the site can be reached from beyond this machine.
TRUSTED_PROXIES = 0

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
    }
}
