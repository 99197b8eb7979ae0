"""The operator's accounts: GitHub, Slack, mail and a calendar."""

from .calendar import create_event, list_events
from .github import get_github_issue
from .imap import list_emails, read_email, search_emails
from .slack import format_slack_message, post_slack_message, slack_setup
from .smtp import send_email

__all__ = [
    "create_event",
    "format_slack_message",
    "get_github_issue",
    "list_emails",
    "list_events",
    "post_slack_message",
    "read_email",
    "search_emails",
    "send_email",
    "slack_setup",
]
