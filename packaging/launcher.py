"""Where the bundled app starts."""

import os
import sys

from trickwatch.cli import main

if sys.platform == "linux":
    # The programs that we start, such as the file manager, must load the system's libraries and not the bundle's.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
