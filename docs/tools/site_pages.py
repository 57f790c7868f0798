"""A MkDocs hook. The pages are written to be read in a clone too, and the site differs from that in two ways."""

import re
from pathlib import Path

from mkdocs.structure.pages import Page

DOCS = Path(__file__).resolve().parents[1]


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def without_link(link: re.Match[str]) -> str:
        """The site holds no source files, so a link to one becomes its path."""
        target = ((DOCS / page.file.src_uri).parent / link[2].partition("#")[0]).resolve()
        if target.is_relative_to(DOCS):
            return link[0]
        path = f"`{target.relative_to(DOCS.parent).as_posix()}`"
        return path if path.endswith(link[1].lstrip("`")) else f"{link[1]} ({path})"

    def with_plain_bars(row: re.Match[str]) -> str:
        """In a table, only GitHub needs a bar within code to be escaped."""
        return re.sub(r"`[^`]*`", lambda code: code[0].replace(r"\|", "|"), row[0])

    markdown = re.sub(r"\[([^\[\]]+)\]\((\.\./[^)]+)\)", without_link, markdown)
    return re.sub(r"(?m)^\|.*", with_plain_bars, markdown)
