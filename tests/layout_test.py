"""Holds the includes to the layout in docs/architecture.md."""
import graphlib
import re
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Each may include only those before it.
LAYERS = ["reference", "properties/include", "properties/support", "properties/model", "properties/generate",
          "properties/checks", "properties/runner", "properties/formats", "properties/engines", "properties/report",
          "properties/app", "properties/cmake", "fuzz", "bench"]
INCLUDE_PATHS = ["properties", "properties/include", "reference", "reference/include", "fuzz", "bench"]


def includes():
    """Every (file, header that it includes), relative to the root."""
    for top in ("reference", "properties", "fuzz", "bench"):
        for file in sorted((ROOT / top).rglob("*.[ch]pp")):
            if file.is_relative_to(ROOT / "reference/examples"):
                continue  # these are a user's programs, and may use every public header
            for name in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE):
                places = [file.parent / name] + [ROOT / path / name for path in [top] + INCLUDE_PATHS]
                header = next((place.resolve() for place in places if place.exists()), None)
                if header:
                    yield file.relative_to(ROOT), header.relative_to(ROOT)


def layer_of(path):
    return next(number for number, layer in enumerate(LAYERS) if path.is_relative_to(layer))


class Layout(unittest.TestCase):
    def test_a_folder_includes_only_those_before_it(self):
        self.assertGreater(len(list(includes())), 1000)
        self.assertEqual([pair for pair in includes() if layer_of(pair[1]) > layer_of(pair[0])], [])

    def test_no_folders_include_each_other_at_any_depth(self):
        for depth in range(1, 5):
            uses = defaultdict(set)
            for file, header in includes():
                user, used = (Path(*path.parent.parts[:depth]) for path in (file, header))
                if user != used:
                    uses[user].add(used)
            graphlib.TopologicalSorter(uses).prepare()

    def test_no_judge_includes_the_reference(self):
        judging = LAYERS[2:LAYERS.index("properties/formats")]
        self.assertEqual([f"{file} -> {header}" for file, header in includes()
                          if header.is_relative_to("reference") and LAYERS[layer_of(file)] in judging], [])

    def test_the_manual_covers_every_folder(self):
        page = (ROOT / "docs/architecture.md").read_text()
        folders = {file.parent for file, _ in includes() if "include" not in file.parts}
        self.assertEqual(sorted(str(folder) for folder in folders if f"{folder.name}/`" not in page), [])


if __name__ == "__main__":
    unittest.main()
