"""Fetching and building, against a stand-in for the hub on this machine."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

REVISION = "a" * 40
WEIGHTS = b"weights " * 1_500_000  # more than the hub client reads at once
SCRIPT = f"""
import os, resource, sys
from iremember_cli.errors import IremError
from iremember_cli.models.catalogue import Model
from iremember_cli.models.download import build

def convert(source, target):
    target.write_bytes(b"half")
    if sys.argv[2] == "die":
        os._exit(9)
    target.write_bytes((source / "weights.bin").read_bytes().upper())

if sys.argv[2] == "fill the disk":
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
model = Model("tiny", "someone/tiny", "{REVISION}", ("weights.bin",), "MIT", 1)
try:
    build(model, model.folder / sys.argv[1], convert)
except IremError as error:
    print(error, file=sys.stderr)
    sys.exit(error.exit_status)
print("huggingface_hub" in sys.modules)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers))
        asked = self.server.has_ranges and self.headers["Range"]
        self.start = int(asked.removeprefix("bytes=").rstrip("-")) if asked else 0
        self.send_response(206 if asked and self.server.status == 200 else self.server.status)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(WEIGHTS).hexdigest())
        self.send_header("Content-Length", str(len(WEIGHTS) - self.start))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if self.server.status != 200:
            return
        self.wfile.write(WEIGHTS[self.start : self.server.stops_at])
        if self.server.stops_at:
            self.server.status = 404

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.status = [], 200
        server.has_ranges, server.stops_at = True, None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def build(hub, tmp_path):
    def run(target="tiny.gguf", how="finish", folder=tmp_path):
        env = {
            **os.environ,
            "IREM_MODELS": str(folder),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": "0",
            "HF_TOKEN": "not-to-be-sent",
            "no_proxy": "127.0.0.1",
        }
        return subprocess.run([sys.executable, "-c", SCRIPT, target, how], env=env, capture_output=True, text=True)

    return run


def test_fetches_the_pinned_revision_anonymously_then_builds_offline(hub, build, tmp_path):
    assert build().stdout == "True\n"
    assert {path for path, _ in hub.requests} == {f"/someone/tiny/resolve/{REVISION}/weights.bin"}
    assert not any("Authorization" in headers for _, headers in hub.requests)
    hub.requests.clear()
    assert build("newer.gguf").stdout == "False\n"
    assert hub.requests == []
    assert [file.read_bytes() for file in tmp_path.rglob("*.gguf")] == [WEIGHTS.upper()] * 2


def test_a_killed_conversion_leaves_no_model_and_is_done_again(build, tmp_path):
    assert build(how="die").returncode == 9
    assert not list(tmp_path.rglob("*.gguf"))
    assert build().returncode == 0
    assert next(tmp_path.rglob("*.gguf")).read_bytes() == WEIGHTS.upper()
    assert not list(tmp_path.rglob("*.part"))


@pytest.mark.parametrize("has_ranges", [True, False])
def test_an_interrupted_download_goes_on_and_leaves_nothing_else(hub, build, tmp_path, has_ranges):
    hub.stops_at = len(WEIGHTS) - 1
    assert build().returncode == 8
    kept = next(tmp_path.rglob("weights.bin.part")).stat().st_size
    hub.status, hub.stops_at, hub.has_ranges = 200, None, has_ranges
    assert build().returncode == 0
    assert kept and hub.requests[-1][1]["Range"] == f"bytes={kept}-"
    folder = tmp_path / "tiny" / REVISION[:12]
    assert {file.name for file in folder.iterdir()} - {".lock"} == {"weights.bin", "tiny.gguf"}
    assert (folder / "weights.bin").read_bytes() == WEIGHTS


def test_a_full_disk_is_named_and_a_damaged_part_is_not_kept(build, tmp_path):
    done = build(how="fill the disk")
    assert (done.returncode, "Free some space" in done.stderr) == (10, True)
    next(tmp_path.rglob("weights.bin.part")).write_bytes(b"damaged")
    assert "arrived damaged" in build().stderr
    assert build().returncode == 0


def test_a_refused_download_says_where_to_put_the_files(hub, build, tmp_path):
    hub.status = 404
    done = build()
    assert done.returncode == 8
    assert "Cannot download weights.bin" in done.stderr
    assert str(tmp_path / "tiny") in done.stderr.splitlines()[-1]


def test_a_folder_that_cannot_be_made_is_named(build, tmp_path):
    (tmp_path / "file").touch()
    done = build(folder=tmp_path / "file")
    assert done.returncode == 10
    assert "IREM_MODELS" in done.stderr
