"""Make a zip file in memory."""

from __future__ import annotations

import io
import zipfile
from typing import Mapping


def zip_bytes(files: Mapping[str, bytes | str], comment: bytes = b"") -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = comment
        for name, content in files.items():
            archive.writestr(name, content)
            if content[:4] == b"\x7fELF":  # a Linux program must stay executable
                archive.getinfo(name).external_attr = 0o100755 << 16
    return data.getvalue()
