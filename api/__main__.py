"""The `ccgformer` command, and `python -m ccgformer`."""

import signal

from ccgformer.scripts.signals import stopping_quietly


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # For the time after the command, while libraries clean up.
    with stopping_quietly():  # Importing the commands takes long enough for a Ctrl-C to fall into it.
        from ccgformer.scripts import cli

        cli.main()


if __name__ == "__main__":
    main()
