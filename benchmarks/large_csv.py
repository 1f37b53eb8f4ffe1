"""Rule on a CSV file of a gigabyte, and report the peak memory beside that of a run on a tiny one.

    python benchmarks/large_csv.py [--megabytes 1024]

Each claim is about all rows, and only the last row makes two of them false. It fails above 200 MB.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIMIT_MB = 200
PACKET = """\
`readings.csv` is UTF-8 and has the columns `id`, `station`, `day`, `level` and `note`.
It has {rows:,} rows. Its numbers use a decimal comma. `id` is unique. `level` is a number.
"""
EXPECTED = {
    "data-encoding": "held",
    "data-columns": "held",
    "data-rows": "held",
    "data-decimal": "violated",
    "data-unique": "violated",
    "data-values": "violated",
}


def write_repository(folder: Path, megabytes: float) -> int:
    note, rows = "read by hand from the staff at the north end of the outer harbour wall. " * 3, 0
    with (folder / "readings.csv").open("w") as file:
        file.write("id,station,day,level,note\n")
        while file.tell() < megabytes * 2**20:
            batch = range(rows, rows + 1000)
            file.writelines(f"{n},S{n % 97},2021-03-{n % 28 + 1:02},{n % 977}.{n % 89:02},{note} {n}\n" for n in batch)
            rows += 1000
        file.write("7,S1,2021-03-01,flooded,the last row\n")
    (folder / "packet.md").write_text(PACKET.format(rows=rows + 1))
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    subprocess.run(["git", "add", "--intent-to-add", "."], cwd=folder, check=True)
    return rows + 1


def measure(megabytes: float) -> float:
    with tempfile.TemporaryDirectory() as name:
        rows, started = write_repository(Path(name), megabytes), time.perf_counter()
        command = [sys.executable, "-m", "predispatch", "assess", "packet.md", "--format", "json"]
        with subprocess.Popen(command, cwd=name, stdout=subprocess.PIPE) as process:
            output = process.stdout.read()
            _, _, usage = os.wait4(process.pid, 0)
    found = {each["rule"]: each["status"] for each in json.loads(output)["assessments"][0]["rulings"]}
    if not EXPECTED.items() <= found.items():
        sys.exit(f"wrong rulings: {found}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 10**6
    seconds = f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {time.perf_counter() - started:.1f} s in all"
    print(f"{megabytes:g} MiB, {rows:,} rows: peak {peak:.0f} MB, {seconds}")
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=1024)
    size = parser.parse_args().megabytes
    floor, peak = measure(0.1), measure(size)
    print(f"{peak / floor:.2f} times the memory for {size / 0.1:,.0f} times the data")
    sys.exit(peak > LIMIT_MB)


if __name__ == "__main__":
    main()
