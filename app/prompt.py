"""Reading the user's messages in a chat, with line editing and history."""

import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import ConditionalKeyBindings, KeyBindings, KeyPressEvent

from ..runtime.storage.threads import open_saver
from .ask import decoded

THREADS_IN_HISTORY = 10

keys = KeyBindings()


@keys.add("enter")
def _send_or_continue(event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    if buffer.document.text_before_cursor.endswith("\\"):
        buffer.delete_before_cursor()
        buffer.insert_text("\n")
    else:
        buffer.validate_and_handle()


@keys.add("escape", "enter")
def _new_line(event: KeyPressEvent) -> None:
    event.current_buffer.insert_text("\n")


def messages() -> Iterator[str]:
    """Each message, until the input ends. From a pipe, each line is one."""
    if not sys.stdin.isatty():
        yield from (decoded(line).rstrip("\r\n") for line in sys.stdin.buffer)
        return
    session = PromptSession[str](
        [("bold ansicyan", "> ")],
        multiline=True,
        prompt_continuation="  ",
        key_bindings=ConditionalKeyBindings(keys, ~is_searching),
        history=InMemoryHistory(_earlier_messages()),
    )
    while True:
        print()
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _earlier_messages() -> list[str]:
    """History comes from the threads and has no file of its own, so deleting a thread erases it too."""
    saver = open_saver()
    states = (saver.values(each.id) or {} for each in reversed(saver.threads()[:THREADS_IN_HISTORY]))
    asked = (each.content for state in states for each in state.get("messages", ()) if each.type == "human")
    return [text for text in asked if isinstance(text, str)]  # what was piped in must not come back as typed
