"""Genre Desktop: the window, or a command."""

import sys

COMMANDS = ("odds", "roll", "rules", "check")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        from genre_desktop.cli.commands import run
    else:
        from ui.app import run
    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
