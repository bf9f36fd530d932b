"""Real campaigns. PROGRAM is tickcheck, and FUZZERS the folder of the programs that are built with libFuzzer."""
import json
import os
import pathlib
import shlex
import signal
import subprocess
import tempfile
import time
import unittest
import xml.etree.ElementTree as xml

from ssh_hosts import descendants, start_hosts, wait_until

PROGRAM = os.environ["PROGRAM"]
FUZZERS = pathlib.Path(os.environ["FUZZERS"])

# It knows no walls. With an argument, it breaks the protocol after that many answers.
GHOST = """
import json, sys
print(json.dumps({"protocol": 1, "name": "ghost", "features": []}), flush=True)
for answers, line in enumerate(sys.stdin):
    world = json.loads(line)
    movers = [body for body in world["bodies"] if body["kind"] != "static"]
    def at(body, tick):
        return [body["box"][axis] + body["velocity"][axis] * tick / world["tick_hz"] for axis in (0, 1)]
    ticks = [{"bodies": [{"id": body["id"], "position": at(body, tick + 1)} for body in movers]}
             for tick in range(world["ticks"])]
    print(json.dumps({"ticks": [] if sys.argv[1:] == [str(answers)] else ticks}), flush=True)
"""

BROKEN = """echo '{"protocol": 1, "name": "broken"}'; while read -r _; do echo '{"error": "no"}'; done"""

LEVEL = """<map orientation="orthogonal" width="5" height="4" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="stone" tilewidth="32" tileheight="32" tilecount="1" columns="1"/>
<layer name="Walls" width="5" height="4"><data encoding="csv">1,1,1,1,1, 1,0,0,0,1, 1,0,0,0,1, 1,1,1,1,1</data></layer>
</map>"""


