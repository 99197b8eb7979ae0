"""`surefoot chat`: a conversation in the terminal."""

import secrets
import shlex
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .ask import GraphOption, ThreadOption, TraceOption, YesOption
from .environment import load_graph
from .screen import Screen

if TYPE_CHECKING:
    from .turns import Conversation

HELP = """\
/new         start a new thread
/trace       show each step, or stop showing them
/NAME INPUT  run a skill
/quit        leave, as Ctrl-D does
Alt-Enter    start a new line, as does a \\ before Enter
Up, Ctrl-R   find an earlier message
Ctrl-C       stop the turn"""


def chat(
    thread: ThreadOption = None, trace: TraceOption = False, yes: YesOption = False, graph: GraphOption = None
) -> None:
    """Talk in the terminal. The conversation is kept as a thread."""
    from ..runtime.storage.threads import open_saver, spoken
    from .prompt import messages
    from .turns import Conversation

    screen = Screen(trace=trace, calls=True)
    conversation = Conversation(load_graph(graph), name := thread or _new_name(), screen, yes=yes)
    earlier = spoken((open_saver().values(name) or {}).get("messages", ()))
    so_far = f", {len(earlier)} messages so far" if earlier else ""
    screen.aside(f"Surefoot, thread {name}{so_far}. /help lists the keys.")
    if earlier:
        _surviving(conversation.resume, conversation)
    for message in messages():
        if message.strip().lower() in ("/quit", "/exit"):
            break
        _take(message, conversation)
    if conversation.thread and open_saver().values(conversation.thread):
        screen.aside(f"To continue: surefoot chat --thread {shlex.quote(conversation.thread)}")


def _take(message: str, conversation: "Conversation") -> None:
    screen = conversation.screen
    match message.strip().lower():
        case "":
            pass
        case "/help":
            screen.aside(HELP)
        case "/new":
            conversation.thread = _new_name()
            screen.aside(f"New thread {conversation.thread}.")
        case "/trace":
            screen.trace = not screen.trace
            screen.aside(f"Trace is {'on' if screen.trace else 'off'}.")
        case _:
            _surviving(lambda: conversation.send(message), conversation)


def _surviving(turn: Callable[[], Any], conversation: "Conversation") -> None:
    """Whatever ends a turn, the chat goes on."""
    from ..runtime.settings import redact

    screen = conversation.screen
    try:
        turn()
    except KeyboardInterrupt:
        pass  # the conversation has said what stands of it
    except Exception as error:
        screen.aside(redact(f"That turn failed: {str(error) or type(error).__name__}"))


def _new_name() -> str:
    return f"chat-{secrets.token_hex(3)}"
