"""Sending e-mail. A message is handed over once and never again."""

import asyncio
import re
import ssl
from contextlib import closing, suppress
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr

from langchain_core.tools import tool
from pydantic import AnyUrl

from ...runtime.http import ServiceError, require_online
from ..traits import traits
from .mail_account import TIMEOUT_SECONDS, MailSettings, address, security

MOST_RECIPIENTS = 50
ADDRESS = re.compile(r"[\w.+'-]{1,64}@[A-Za-z0-9][A-Za-z0-9.-]{0,252}", re.ASCII)


def _setup() -> str | None:
    settings = MailSettings.current()
    is_ready = settings.smtp_url and (settings.mail_from or settings.mail_user)
    return None if is_ready else "set SUREFOOT_SMTP_URL, SUREFOOT_MAIL_USER and SUREFOOT_MAIL_PASSWORD"


@traits(
    online=True,
    account="mail",
    setup=_setup,
    examples=[
        "email the totals to ana@example.com",
        "write to the landlord",
        "reply to her message",
        "mail me a copy",
    ],
)
@tool
async def send_email(to: list[str], subject: str, body: str) -> str:
    """Send a plain-text e-mail to some addresses."""
    settings = MailSettings.current()
    if not settings.smtp_url or _setup():
        raise ServiceError(f"Mail is not set up: {_setup()}.")
    require_online("The mail server")
    recipients = list(dict.fromkeys(each.strip() for each in to))
    _check(recipients, subject)
    refused = await asyncio.to_thread(_send, settings, settings.smtp_url, recipients, subject, body)
    sent = f"Sent to {', '.join(each for each in recipients if each not in refused)}."
    return f"{sent} The server refused {', '.join(refused)}." if refused else sent


def _check(recipients: list[str], subject: str) -> None:
    if not 0 < len(recipients) <= MOST_RECIPIENTS:
        raise ValueError(f"An e-mail goes to between 1 and {MOST_RECIPIENTS} addresses.")
    for recipient in recipients:
        if not ADDRESS.fullmatch(recipient):
            raise ValueError(f"{recipient!r} is not one e-mail address, such as ana@example.com.")
    if "".join(subject.splitlines()) != subject:
        raise ValueError("The subject must be one line.")


def _compose(sender: str, recipients: list[str], subject: str, body: str) -> bytes:
    message = EmailMessage(policy.SMTP)
    message["From"], message["To"], message["Date"] = (
        sender,
        ", ".join(recipients),
        formatdate(localtime=True),
    )
    message["Message-ID"] = make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    # The library would decode "=?utf-8?…?=", which can hide a line break and so a header.
    message["Subject"] = subject.replace("=?", "= ?")
    message.set_content(body, cte="quoted-printable")
    return message.as_bytes()  # `send_message` would turn a line's "From" into ">From"


def _send(settings: MailSettings, url: AnyUrl, recipients: list[str], subject: str, body: str) -> list[str]:
    """The recipients that the server refused, if it took any."""
    import smtplib

    sender = settings.mail_from or settings.mail_user
    message = _compose(sender, recipients, subject, body)
    outcome, context = "Nothing was sent.", ssl.create_default_context()
    try:
        if security(url) == "tls":
            server = smtplib.SMTP_SSL(*address(url), timeout=TIMEOUT_SECONDS, context=context)
        else:
            server = smtplib.SMTP(*address(url), timeout=TIMEOUT_SECONDS)
        with closing(server):
            if security(url) == "starttls":
                server.starttls(context=context)
            if password := settings.mail_password.get_secret_value():
                server.login(settings.mail_user, password)
            outcome = "The message may have gone out, and is not sent again."
            refused = server.sendmail(parseaddr(sender)[1], recipients, message)
            with suppress(OSError):  # the message is accepted, however the goodbye goes
                server.quit()
            return list(refused)
    except smtplib.SMTPAuthenticationError:
        raise ServiceError("The mail server refused SUREFOOT_MAIL_USER and SUREFOOT_MAIL_PASSWORD.") from None
    except smtplib.SMTPRecipientsRefused as error:
        raise ServiceError(
            f"The mail server refused {', '.join(error.recipients)}. Nothing was sent."
        ) from None
    except smtplib.SMTPResponseException as error:
        raise ServiceError(f"The mail server refused the message: {error}. Nothing was sent.") from None
    except OSError as error:
        raise ServiceError(f"The connection to the mail server failed: {error}. {outcome}") from None
