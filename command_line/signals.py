"""Stopping on Ctrl-C, `kill` or a closed terminal: unfinished files are removed, and no traceback is printed."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_USUAL = (signal.SIG_DFL, signal.default_int_handler)


@contextmanager
def stopping_quietly() -> Iterator[None]:
    """Each signal unwinds the stack as Ctrl-C does. One that is ignored, as under `nohup`, or handled stays so.

    The signal is noted, because an interrupted import may turn the KeyboardInterrupt into any other error.
    """
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    stops = _STOPS if threading.current_thread() is threading.main_thread() else []
    before = {number: signal.signal(number, stop) for number in stops if signal.getsignal(number) in _USUAL}
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if received:
            if received[0] != signal.SIGINT:
                signal.raise_signal(received[0])  # Whoever sent it expects to see the process die of it.
            sys.exit(128 + received[0])
