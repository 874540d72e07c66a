"""What the commands print."""

import json
import sys


def complain(problem: object) -> None:
    line = "".join(letter if letter.isprintable() else " " for letter in str(problem))
    print(f"trickwatch: {line}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value))
