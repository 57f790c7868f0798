"""The `ccgformer` command, and `python -m ccgformer`."""

import gc
import signal

from ccgformer.command_line.signals import stopping_quietly


def main() -> None:
    gc.set_threshold(100_000)  # Or the collector would go through all of torch's objects again and again as they load.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # For the time after the command, while libraries clean up.
    with stopping_quietly():  # Importing the commands takes long enough for a Ctrl-C to fall into it.
        from ccgformer.scripts import cli

        try:
            cli.main()
        finally:
            gc.freeze()  # Nor need it go through them at exit.


if __name__ == "__main__":
    main()
