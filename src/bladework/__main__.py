"""The `bladework` command, and `python -m bladework`."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        # Imported here because it takes long enough for Ctrl+C to come first.
        from bladework import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
