"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or those of speed."""

import os
import sys
import tempfile
from importlib import import_module

QUICK = ("training", "environments", "screens", "features")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MAZETUI_HOME"] = home
        for name in sys.argv[1:] or QUICK:
            print(f"\n## {name}\n", flush=True)
            import_module(f"benchmarks.{name}").main()


if __name__ == "__main__":
    main()
