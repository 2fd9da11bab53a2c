"""Writing users' files."""

import os
from pathlib import Path


def write_whole(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Writes bytes, or text as UTF-8, so that a failure leaves any earlier file as it was."""
    data = text.encode(errors="backslashreplace") if isinstance(text, str) else text
    target = Path(path)
    if target.exists() and not target.is_file():
        # A pipe or a device such as /dev/stdout must be written to, not replaced.
        target.write_bytes(data)
        return
    target = target.resolve()
    draft = target.with_name(f".tilerules-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
