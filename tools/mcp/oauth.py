"""OAuth sign-in, by fastmcp. The tokens are kept in a folder that only their owner can open."""

from collections.abc import Callable

from fastmcp.client.auth import OAuth
from key_value.aio.stores.filetree import FileTreeStore, FileTreeV1KeySanitizationStrategy

from .config import Entry

SIGN_IN_SECONDS = 300


class SignIn(OAuth):
    """Uses and refreshes the stored tokens. It opens a browser only with `show`, so never during a turn."""

    def __init__(self, entry: Entry, show: Callable[[str], None] | None = None) -> None:
        for folder in (entry.folder, entry.tokens):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        names = FileTreeV1KeySanitizationStrategy(entry.tokens)  # the keys are URLs
        store = FileTreeStore(data_directory=entry.tokens, key_sanitization_strategy=names)
        super().__init__(
            entry.url, client_name="Surefoot", token_storage=store, callback_timeout=SIGN_IN_SECONDS
        )
        self._name, self._show = entry.folder.name, show

    async def redirect_handler(self, authorization_url: str) -> None:
        if not self._show:
            raise PermissionError(f"its sign-in has ended; run `surefoot login {self._name}`")
        self._show(authorization_url)
        await super().redirect_handler(authorization_url)


def stored_sign_in(entry: Entry) -> SignIn | None:
    """It blocks."""
    return SignIn(entry) if entry.tokens.exists() else None
