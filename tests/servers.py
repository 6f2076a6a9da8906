"""Real PostgreSQL, Redis and S3 servers, each in a folder of its own on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.running_site import eventually
from tests.services import absent, program

NOBODY = 65534
TOOLS = Path(__file__).parents[1] / ".tools"


def free_ports(count):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


class Server:
    """A subclass gives `command`, `answers()`, and the `environment` that points a site at it."""

    launch = {}
    stop_signal = signal.SIGKILL

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="snowpit-server-"))
        self.process = None
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *failure):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=output, stderr=output, **self.launch
            )

        def ready():
            assert self.process.poll() is None, log.read_text()
            return self.answers()

        eventually(ready, f"{type(self).__name__} to start")

    @contextmanager
    def frozen(self):
        """Its connections stay open, and new ones are taken, but nothing is answered."""
        main = psutil.Process(self.process.pid)
        main.suspend()
        children = main.children(recursive=True)
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for each in (*children, main):
                with suppress(psutil.NoSuchProcess):
                    each.resume()

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)


class PostgreSQL(Server):
    # Its own way to crash: no checkpoint, so the next start has to recover.
    stop_signal = signal.SIGQUIT

    def prepare(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self.bin = (debian[-1] if debian else Path(program("initdb", "postgresql"))).parent
        if os.geteuid() == 0:  # it refuses to run as root
            self.launch = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            os.chown(self.folder, NOBODY, NOBODY)
        initdb = [self.bin / "initdb", "data", "-U", "snowpit", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self.launch)
        (port,) = free_ports(1)
        self.command = [
            self.bin / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            f"-p{port}",
            "-k",
            "",
        ]
        self.url = f"postgres://snowpit@127.0.0.1:{port}/postgres"
        self.environment = {"SNOWPIT_DATABASE_URL": self.url}

    def answers(self):
        return subprocess.run([self.bin / "pg_isready", "-q", "-d", self.url]).returncode == 0


class Redis(Server):
    def prepare(self):
        (self.port,) = free_ports(1)
        server = program("redis-server", "redis-server")
        self.command = [server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.environment = {"SNOWPIT_REDIS_URL": f"redis://127.0.0.1:{self.port}/0"}

    def answers(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0


class S3(Server):
    """SeaweedFS."""

    def prepare(self):
        weed = shutil.which("weed") or shutil.which("weed", path=TOOLS / "seaweedfs/bin")
        if not weed:
            absent("SeaweedFS is not installed; .ci/run shows how to get it from conda-forge")
        names = [
            f"{part}.port{kind}"
            for part in ("s3", "master", "volume", "filer")
            for kind in ("", ".grpc")
        ]
        ports = dict(zip(names, free_ports(len(names)), strict=True))
        self.command = [
            *(weed, "server", "-s3", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
            *("-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0", "-master.telemetry=false"),
            *("-master.volumeSizeLimitMB=64", "-master.peers=none"),
            *(f"-{name}={port}" for name, port in ports.items()),
        ]
        self.environment = {
            "SNOWPIT_S3_BUCKET": "snowpit",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        self.launch = {"env": os.environ | self.environment}

    def answers(self):
        import boto3
        from botocore.config import Config
        from botocore.exceptions import BotoCoreError, ClientError

        self.client = boto3.client(
            "s3",
            "us-east-1",
            endpoint_url=self.environment["AWS_ENDPOINT_URL"],
            aws_access_key_id="test",
            aws_secret_access_key="test",
            config=Config(retries={"total_max_attempts": 1}),
        )
        try:
            if not self.client.list_buckets().get("Buckets"):
                self.client.create_bucket(Bucket="snowpit")
            return self.client.put_object(Bucket="snowpit", Key="ready", Body=b"yes")
        except (BotoCoreError, ClientError):
            return False
