"""warnings_test.py COMPILER: the harness's public headers, and the manual's examples for them, give no warning."""
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = sorted((ROOT / "properties/include/tickcheck").glob("*.hpp"))
COMPILER = sys.argv.pop(1)


def warnings_in(source):
    includes = [f"-I{ROOT / top / 'include'}" for top in ("properties", "reference")]
    command = [COMPILER, "-std=c++20", "-Wall", "-Wextra", "-fsyntax-only", *includes, "-x", "c++", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True).stderr


class Warnings(unittest.TestCase):
    def test_any_member_of_a_public_struct_may_be_left_out(self):
        structs = [name for header in HEADERS for name in re.findall(r"^struct (\w+) \{", header.read_text(), re.M)]
        self.assertIn("CheckSettings", structs)
        source = "".join(f"#include <tickcheck/{header.name}>\n" for header in HEADERS)
        source += "".join(f"tickcheck::{name} first_member_of_{name} = {{{{}}}};\n" for name in structs)
        self.assertEqual(warnings_in(source), "")

    def test_the_examples_in_the_manual(self):
        pages = "".join((ROOT / "docs" / page).read_text() for page in ("cpp-engine.md", "properties.md"))
        examples = re.findall(r"^```cpp\n(.*?)^```", pages, re.M | re.S)
        self.assertGreaterEqual(len(examples), 4)
        # Two of them define tickcheck::subject(), so they cannot share a file.
        for is_of_a_game in (False, True):
            chosen = [example for example in examples if ("reference_game.hpp" in example) == is_of_a_game]
            self.assertEqual(warnings_in("".join(chosen)), "")

    def test_a_warning_would_be_seen(self):
        self.assertIn("missing-field-initializers", warnings_in("struct Two { int a; int b; } two = {1};"))


if __name__ == "__main__":
    unittest.main()
