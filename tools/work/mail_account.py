"""The mail account, and how its servers are reached."""

from typing import Annotated, Literal

from pydantic import AnyUrl, SecretStr, UrlConstraints

from ...runtime.settings import EnvSettings

TIMEOUT_SECONDS = 20
PORTS = {"smtp": 587, "smtps": 465, "imap": 143, "imaps": 993}
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class MailSettings(EnvSettings):
    smtp_url: (
        Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps"], host_required=True)] | None
    ) = None
    imap_url: (
        Annotated[AnyUrl, UrlConstraints(allowed_schemes=["imap", "imaps"], host_required=True)] | None
    ) = None
    mail_user: str = ""
    mail_password: SecretStr = SecretStr("")
    mail_from: str = ""
    """The sender's address, if it is not the user's name."""


def address(url: AnyUrl) -> tuple[str, int]:
    return (url.host or "").strip("[]"), url.port or PORTS[url.scheme]


def security(url: AnyUrl) -> Literal["tls", "starttls", "none"]:
    """Only mail that stays on this machine, as with a bridge or a relay, goes without TLS."""
    return "tls" if url.scheme.endswith("s") else "none" if url.host in LOOPBACK else "starttls"
