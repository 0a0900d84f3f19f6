"""A real nginx on a loopback port, run from a temporary folder."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.programs import lacking

AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    %s
    %s
}
"""
FOLDERS = " ".join(
    f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def recipe(folder, port, table):
    """The configuration in the manual, with a certificate made on the spot, before the table at a port."""
    page = (Path(__file__).parents[2] / "docs" / "online.md").read_text(encoding="utf-8")
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        [_program("openssl"), *f"{certify} {files}".split()], cwd=folder, check=True, capture_output=True
    )
    return (
        re.search("```nginx\n(.*?)```", page, re.DOTALL)[1]
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/letsencrypt/live/table.example.com", str(folder))
        .replace(":8642", f":{table}")
    )


def bare(port, table, more=""):
    return (
        f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://127.0.0.1:{table}; {more} }} }}"
    )


def _program(name):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(Path(sys.prefix, "bin"))])
    return shutil.which(name, path=path) or lacking(f"no {name}: install it, or run .ci/run")


@contextmanager
def nginx(folder, servers):
    (folder / "nginx.conf").write_text(AROUND % (FOLDERS, servers))
    command = [_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            # It writes this once it is listening.
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.01)
            yield
        finally:
            process.terminate()
