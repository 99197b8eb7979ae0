"""Reading e-mail. The mailbox is opened read-only, so nothing is marked as read."""

import asyncio
import re
import ssl
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from langchain_core.tools import tool
from pydantic import AnyUrl

from ...quantities.facts import Unanswerable
from ...quantities.periods import read_period
from ...runtime import run
from ...runtime.extras import missing_extra
from ...runtime.http import ServiceError, require_online
from ...runtime.sizes import SIZE_LIMIT, TooLarge
from ..parts import part_of
from ..today import today_in
from ..traits import lookup
from .mail_account import TIMEOUT_SECONDS, MailSettings, address, security

if TYPE_CHECKING:
    from imap_tools.mailbox import BaseMailBox
    from imap_tools.message import MailMessage

T = TypeVar("T")
MOST_MESSAGES = 25
LONGEST_HEADER = 200


def _setup() -> str | None:
    settings = MailSettings.current()
    if not (settings.imap_url and settings.mail_user):
        return "set SUREFOOT_IMAP_URL, SUREFOOT_MAIL_USER and SUREFOOT_MAIL_PASSWORD"
    return missing_extra("imap_tools", "work")


def _reads_mail(*examples: str) -> Any:
    return lookup(*examples, account="mail", setup=_setup)


@_reads_mail("check my inbox", "do I have any new or unread mail", "show my latest messages")
@tool
async def list_emails(unread_only: bool = False, limit: int = 10) -> dict[str, Any]:
    """List the newest e-mails in the inbox."""
    return await _in_mailbox(
        lambda box: _newest(box, _matching(box, {"seen": False} if unread_only else {}), limit)
    )


@_reads_mail(
    "find the email about the invoice", "did Ana write to me last week", "look for my booking confirmation"
)
@tool
async def search_emails(words: str = "", sender: str = "", when: str = "") -> dict[str, Any]:
    """Search the inbox. when: "today", "last 7 days" or "DATE to DATE"."""
    # Splitting also drops line breaks, which would end the IMAP command.
    terms = [*(("TEXT", word) for word in words.split()), *(("FROM", word) for word in sender.split())]
    dates = {}
    if when.strip():
        today = await today_in()
        first, last = read_period(when, today, past=True)
        if re.search(r"(?i)past|the last|(?:day|week|month|year)s$", when):
            last = max(last, today)  # "the last 7 days" of mail includes what came this morning
        dates = {"date_gte": first, "date_lt": last + last.resolution}
    return await _in_mailbox(lambda box: _newest(box, _matching(box, dates, terms), 10))


@_reads_mail("what does that email say", "open the message from the bank", "summarise her last mail")
@tool
async def read_email(id: int, part: int = 1) -> dict[str, Any]:
    """Read an e-mail by the id that list_emails or search_emails gave."""
    return await _in_mailbox(lambda box: _read(box, id, part))


def _matching(
    box: "BaseMailBox", criteria: dict[str, Any], terms: Sequence[tuple[str, str]] = ()
) -> set[str]:
    from imap_tools.query import AND

    ids = set(box.uids(AND(all=True, **criteria)))
    for field, word in terms:
        if not ids:
            break
        # Gmail takes other letters than ASCII only in a literal, and imaplib sends one literal a command.
        box.client.literal = word.encode()  # pyright: ignore[reportAttributeAccessIssue]  # typed as str
        ids.intersection_update(box.uids(field, "UTF-8"))
    return ids


def _newest(box: "BaseMailBox", found: set[str], limit: int) -> dict[str, Any]:
    ids = sorted(found, key=int)
    newest = ids[-min(max(limit, 1), MOST_MESSAGES) :]
    messages = box.fetch(uid_list=newest, headers_only=True, mark_seen=False, bulk=True) if ids else []
    return {"total": len(ids), "newest": sorted(map(_summary, messages), key=lambda each: -each["id"])}


def _read(box: "BaseMailBox", id: int, part: int) -> dict[str, Any]:
    if id < 1 or not box.uids(f"UID {id}"):
        raise Unanswerable(f"The inbox has no e-mail with the id {id}.")
    if next(box.fetch(uid_list=[str(id)], headers_only=True, mark_seen=False)).size_rfc822 > SIZE_LIMIT:
        raise TooLarge("That e-mail")
    message = next(box.fetch(uid_list=[str(id)], mark_seen=False))
    return _summary(message) | {
        "to": ", ".join(message.to + message.cc)[:LONGEST_HEADER],
        "attachments": [attachment.filename for attachment in message.attachments],
        "text": part_of(_text(message), part),
    }


def _summary(message: "MailMessage") -> dict[str, Any]:
    sent = message.date.astimezone(run.preferences().zone) if message.date.tzinfo else None
    return {
        "id": int(message.uid or 0),
        "from": (message.from_values.full if message.from_values else "")[:LONGEST_HEADER],
        "date": f"{sent:%Y-%m-%d %H:%M}" if sent else message.date_str[:LONGEST_HEADER],
        "subject": " ".join(message.subject.split())[:LONGEST_HEADER],
        "unread": "\\Seen" not in message.flags,
    }


def _text(message: "MailMessage") -> str:
    if message.text.strip() or not message.html:
        return message.text.replace("\r\n", "\n").strip()
    from trafilatura import html2txt

    return html2txt(f"<html><body>{message.html}</body></html>")


async def _in_mailbox(work: Callable[["BaseMailBox"], T]) -> T:
    return await asyncio.to_thread(_logged_in, work)


def _logged_in(work: Callable[["BaseMailBox"], T]) -> T:
    settings = MailSettings.current()
    if not settings.imap_url or _setup():
        raise ServiceError(f"Mail is not set up: {_setup()}.")
    require_online("The mail server")
    from imaplib import IMAP4

    from imap_tools.errors import ImapToolsError, MailboxLoginError

    try:
        box = _connect(settings.imap_url)
        try:
            box.login(settings.mail_user, settings.mail_password.get_secret_value(), initial_folder=None)
            box.folder.set("INBOX", readonly=True)
            return work(box)
        finally:
            with suppress(OSError, IMAP4.error):
                box.client.logout()
    except MailboxLoginError:
        raise ServiceError("The mail server refused SUREFOOT_MAIL_USER and SUREFOOT_MAIL_PASSWORD.") from None
    except (OSError, IMAP4.error, ImapToolsError) as error:
        raise ServiceError(f"The mailbox could not be read: {error}") from None


def _connect(url: AnyUrl) -> "BaseMailBox":
    from imap_tools.mailbox import MailBox, MailBoxStartTls, MailBoxUnencrypted

    if security(url) == "none":
        return MailBoxUnencrypted(*address(url), TIMEOUT_SECONDS)
    kind = MailBox if security(url) == "tls" else MailBoxStartTls
    return kind(*address(url), TIMEOUT_SECONDS, ssl_context=ssl.create_default_context())
