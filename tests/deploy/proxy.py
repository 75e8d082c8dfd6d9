"""A real nginx on the files in deploy/nginx/, with only their addresses and paths changed."""

import os
import shutil
import subprocess

from benchmarks.processes import free_port, is_listening
from tests.deploy.steps import ROOT
from tests.support.programs import need, wait_until

MAIN = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include site.conf;
}
"""


class Nginx:
    def __init__(self, folder):
        self.program = shutil.which("nginx", path="/usr/sbin") or need("nginx", "install nginx")
        self.folder = folder
        self.http_port, self.https_port = free_port(), free_port()
        self.process = None

    def start(self, site, changes, *, https):
        (self.folder / "tls").mkdir(parents=True)
        site_text = (ROOT / "deploy" / "nginx" / site).read_text()
        assert all(old in site_text for old in changes)
        changes = changes | {
            "/etc/nginx/simple-jack": str(self.folder),
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
            "listen 443": f"listen 127.0.0.1:{self.https_port}",
        }
        for name in [site, "proxy.conf", *(["https.conf"] if https else [])]:
            text = (ROOT / "deploy" / "nginx" / name).read_text()
            for old, new in changes.items():
                text = text.replace(old, new)
            (self.folder / ("site.conf" if name == site else name)).write_text(text)
        (self.folder / "nginx.conf").write_text(MAIN)
        if https:
            self._make_certificate()
        flags = ["-p", f"{self.folder}{os.sep}", "-c", "nginx.conf", "-e", "stderr"]
        self.process = subprocess.Popen([self.program, *flags])
        wait_until(lambda: self.process.poll() is not None or is_listening(self.http_port), "nginx")
        assert self.process.poll() is None

    def _make_certificate(self):
        flags = (
            "req -x509 -newkey rsa:2048 -nodes -subj /CN=cards.test -keyout privkey.pem -out fullchain.pem"
        )
        command = [need("openssl", "install OpenSSL"), *flags.split()]
        subprocess.run(command, cwd=self.folder / "tls", check=True, capture_output=True)

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
