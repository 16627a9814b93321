"""Times a whole `pzc check` process on one 10x10 puzzle, against importing its dependencies."""

import subprocess
import sys
from pathlib import Path
from statistics import median

from cases import children_cpu

RUNS = 21
PUZZLE = Path(__file__).parent.parent / "corpus" / "loops" / "slitherlink.pz"


def cpu_of(*command: str | Path) -> float:
    before = children_cpu()
    subprocess.run(command, capture_output=True, check=True)
    return children_cpu() - before


def main() -> None:
    puzzle = sys.argv[1] if len(sys.argv) > 1 else PUZZLE
    ours, baseline = [], []
    for _ in range(RUNS):
        ours.append(cpu_of(Path(sys.executable).with_name("pzc"), "check", puzzle))
        baseline.append(cpu_of(sys.executable, "-c", "import lark, pysat.solvers"))
    print(f"pzc check:                  {1000 * median(ours):.0f} ms")
    print(f"import lark, pysat.solvers: {1000 * median(baseline):.0f} ms")
    print(f"ratio:                      {median(ours) / median(baseline):.2f}")


if __name__ == "__main__":
    main()
