"""Run every benchmark, or those named. Each is a module here whose `run()` yields `Ratio`s."""

import argparse
import importlib
import os
import platform

BENCHMARKS = ("odds", "exact", "sampling", "scaling", "maps", "table", "steps", "phones")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)}")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is called {min(unknown)!r}; choose from {', '.join(BENCHMARKS)}")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}\n")
    print("| Work | Peer | Bladework | The peer | Ratio | Target |\n|---|---|---|---|---|---|")
    for name in names:
        for ratio in importlib.import_module(f"benchmarks.{name}").run():
            print(ratio, flush=True)


if __name__ == "__main__":
    main()
