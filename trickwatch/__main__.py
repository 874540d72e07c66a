import sys

from trickwatch.cli import main

sys.exit(main())
