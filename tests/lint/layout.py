"""Fails if a file in src/ breaks a rule of the layout that docs/design.md describes."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"

# A directory includes only itself and those after it.
LAYERS = "api frame region path sweep index shape batch search tree segment exact simd platform".split()
SYSTEM_LAYERS = ("simd", "platform")

INCLUDE = re.compile(r'#include "((\w+)/[\w./]+)"')
# A test of one of our own SEGDIST_ macros asks about the build, not about the system.
SYSTEM_CODE = re.compile(r"__builtin_|__attribute__|__asm__|_Pragma|^#\s*(el)?if(n?def)?\b(?!.*SEGDIST_)")


def faults_in(path: Path) -> Iterator[tuple[int, str]]:
    layer = path.relative_to(SOURCE).parts[0]
    if layer not in LAYERS:
        yield 1, "its directory is not a layer"
        return
    may_use_vectors = layer == "simd" or path.stem.endswith("_template")
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if include := INCLUDE.match(line):
            header, directory = include.groups()
            if directory not in LAYERS[LAYERS.index(layer) :]:
                yield number, f"{layer} must not include {directory}"
            if not may_use_vectors and (header == "simd/wide.h" or "_template" in header):
                yield number, "a file that is compiled for each instruction set is named *_template"
        if layer not in SYSTEM_LAYERS and SYSTEM_CODE.search(line):
            yield number, "code for a compiler or a system belongs in platform or simd"


def main() -> int:
    paths = sorted(path for path in SOURCE.rglob("*.[ch]") if SOURCE / "python" not in path.parents)
    faults = [f"{path}:{number}: {fault}" for path in paths for number, fault in faults_in(path)]
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
