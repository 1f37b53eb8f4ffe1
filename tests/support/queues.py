"""Packets and plans for the queue's tests."""

import json

from predispatch.queue.schema import header, packets


def packet(key, *, create=None, edit=None, requires=(), front="", body=""):
    """A native packet with a closed boundary. By default it creates a file that is named after it."""
    create = create or (None if edit else f"src/{key.lower()}.txt")
    lists = [f"## Files you may {verb}\n- `{path}`\n" for verb, path in (("CREATE", create), ("EDIT", edit)) if path]
    text = f'+++\nid = "{key}"\ngoal = "Do {key}"\nrequires = {json.dumps(list(requires))}\n{front}\n+++\n'
    return {f"packets/{key}.md": text + "".join(lists) + body}


def plan(*names):
    tasks = (
        f"### Task {at}: Add {name}\n\n- Create: `src/{name}.txt`\n\n- [ ] Write it\n"
        for at, name in enumerate(names, 1)
    )
    return {"plan.md": "# Tides\n\n" + "\n".join(tasks)}


def enqueue(repo, *files, target="packets"):
    """Commit the files, then pin and add the target."""
    repo.commit({path: text for each in files for path, text in each.items()})
    repo.run("assess", "--pin", target)
    result = repo.run("queue", "add", target, "--format", "json")
    assert result.status == 0, result
    return {each["id"]: each["outcome"] for each in result.json["packets"]}


def listed(repo, *options):
    return {each["id"]: each for each in repo.run("queue", "list", "--format", "json", *options).json["packets"]}


def states(repo, *options):
    return {key: each["state"] for key, each in listed(repo, *options).items()}


def take(repo, *options):
    result = repo.run("queue", "next", "--format", "json", *options)
    assert result.status in (0, 1), result
    return result.json if result.status == 0 else None


def finish(repo, files, *options):
    """Lease the next packet, commit `files` as its work, and give its id."""
    leased = take(repo, *options)
    repo.commit(files)
    assert repo.run("queue", "done", leased["lease"]).status == 0
    return leased["id"]


def fail(repo, output):
    result = repo.run("queue", "fail", take(repo)["lease"], "--output", "-", "--format", "json", stdin=output)
    assert result.status == 0, result
    return result.json


def pass_time(database, seconds):
    database.rows(packets.update().values(due=packets.c.due - seconds).returning(packets.c.serial))
    database.rows(header.update().values(until=header.c.until - seconds).returning(header.c.version))
