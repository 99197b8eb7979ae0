"""Reading an outside service's replies, and remembering them for a while."""

import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from ..quantities.facts import Unanswerable
from ..runtime.http import ServiceError

T = TypeVar("T")


@contextmanager
def expecting(service: str) -> Iterator[None]:
    """Within this, a missing or mistyped field is reported as the service's fault."""
    try:
        yield
    except Unanswerable:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise ServiceError(f"{service} sent a reply in an unexpected form.") from error


class Recent(Generic[T]):
    """Keeps values for `seconds`, and drops the oldest once it holds `size` of them."""

    def __init__(self, seconds: float, size: int = 512) -> None:
        self._seconds, self._size = seconds, size
        self._kept: dict[Hashable, tuple[float, T]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        kept = self._kept.get(key)
        return kept[1] if kept and time.monotonic() < kept[0] else None

    def keep(self, key: Hashable, value: T) -> T:
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = (time.monotonic() + self._seconds, value)
            if len(self._kept) > self._size:
                del self._kept[next(iter(self._kept))]
        return value
