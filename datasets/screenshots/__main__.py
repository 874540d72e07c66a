"""The command line of `datasets.screenshots`."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from datasets.screenshots import manual, survey
from datasets.screenshots.studio import Studio
from gui.app import prepare
from scorekeeper.games import KINDS


def main() -> int:
    parser = argparse.ArgumentParser(description="Take pictures of the window, and check each screen.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", action="store_true", help="every screen, in place of the manual's pictures")
    parser.add_argument("--games", nargs="*", choices=KINDS, default=list(KINDS), help="with --every, only these")
    parser.add_argument("--themes", nargs="+", choices=survey.THEMES, default=survey.THEMES, help="the same")
    parser.add_argument("--heights", nargs="+", type=int, choices=survey.WIDTHS, default=[720, 1080], help="the same")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", TRICKWATCH_HOME=scratch)
        prepare()
        studio = Studio(options.folder)
        try:
            if options.every:
                survey.take_all(studio, options.games, options.themes, options.heights)
            else:
                manual.take_all(studio, Path(scratch))
        finally:
            studio.window.closing.shut_down()
    for fault in studio.faults:
        print(fault)
    print(f"{len(studio.taken)} pictures in {options.folder}, with {len(studio.faults)} faults")
    return 1 if studio.faults else 0


if __name__ == "__main__":
    sys.exit(main())
