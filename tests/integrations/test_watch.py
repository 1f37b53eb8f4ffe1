import json
import select
import signal
import subprocess

from tests.support.packets import APP, FALSE_BODY, native


def test_each_save_brings_a_new_report(repo):
    repo.commit({**APP, "packets/A01.md": native(body=FALSE_BODY)})
    command = ["predispatch", "assess", "packets", "--watch", "--format", "json"]
    with subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:

        def comes(expected):
            while select.select([process.stdout], [], [], 60)[0]:
                report = json.loads(process.stdout.readline())
                if expected == ("error" if "error" in report else [each["verdict"] for each in report["assessments"]]):
                    return True
            return False

        try:
            assert comes(["recut"])
            for files, expected in (
                ({"packets/A01.md": native()}, ["ready"]),
                ({"packets/more/A02.md": native("A02")}, ["ready", "ready"]),
                ({"predispatch.toml": "strict = "}, "error"),
                ({"predispatch.toml": None}, ["ready", "ready"]),
                ({"src/app.py": None}, ["recut", "recut"]),
                ({"packets/more/A03.md": native("A03", "Create `new.py`.")}, ["recut", "recut", "ready"]),
            ):
                repo.write(files)
                assert comes(expected)
        finally:
            process.send_signal(signal.SIGTERM)
        assert b"Traceback" not in process.stderr.read()


def test_what_cannot_be_watched(repo):
    assert "cannot be watched" in repo.run("assess", "-", "--watch").err
    assert "on every save" in repo.run("assess", "--watch", "--model").err
