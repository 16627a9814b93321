import sys

from pzc.cli.main import main

sys.exit(main())
