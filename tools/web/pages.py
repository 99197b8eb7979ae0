"""The readable text of a web page or an online document."""

import asyncio
import logging
from email.message import Message
from typing import Any

from langchain_core.tools import tool

from ...runtime.http import ServiceError
from ...runtime.users import user_key
from ..files.documents import FORMATS, text_of
from ..files.plain_text import decode
from ..parts import part_of
from ..replies import Recent
from ..traits import lookup
from .download import Download, download

ARTICLE_ELEMENTS = 10_000  # finding the article is slow, so a larger page is read whole
UNSEEN = "//head | //script | //style | //template | //svg | //*[@hidden]"
BLOCKS = (
    "article aside blockquote br dd div dt figcaption footer form h1 h2 h3 h4 h5 h6 header li main nav "
    "option p pre section tr"
)

_being_read: Recent[str] = Recent(seconds=600, size=8)


@lookup(
    "summarize https://example.com/article",
    "what does this web page say",
    "open that link and tell me the price",
    "read the first search result",
    "check the opening hours on their website",
    url_argument="url",
)
@tool
async def fetch_url(url: str, part: int = 1, everything: bool = False) -> str:
    """Read a web page's main text. `everything` adds its menus, sidebars and footer."""
    key = (user_key(), url, everything)
    text = _being_read.get(key) if part > 1 else None  # later parts must continue the first
    text = text or _being_read.keep(key, await page_text(url, everything=everything))
    return part_of(text, part)


async def page_text(url: str, *, everything: bool = False) -> str:
    """The text at `url`. Of an HTML page it is the main content, unless `everything` is wanted."""
    page = await download(url)
    if page.status >= 300:
        raise ServiceError(f"{page.url} answered HTTP {page.status}.")
    text = await asyncio.to_thread(_text, page, everything)
    if not text.strip():
        raise ServiceError(f"{page.url} holds no text. A page that is built by JavaScript needs a browser.")
    return text


def _text(page: Download, everything: bool) -> str:
    from charset_normalizer.utils import any_specified_encoding

    header = Message()
    header["content-type"] = page.content_type
    kind, path = header.get_content_type(), page.url.partition("?")[0].lower()
    for suffix, form in FORMATS.items():
        if kind == form.media_type or (path.endswith(suffix) and "html" not in kind):
            return text_of(page.body, page.url, suffix)
    try:
        charset = header.get_content_charset() or any_specified_encoding(page.body) or ""
        text = page.body.decode(charset, errors="replace")
    except LookupError:  # no charset is stated
        text = decode(page.body, page.url)
    return _html_text(text, everything) if "html" in kind and text.strip() else text


def _html_text(html: str, everything: bool) -> str:
    import trafilatura
    from lxml.html import HTMLParser, document_fromstring

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    tree: Any = document_fromstring(f"{html}<p>".encode(), parser)  # lxml refuses a page with no element
    title = " ".join(tree.findtext("head/title", "").split())
    article = None
    if not everything and tree.xpath("count(//*)") <= ARTICLE_ELEMENTS:
        article = trafilatura.extract(tree, favor_recall=True, include_comments=False)
    text = article or _visible_text(tree)
    return text if not text or text.startswith(title) else f"{title}\n\n{text}"


def _visible_text(tree: Any) -> str:
    for element in tree.xpath(UNSEEN):
        element.clear(keep_tail=True)
    for element in tree.iter("td", "th", *BLOCKS.split()):
        mark = " " if element.tag in ("td", "th") else "\u2029"
        element.text, element.tail = mark + (element.text or ""), mark + (element.tail or "")
    lines = (" ".join(line.split()) for line in tree.text_content().split("\u2029"))
    return "\n".join(filter(None, lines))
