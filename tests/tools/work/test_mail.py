import ssl
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

from fakes.mail import PASSWORD, USER, free_port, imap_server, make_certificate, smtp_server, strict_imap
from surefoot.runtime.http import ServiceError
from surefoot.tools.catalogue import unavailable
from surefoot.tools.traits import traits_of
from surefoot.tools.work import list_emails, mail_account, read_email, search_emails, send_email

NOTE = {"to": ["ana@example.com"], "subject": "Café bill", "body": "It came to €12.\n.\nFrom here on, I pay."}


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def server_tls(certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    return context


@pytest.fixture
def account(online, monkeypatch):
    monkeypatch.setenv("SUREFOOT_MAIL_USER", USER)
    monkeypatch.setenv("SUREFOOT_MAIL_PASSWORD", PASSWORD)


@pytest.fixture
def as_if_remote(monkeypatch):
    monkeypatch.setattr(mail_account, "LOOPBACK", ())


@pytest.fixture
def outbox(account, monkeypatch):
    with smtp_server() as server:
        monkeypatch.setenv("SUREFOOT_SMTP_URL", f"smtp://127.0.0.1:{server.port}")
        yield server


def mail(sender, subject, body, *, days_ago=0, flags=None, subtype="plain", charset="utf-8", attachment=None):
    message, sent = EmailMessage(), datetime.now(UTC) - timedelta(days=days_ago)
    message["From"], message["To"], message["Subject"], message["Date"] = sender, USER, subject, sent
    message.set_content(body, subtype=subtype, charset=charset)
    if attachment:
        message.add_attachment(b"%PDF", "application", "pdf", filename=attachment)
    return message.as_bytes(), flags, sent


@pytest.fixture(scope="module")
def dovecot(certificate):
    messages = [
        mail(
            "Hotel <desk@hotel.example>",
            "Your invoice",
            "Due: $240",
            days_ago=40,
            flags="\\Seen",
            attachment="a.pdf",
        ),
        mail("Zoë <zoe@example.com>", "Grüße aus Köln", "Schöne Grüße", days_ago=3, charset="iso-8859-1"),
        mail(
            "shop@example.com", 'The "big" sale', "<style>p{}</style><p>Boots <b>$80</b></p>", subtype="html"
        ),
    ]
    with imap_server(messages, certificate) as ports:
        yield ports


@pytest.fixture
def inbox(account, dovecot, monkeypatch):
    monkeypatch.setenv("SUREFOOT_IMAP_URL", f"imap://127.0.0.1:{dovecot[0]}")


def ids(listing):
    return [message["id"] for message in listing["newest"]]


def test_mail_is_not_offered_until_it_is_set_up_and_sending_needs_approval(online):
    assert "SUREFOOT_SMTP_URL" in unavailable(send_email)
    assert "SUREFOOT_IMAP_URL" in unavailable(list_emails)
    assert not traits_of(send_email).read_only


async def test_a_message_arrives_as_written(outbox):
    assert await send_email.ainvoke(NOTE) == "Sent to ana@example.com."
    [envelope] = outbox.envelopes
    message = message_from_bytes(envelope.content, policy=policy.default)
    assert (envelope.mail_from, envelope.rcpt_tos, message["Subject"]) == (USER, NOTE["to"], "Café bill")
    assert message.get_content().splitlines() == NOTE["body"].splitlines()


@pytest.mark.parametrize(
    "change",
    [
        {"subject": "Hi\r\nBcc: eve@example.com"},
        {"to": ["ana@example.com\nBcc: eve@example.com"]},
        {"to": ["ana@example.com, eve@example.com"]},
        {"to": ["Ana"]},
        {"to": []},
    ],
)
async def test_a_bad_address_or_subject_sends_nothing(outbox, change):
    with pytest.raises(ValueError, match=r"address|one line"):
        await send_email.ainvoke(NOTE | change)
    assert not outbox.envelopes


async def test_an_encoded_line_break_in_the_subject_adds_no_header(outbox):
    await send_email.ainvoke(NOTE | {"subject": "=?utf-8?q?Hi=0ABcc:_eve@example.com?="})
    assert "Bcc" not in message_from_bytes(outbox.envelopes[0].content)


async def test_refused_recipients_are_named(outbox):
    sent = await send_email.ainvoke(NOTE | {"to": ["ana@example.com", "nobody@example.com"]})
    assert sent == "Sent to ana@example.com. The server refused nobody@example.com."
    with pytest.raises(ServiceError, match=r"refused nobody@example\.com\. Nothing was sent"):
        await send_email.ainvoke(NOTE | {"to": ["nobody@example.com"]})


@pytest.mark.parametrize(
    ("answer", "said"), [("451 Try later", "Nothing was sent"), (None, "may have gone out")]
)
async def test_a_failed_send_is_not_repeated(outbox, answer, said):
    outbox.answer = answer
    with pytest.raises(ServiceError, match=said):
        await send_email.ainvoke(NOTE)
    assert len(outbox.envelopes) == 1


async def test_a_wrong_password_names_its_variable(outbox, inbox, monkeypatch):
    monkeypatch.setenv("SUREFOOT_MAIL_PASSWORD", "wrong")
    for tool, args in ((send_email, NOTE), (list_emails, {})):
        with pytest.raises(ServiceError, match="SUREFOOT_MAIL_PASSWORD"):
            await tool.ainvoke(args)


async def test_a_remote_server_without_tls_gets_no_password(outbox, as_if_remote):
    with pytest.raises(ServiceError, match=r"STARTTLS.*Nothing was sent"):
        await send_email.ainvoke(NOTE)


@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
async def test_sending_needs_a_trusted_certificate(
    account, as_if_remote, monkeypatch, certificate, server_tls, scheme, option
):
    with smtp_server(**{option: server_tls}) as server:
        monkeypatch.setenv("SUREFOOT_SMTP_URL", f"{scheme}://localhost:{server.port}")
        with pytest.raises(ServiceError, match="CERTIFICATE_VERIFY_FAILED"):
            await send_email.ainvoke(NOTE)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await send_email.ainvoke(NOTE)
    assert len(server.envelopes) == 1


@pytest.mark.parametrize(("scheme", "which"), [("imap", 0), ("imaps", 1)])
async def test_reading_needs_a_trusted_certificate(
    account, as_if_remote, monkeypatch, certificate, dovecot, scheme, which
):
    monkeypatch.setenv("SUREFOOT_IMAP_URL", f"{scheme}://localhost:{dovecot[which]}")
    with pytest.raises(ServiceError, match="CERTIFICATE_VERIFY_FAILED"):
        await list_emails.ainvoke({})
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert (await list_emails.ainvoke({}))["total"] == 3


async def test_the_newest_mail_is_listed_first(inbox):
    listing = await list_emails.ainvoke({"limit": 2})
    assert (listing["total"], ids(listing)) == (3, [3, 2])
    assert listing["newest"][1]["from"] == "Zoë <zoe@example.com>"
    assert listing["newest"][1]["subject"] == "Grüße aus Köln"


async def test_reading_leaves_mail_unread(inbox):
    assert (await read_email.ainvoke({"id": 2}))["text"] == "Schöne Grüße"
    assert ids(await list_emails.ainvoke({"unread_only": True})) == [3, 2]


async def test_html_is_read_as_text_and_attachments_are_named(inbox):
    assert (await read_email.ainvoke({"id": 3}))["text"] == "Boots $80"
    assert (await read_email.ainvoke({"id": 1}))["attachments"] == ["a.pdf"]
    with pytest.raises(ValueError, match="no e-mail with the id 9"):
        await read_email.ainvoke({"id": 9})


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ({"words": "invoice due"}, [1]),
        ({"words": "Köln"}, [2]),
        ({"words": '"big"'}, [3]),
        ({"sender": "zoe@example.com"}, [2]),
        ({"when": "last 7 days"}, [3, 2]),
        ({"words": "invoice", "when": "last week"}, []),
        ({"words": 'x" ALL\r\nA1 NOOP'}, []),
    ],
)
async def test_search_finds_words_senders_and_days(inbox, search, found):
    assert ids(await search_emails.ainvoke(search)) == found


async def test_accented_words_are_found_on_a_server_as_strict_as_gmail(account, dovecot, monkeypatch):
    with strict_imap(dovecot[0]) as port:
        monkeypatch.setenv("SUREFOOT_IMAP_URL", f"imap://127.0.0.1:{port}")
        assert ids(await search_emails.ainvoke({"words": "Köln Grüße", "sender": "Zoë"})) == [2]


async def test_a_server_that_is_down_or_offline_mode_is_reported(account, monkeypatch):
    monkeypatch.setenv("SUREFOOT_IMAP_URL", f"imap://127.0.0.1:{free_port()}")
    with pytest.raises(ServiceError, match="could not be read"):
        await list_emails.ainvoke({})
    monkeypatch.setenv("SUREFOOT_OFFLINE", "1")
    with pytest.raises(ServiceError, match="SUREFOOT_OFFLINE"):
        await list_emails.ainvoke({})
