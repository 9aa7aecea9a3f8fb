"""What addresses, players' notes and proposals call a record: the same in every hand-out, and safe in a link."""

import base64
import hashlib

KEY_LENGTH = 10


def key_of(id: str, length: int = KEY_LENGTH) -> str:
    """Lower-case letters and digits. A shorter key is the start of the longer."""
    digest = hashlib.sha256(id.encode(errors="replace")).digest()
    return base64.b32encode(digest[:10]).decode().lower()[:length]