def is_alive(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class CampaignCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="tickcheck-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)
        self.program = PROGRAM
        self.environment = {**os.environ, "TICKCHECK_FUZZER": str(FUZZERS / "tickcheck_fuzz")}

    def start(self, *words):
        process = subprocess.Popen(words, cwd=self.folder, env=self.environment, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.kill)
        return process

    def start_fuzz(self, *flags):
        return self.start(self.program, "fuzz", "--json", "--jobs", "1", "--out", "the out", *flags)

    def finish(self, process, status):
        out, err = process.communicate(timeout=400)
        self.assertEqual(process.returncode, status, out + err)
        return json.loads(out) if out.startswith("{") else out + err

    def fuzz(self, status, *flags):
        return self.finish(self.start_fuzz(*flags), status)

    def saved(self):
        return sorted((self.folder / "the out/findings").glob("*.json"))

    def assert_each_replays(self, report):
        self.assertEqual(len(report["findings"]), len(self.saved()))
        for finding in report["findings"]:
            self.finish(self.start(*shlex.split(finding["replay"])), 1)

    def assert_finds_faults_in_a_level(self, *flags):
        (self.folder / "level.tmx").write_text(LEVEL)
        (self.folder / "frames.csv").write_text("frametime\n" + "17.25\n40.5\n" * 50)
        tiles = self.finish(self.start(self.program, "import", "level.tmx"), 0)["bodies"]
        report = self.fuzz(1, "level.tmx", "frames.csv", "--for", "2s", "--engine", "textbook",
                           "--property", "no-tunneling", *flags)
        self.assert_each_replays(report)
        walls = [body for path in self.saved() for body in json.loads(path.read_text())["scenarios"][0]["bodies"]
                 if body.get("kind") == "static"]
        self.assertTrue(walls)
        self.assertEqual([wall for wall in walls if wall not in tiles], [])
        self.assertTrue(all(path.with_suffix(".html").exists() for path in self.saved()))


class Short(CampaignCase):
    def test_the_textbook_gives_a_handful_that_replay(self):
        report = self.fuzz(1, "--for", "3s", "--engine", "textbook", "--junit", "report.xml")
        self.assertTrue(report["canary"] and report["coverage"])
        self.assertIn(len(report["findings"]), range(3, 31))
        self.assertEqual({finding["status"] for finding in report["findings"]}, {"new"})
        self.assertTrue(xml.parse(self.folder / "report.xml").findall(".//failure"))
        self.assert_each_replays(report)

    def test_every_target_has_a_turn_on_the_reference(self):
        report = self.fuzz(0, "--for", "1s", "--seed", "1")
        self.assertEqual((report["findings"], self.saved()), ([], []))
        self.assertGreaterEqual(len(report["targets"]), 9)
        self.assertTrue(all(target["exercised"] > 0 for target in report["targets"]))

    def test_a_level_and_a_capture_give_findings_on_its_tiles(self):
        self.assert_finds_faults_in_a_level()

    def test_a_fuzzer_that_finds_nothing_gives_no_clean_night(self):
        blind = self.folder / "blind"
        blind.write_text("#!/bin/sh\necho tickcheck-target worlds 1\n")
        blind.chmod(0o755)
        self.environment["TICKCHECK_FUZZER"] = str(blind)
        self.assertFalse(self.fuzz(3, "--for", "1s")["canary"])

    def test_an_engine_that_gives_only_errors_passes_nothing(self):
        report = self.fuzz(1, "--for", "1s", "--engine-cmd", BROKEN)
        self.assertEqual({row["verdict"] for row in report["properties"]}, {"fail", "skipped"})
        self.assertEqual(len(report["findings"]), 1)

    def test_bad_flags_are_refused(self):
        self.assertIn('did you mean "worlds"', self.fuzz(2, "--target", "world"))
        self.assertIn("--for", self.fuzz(2, "--for", "tonight"))
        self.assertIn("cannot be read", self.fuzz(2, "--hosts", "missing"))


class Faults(CampaignCase):
    def test_each_way_to_die_is_one_small_finding(self):
        self.program = self.environment["TICKCHECK_FUZZER"] = str(FUZZERS / "faulty_fuzz")
        kinds = {"overflow": "heap-buffer-overflow in ", "undefined": "signed-integer-overflow in ", "exit": "exit",
                 "abort": "ABRT in ", "memory": "out-of-memory", "leak": "memory-leak in ", "hang": "hang"}
        for fault, kind in kinds.items():
            with self.subTest(fault):
                [finding] = self.fuzz(1, "--for", "2s", "--option", f"fault={fault}", "--property", "no-tunneling",
                                      "--timeout", "1" if fault == "hang" else "10")["findings"]
                self.assertTrue(finding["kind"].startswith(kind), finding)
                saved = json.loads((self.folder / finding["finding"]).read_text())
                self.assertTrue(fault == "hang" or len(saved["scenarios"][0]["bodies"]) == 3)
                self.finish(self.start(*shlex.split(finding["replay"])), 1)
                self.finish(self.start(*shlex.split(finding["replay"]), "--option", "fault=none"), 0)

    def test_a_crash_is_accepted_by_name_or_against_a_build_that_has_it(self):
        self.program = self.environment["TICKCHECK_FUZZER"] = str(FUZZERS / "faulty_fuzz")
        # Each crash costs a new worker, and the property needs some case that gets through.
        flags = ("--for", "5s", "--seed", "1", "--option", "fault=exit", "--property", "no-tunneling")
        self.assertGreater(self.fuzz(0, *flags, "--against", "faulty")["properties"][0]["standing"], 0)
        self.assertEqual(self.saved(), [])
        self.fuzz(1, *flags, "--expect-fail", "no-tunneling")
        self.fuzz(0, *flags, "--expect-fail", "no-tunneling:engine-crash")


class Endings(CampaignCase):
    def stop_a_night(self, number):
        process = self.start_fuzz("--for", "8h", "--engine", "textbook")
        wait_until(lambda: len(self.saved()) >= 3)
        workers = descendants(process.pid)
        self.assertTrue(workers)
        began = time.monotonic()
        process.send_signal(number)
        report = self.finish(process, -number if number == signal.SIGKILL else 1)
        wait_until(lambda: not any(map(is_alive, workers)), 10)
        self.assertLess(time.monotonic() - began, 20)
        return report

    def test_a_signal_ends_it_with_a_report(self):
        self.assertTrue(self.stop_a_night(signal.SIGTERM)["interrupted"])

    def test_so_does_control_c(self):
        self.assert_each_replays(self.stop_a_night(signal.SIGINT))

    def test_it_resumes_after_a_kill(self):
        self.stop_a_night(signal.SIGKILL)
        before = {path.name for path in self.saved()}
        report = self.fuzz(1, "--for", "1s", "--engine", "textbook")
        known = {pathlib.Path(each["finding"]).name for each in report["findings"] if each["status"] == "known"}
        self.assertEqual(known, before)
        self.assertGreater(report["targets"][0]["corpus"], 0)


class Commands(CampaignCase):
    def setUp(self):
        super().setUp()
        (self.folder / "ghost.py").write_text(GHOST)

    def test_an_engine_that_is_a_program_is_guided_by_its_traces(self):
        report = self.fuzz(1, "--for", "3s", "--engine-cmd", "python3 ghost.py")
        self.assertFalse(report["coverage"])
        self.assertIn("no-tunneling", {finding["property"] for finding in report["findings"]})
        self.assert_each_replays(report)

    def test_one_that_breaks_the_protocol_gives_no_conclusion(self):
        self.assertIn("its trace has 0", self.fuzz(3, "--for", "60s", "--engine-cmd", "python3 ghost.py 20")["problem"])

    def test_score_runs_both_methods(self):
        [mutant] = self.finish(self.start(self.program, "score", "--json", "--mutant", "corner-cut"), 0)["mutants"]
        for method in ("rapidcheck", "libfuzzer"):
            self.assertEqual((mutant[method]["caught_by"], mutant[method]["kills"]), ("no-tunneling", 3))


class Verdicts(CampaignCase):
    TUNNELS = ("--for", "1s", "--property", "no-tunneling", "--engine", "mutant", "--option", "fault=walls-unswept")

    def test_the_printed_flags_accept_what_was_found(self):
        process = self.start_fuzz(*self.TUNNELS, "--option", "fault=leftward-unswept")
        flags = shlex.split(process.communicate(timeout=100)[1].partition("run with:\n")[2].splitlines()[0])
        self.assertIn("no-tunneling:crossed-wall", flags)
        # A kind that the first second missed may turn up in the next.
        report = self.fuzz(0, *self.TUNNELS, "--option", "fault=leftward-unswept", *flags,
                           "--expect-fail", "no-tunneling", "--junit", "report.xml")
        self.assertTrue(all(finding["expected_to_fail"] for finding in report["findings"]))
        self.assertIn("known fault", xml.parse(self.folder / "report.xml").find(".//skipped").get("message"))
        self.assertEqual(self.fuzz(1, *self.TUNNELS, "--option", "fault=none", *flags)["findings"], [])

    def test_only_what_the_earlier_build_passes_can_fail(self):
        report = self.fuzz(0, *self.TUNNELS, "--against", "mutant")
        self.assertGreater(report["properties"][0]["standing"], 0)
        self.assertEqual(self.saved(), [])
        self.assert_each_replays(self.fuzz(1, *self.TUNNELS, "--against", "reference"))
        report = self.fuzz(0, *self.TUNNELS, "--against", "mutant")
        self.assertEqual({finding["status"] for finding in report["findings"]}, {"standing"})

    def test_a_program_is_green_against_itself_but_not_against_a_broken_one(self):
        (self.folder / "ghost.py").write_text(GHOST)
        flags = ("--for", "1s", "--property", "no-tunneling", "--engine-cmd", "python3 ghost.py", "--against-cmd")
        self.fuzz(0, *flags, "python3 ghost.py")
        self.assertIn("judged on none", self.fuzz(3, *flags, BROKEN)["properties"][0]["message"])

    def test_a_corpus_that_cannot_be_saved_is_told_of(self):
        (self.folder / "the out").mkdir()
        (self.folder / "the out/corpus").write_text("a file, where a folder should be")
        report = self.fuzz(0, "--for", "1s", "--property", "no-tunneling")
        self.assertIn("the corpus could not be saved", report["corpus_problem"])


class TwoFuzzers(CampaignCase):
    def setUp(self):
        super().setUp()
        del self.environment["TICKCHECK_FUZZER"]

    def search_worlds(self, *flags):
        return self.fuzz(0, "--property", "no-tunneling", "--seed", "1", *flags)["targets"][0]

    def test_the_sanitizers_get_a_share_and_the_new_entries(self):
        worlds = self.search_worlds("--for", "8s", "--engine", "mutant")
        self.assertTrue(0 < worlds["depth"]["sanitized"] < worlds["cases"] / 2, worlds)
        waiting = list(self.folder.glob("the out/corpus/*/worlds/new-*"))
        self.assertEqual(len(waiting), worlds["depth"]["unsanitized"])
        self.assertLess(len(waiting), worlds["corpus"] - 100)

    def test_worlds_grow_and_the_next_run_goes_on_from_there(self):
        first = self.search_worlds("--for", "8s", "--engine", "mutant")["depth"]
        self.assertGreater(min(first["most_bodies"], first["most_ticks"]), 1000)
        second = self.search_worlds("--for", "1s", "--engine", "mutant")
        self.assertGreater(second["depth"]["searched_seconds"], first["searched_seconds"])
        self.assertTrue(0 < second["replayed"] < second["cases"], second)

    def test_a_deep_fault_is_hunted_by_both_methods_for_the_same_time(self):
        process = self.start(self.program, "score", "--json", "--mutant", "microseconds-wrap", "--seeds", "1",
                             "--for", "1s")
        [mutant] = json.loads(process.communicate(timeout=100)[0])["mutants"]
        for hunt in (mutant["rapidcheck"], mutant["libfuzzer"]):
            self.assertTrue(hunt["kills"] == 1 or hunt["median_seconds"] >= 1, hunt)


class Hosts(CampaignCase):
    def start_hosts(self, *names):
        hosts, environment = start_hosts(self.folder, names)
        self.environment.update(environment)
        for host in hosts:
            self.addCleanup(host.die)
        return hosts

    def test_shards_are_merged_though_hosts_die(self):
        steady, doomed, dead = self.start_hosts("steady", "doomed", "dead")
        dead.die()
        process = self.start_fuzz("--for", "5s", "--engine", "textbook", "--hosts", "hosts")
        wait_until(lambda: doomed.is_fuzzing() or process.poll() is not None)
        doomed.die()
        report = self.finish(process, 1)
        self.assertEqual(report["shards"], 2, "the doomed host's shard is run again on the steady one")
        self.assertGreater(report["targets"][0]["corpus"], 0)
        self.assertIn(len(report["findings"]), range(3, 31))
        self.assert_each_replays(report)
        self.assertEqual([path for path in steady.home.glob("**/*") if path.is_file()], [])

    def test_a_level_goes_to_the_hosts(self):
        self.start_hosts("steady")
        self.assert_finds_faults_in_a_level("--hosts", "hosts")

    def test_this_machine_is_enough(self):
        self.start_hosts("steady", "dead")[1].die()
        (self.folder / "the out/shards").mkdir(parents=True)
        for name in ("shards/mine", "index.html"):
            (self.folder / "the out" / name).write_text("mine")
        for hosts, shards in ((":", 1), ("dead\n2/:", 1), ("steady\n:", 2)):
            (self.folder / "hosts").write_text(hosts + "\n")
            report = self.fuzz(0, "--for", "1s", "--property", "no-tunneling", "--hosts", "hosts")
            self.assertEqual((report["shards"], report["lost_shards"]), (shards, 0), hosts)
        for name in ("shards/mine", "index.html"):
            self.assertEqual((self.folder / "the out" / name).read_text(), "mine")
        self.assertTrue((self.folder / "the out/tickcheck-index.html").exists())

    def test_an_earlier_build_and_known_faults_count_on_the_hosts(self):
        self.start_hosts("steady")
        flags = (*Verdicts.TUNNELS, "--hosts", "hosts")
        self.assertGreater(self.fuzz(0, *flags, "--against", "mutant")["properties"][0]["standing"], 0)
        self.assertTrue(self.fuzz(0, *flags, "--against", "reference", "--expect-fail", "no-tunneling")["findings"])

    def test_no_host_is_no_clean_night(self):
        self.start_hosts("dead")[0].die()
        self.assertIn("no host answers", self.fuzz(3, "--for", "5s", "--hosts", "hosts")["problem"])


if __name__ == "__main__":
    unittest.main()
