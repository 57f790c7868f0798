"""`python -m ccgformer`."""

from ccgformer.scripts.cli import main

if __name__ == "__main__":
    main()
