"""What the page, its addresses and players' notes call a record: the same in every hand-out, and safe in a link."""

import base64
import hashlib
from functools import lru_cache

KEY_LENGTH = 10


def key_of(id: str, length: int = KEY_LENGTH) -> str:
    """Lower-case letters and digits. A shorter key is the start of the longer, and an empty id has an empty key."""
    return _digest(id)[:length] if id else ""


@lru_cache(2**17)
def _digest(id: str) -> str:
    return base64.b32encode(hashlib.sha256(id.encode(errors="replace")).digest()[:10]).decode().lower()
