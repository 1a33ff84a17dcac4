"""Downloads, against a server of our own on this machine."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from common import reference_data
from common.reference_data import reference_file
from octparity import SetupError

CONTENT = b"1\t2\n"


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.body)

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.status, server.body = [], 200, CONTENT
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("REFERENCE_DATA", raising=False)
    monkeypatch.setattr(reference_data, "HOST", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(reference_data, "DOWNLOADS", tmp_path / "downloads")
    monkeypatch.setattr(reference_data, "_unreachable", set())
    monkeypatch.setattr(
        reference_data, "FILES", {"a/b.txt": ("r/c", hashlib.sha256(CONTENT).hexdigest())}
    )
    yield server
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(server):
    assert (
        reference_file("a/b.txt").read_bytes() == reference_file("a/b.txt").read_bytes() == CONTENT
    )
    assert server.asked == ["/r/c/b.txt"]


@pytest.mark.parametrize(("status", "body"), [(404, b""), (200, b"<html>Log in</html>")])
def test_a_failed_download_is_not_tried_again_or_kept(server, tmp_path, status, body):
    server.status, server.body = status, body
    assert reference_file("a/b.txt") is None and reference_file("a/b.txt") is None
    assert len(server.asked) == 1 and not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_with_reference_data_the_network_is_never_used(server, tmp_path, monkeypatch):
    monkeypatch.setenv("REFERENCE_DATA", str(tmp_path))
    assert reference_file("a/b.txt") is None
    (tmp_path / "a").mkdir()
    (tmp_path / "a/b.txt").write_bytes(b"edited")
    with pytest.raises(SetupError, match="SHA-256"):
        reference_file("a/b.txt")
    (tmp_path / "a/b.txt").write_bytes(CONTENT)
    assert reference_file("a/b.txt") == tmp_path / "a/b.txt" and not server.asked
