"""`encode`, `stats` and `kinds`, and how every command behaves as a process."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import k8sfast
import pytest

from tests.cli.running import COMMAND, dump, error, jsonl, on_terminal, open_terminal, output, run
from tests.cli.samples import POD, POD_JSON, PODS, config_map, served_items
from tests.support.corpus import recorded

MANIFEST = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s, namespace: default}\n"
TWO = f"{MANIFEST % 'a'}---\n{MANIFEST % 'b'}".encode()


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_decode_then_encode_gives_the_servers_bytes(form):
    assert output("encode", stdin=output("decode", "-o", form, stdin=POD)) == POD


def test_encode_takes_exactly_one_object():
    assert "ConfigMap default/a, ConfigMap default/b" in error("encode", stdin=TWO)
    assert "holds no object" in error("encode", stdin=b"# empty\n")
    assert output("encode", "--name", "b", stdin=TWO) == config_map({}, "b")


def test_encode_without_strict():
    text = (MANIFEST % "a" + "data: {k: one, k: two}\n---\n" + MANIFEST % "b" + "warp: 9").encode()
    assert "duplicate key" in error("encode", "--name", "a", stdin=text)
    assert output("encode", "--no-strict", "--name", "a", stdin=text) == config_map({"k": "two"})
    assert "warp: the schema lacks" in error("encode", "--no-strict", "--name", "b", stdin=text)


def test_encode_names_a_mistake():
    line = error("encode", stdin=TWO + b"data: {port: 8080}\n")
    assert "standard input: document 2" in line
    assert "JSON" in error("encode", stdin=b"apiVersion: example.com/v1\nkind: Thing\n")


@pytest.mark.parametrize("arguments", [["encode"], ["decode", "-o", "parquet"]])
def test_no_binary_goes_to_a_terminal(arguments):
    status, shown = on_terminal(*arguments, stdin=json.dumps(POD_JSON).encode())
    assert status == 1
    assert re.fullmatch(rb"k8sfast: will not write \w+ to a terminal.*\n", shown)


def test_stats_of_a_dump():
    small, large = config_map({}, "s", "one"), config_map({"k": "v" * 50_000}, "l", "one")
    secret = b"k8s:enc:aescbc:v1:key1:" + bytes(77)
    data = dump({"/small": small, "/large": large, "/pod": POD, "/secret": secret})
    result = run("stats", "-o", "json", "--top", "2", stdin=data)
    assert result.returncode == 1
    assert b"/secret: encrypted" in result.stderr
    figures = json.loads(result.stdout)
    assert [(row["kind"], row["count"], row["bytes"]) for row in figures["kinds"]] == [
        ("ConfigMap", 2, len(small + large)),
        ("Pod", 1, len(POD)),
        ("<encrypted>", 1, 100),
    ]
    assert figures["namespaces"][0]["namespace"] == "one"
    assert [row["object"] for row in figures["largest"]] == ["/large", "/pod"]
    # Each entry also has a two-byte tag and a length of up to two bytes.
    entries = k8sfast.decode(POD).metadata.managed_fields
    managed = sum(len(entry.to_bytes()) + 4 for entry in entries)
    assert figures["total"]["managed_fields_bytes"] == pytest.approx(managed, abs=len(entries) + 2)
    assert re.search(rb"\nConfigMap +v1 +2 +50\.\d kB ", run("stats", stdin=data).stdout)


def test_stats_of_a_list():
    figures = json.loads(output("stats", "-o", "json", stdin=PODS))
    expected = Counter(item["metadata"]["namespace"] for item in served_items("core.v1.pods"))
    assert {row["namespace"]: row["count"] for row in figures["namespaces"]} == expected


def test_kinds_shows_releases():
    assert re.search(rb"\nPodSecurityPolicy +policy/v1beta1 +1\.\d+-1\.28 ", output("kinds"))
    found = json.loads(output("kinds", "flowschemalist", "-o", "json"))
    assert {info["kind"] for info in found} == {"FlowSchemaList"}


@pytest.mark.parametrize("command", [[], ["decode"], ["encode"], ["stats"], ["kinds"]])
def test_help_has_examples(command):
    assert re.search(rb"Examples:\s+.*k8sfast ", output(*command, "--help"))


def test_version():
    assert output("--version").decode().split()[-1] == k8sfast.__version__


def test_a_failed_run_leaves_the_output_file_alone(tmp_path):
    target = tmp_path / "out"
    error("decode", "-O", target, stdin=PODS[:-40])
    assert list(tmp_path.iterdir()) == []
    target.write_text("before")
    target.chmod(0o600)
    error("decode", "-O", target, stdin=PODS[:-40])
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "before")
    assert output("decode", "-o", "json", "-O", target, stdin=POD) == b""
    assert json.loads(target.read_bytes()) == POD_JSON
    assert os.name == "nt" or target.stat().st_mode & 0o777 == 0o600


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and signals")


@posix_only
@pytest.mark.parametrize("umask", [0, 0o077])
def test_a_new_output_file_is_private_and_a_replaced_one_keeps_its_mode(tmp_path, umask):
    target = tmp_path / "out"
    for mode in (0o600, 0o664):
        subprocess.run([*COMMAND, "decode", "-O", target], input=POD, umask=umask, check=True)
        assert target.stat().st_mode & 0o777 == mode
        target.chmod(0o664)


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_no_draft_behind(tmp_path, name):
    number = getattr(signal, name)

    def as_from_a_shell():
        signal.signal(number, signal.SIG_DFL)

    with start("decode", "-O", tmp_path / "out", preexec_fn=as_from_a_shell) as process:
        while not (drafts := list(tmp_path.iterdir())):
            assert process.poll() is None
            time.sleep(0.01)
        assert drafts[0].stat().st_mode & 0o777 == 0o600
        process.send_signal(number)
        assert process.wait(60) == 128 + number
    assert list(tmp_path.iterdir()) == []


def test_an_unwritable_output_file_is_named(tmp_path):
    target = tmp_path / "absent/out"
    assert f"{target}: No such" in error("decode", "-O", target, stdin=POD)


def test_the_output_may_replace_the_input(tmp_path):
    file = tmp_path / "pod-名前"
    file.write_bytes(POD)
    output("decode", file, "-o", "json", "-O", file)
    assert json.loads(file.read_bytes()) == POD_JSON
    output("encode", file, "-O", file)
    assert file.read_bytes() == POD


def test_binary_may_go_to_the_null_device():
    assert output("encode", "--name", "a", "-O", os.devnull, stdin=TWO) == b""
    command = [*COMMAND, "encode", "--name", "a"]
    assert subprocess.run(command, input=TWO, stdout=subprocess.DEVNULL).returncode == 0


def test_the_null_device_is_an_empty_input():
    done = subprocess.run([*COMMAND, "decode"], stdin=subprocess.DEVNULL, capture_output=True)
    empty = subprocess.run([*COMMAND, "decode"], input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (empty.returncode, empty.stderr)


windows_only = pytest.mark.skipif(os.name != "nt", reason="about Windows' shells, locks or signals")


@windows_only
def test_wildcards_are_expanded(tmp_path):
    for name in "ba":
        (tmp_path / f"[1]{name}.pb").write_bytes(config_map({}, name))
    assert [each["metadata"]["name"] for each in jsonl(tmp_path / "[1]*.pb")] == ["a", "b"]
    assert "*.json: " in error("decode", tmp_path / "*.json")


@windows_only
def test_an_output_file_that_is_open_elsewhere_is_named_and_left_alone(tmp_path):
    target = tmp_path / "out"
    target.write_text("before")
    with target.open():
        assert f"{target}: " in error("decode", "-O", target, stdin=POD)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "before")


SIGNAL_AMID_OUTPUT = """
import signal, sys
from k8sfast.cli import main, output
signal.signal(signal.SIGINT, signal.default_int_handler)
number = int(sys.argv.pop())
output.Output.write = lambda *_: signal.raise_signal(number)
sys.exit(main())
"""


@windows_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGBREAK"])
def test_ctrl_c_and_ctrl_break_leave_no_draft_behind(tmp_path, name):
    number = int(getattr(signal, name))
    arguments = ["decode", "-O", tmp_path / "out", str(number)]
    done = subprocess.run([sys.executable, "-c", SIGNAL_AMID_OUTPUT, *arguments], input=POD)
    assert (done.returncode, list(tmp_path.iterdir())) == (128 + number, [])


def start(*arguments, **streams):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes | streams)


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "pods.pb").write_bytes(PODS)
    with start("decode", tmp_path / "pods.pb") as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("form", ["jsonl", "table"])
def test_a_live_watch_prints_as_it_goes_and_ends_quietly(form):
    stream = recorded("watches/pods.pb")
    with start("decode", "-o", form) as process, ThreadPoolExecutor() as reader:
        process.stdin.write(stream[: 4 + int.from_bytes(stream[:4])])
        process.stdin.flush()
        try:
            assert b"ADDED" in reader.submit(process.stdout.read1).result(60)
        finally:
            process.terminate()
        assert process.stderr.read() == b""


def test_long_work_shows_progress_on_a_terminal():
    screen, terminal = open_terminal()
    with start("stats", stderr=terminal) as process:
        for byte in range(600):
            process.stdin.write(POD[byte : byte + 1])
            process.stdin.flush()
            if select.select([screen], [], [], 0.1)[0]:
                break
        process.communicate(POD[byte + 1 :])
    assert select.select([screen], [], [], 0)[0]
    assert re.match(rb"\rread \d+ B", os.read(screen, 1000))
    os.close(terminal)
    os.close(screen)
