import sys

from fsel.cli import main

sys.exit(main())
