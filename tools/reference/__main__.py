"""`python -m tools.reference FOLDER` writes the reference there, in place of the pages that it had."""

import sys
from pathlib import Path

from tools.reference.pages import NOTICE, all_pages

folder = Path(sys.argv[1])
pages = all_pages()
folder.mkdir(parents=True, exist_ok=True)
for path in folder.glob("*.md"):
    if NOTICE in path.read_text(encoding="utf-8"):  # Anything else there was written by hand, and is left alone.
        path.unlink()
for name, text in pages.items():
    (folder / name).write_text(text, encoding="utf-8", newline="\n")
