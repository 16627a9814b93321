import sys

from pzc.cli import main

sys.exit(main())
