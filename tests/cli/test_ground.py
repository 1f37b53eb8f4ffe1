import pytest

from tests.support.repo import run


@pytest.fixture
def project(repo):
    repo.commit(
        {
            ".gitignore": "raw/\nnode_modules/\n",
            "package.json": '{"scripts": {"test": "vitest"}}',
            "data/area.csv": "Fläche\n\ndistrict;year;km2\nA;2020;1,5\nA;2021;..\nB;2020;2,25\n".encode("cp1252"),
            "data/users.csv": "name,password\nann,hunter2hunter2\n",
            "data/pointer.csv": "version https://git-lfs.github.com/spec/v1\n",
            "store.py": "class Store:\n    def load(self, path, *, strict=False): ...\n",
            "migrations/1.sql": "CREATE TABLE areas (code TEXT NOT NULL);",
        }
    )
    repo.write({"raw/big.csv": "a,b\n1,2\n", "notes.csv": "a,b\n", "node_modules/x/index.js": ""})
    return repo


def facts(project, *arguments):
    assert project.run("ground", *arguments).out.strip()
    return project.run("ground", *arguments, "--format", "json").json


def test_the_repository(project):
    found = facts(project)
    assert found["languages"] == [{"name": "python", "files": 1, "parsed": True}]
    assert found["manifests"] == ["package.json"]
    assert found["test_commands"][0]["path"] == "package.json"
    assert (found["untracked"], found["ignored"]) == (["notes.csv"], ["raw/"])
    project.write({"predispatch.toml": 'inputs = ["raw/"]'})
    assert facts(project)["ignored"] == []


def test_a_data_file(project):
    found = facts(project, "data/area.csv")
    [table] = found["tables"]
    assert (found["encoding"], table["separator"], table["header_line"], table["rows"]) == ("Windows-1252", ";", 3, 3)
    assert (table["decimal_marks"], table["key"], table["missing_combinations"]) == ([","], ["district", "year"], 1)
    assert (table["columns"][2]["type"], table["columns"][2]["missing"]) == ("decimal", {"..": 1})


def test_a_path_is_taken_from_the_current_folder_and_from_a_commit(project):
    assert "semicolon" in run(project.root / "data", "ground", "area.csv").out
    project.write({"data/area.csv": "a,b\n1,2\n"})
    assert "semicolon" in project.run("ground", "data/area.csv", "--at", "HEAD").out


def test_a_file_that_workers_lack_is_measured_and_said_to_be_so(project):
    found = facts(project, "raw/big.csv")
    assert (found["in_checkout"], found["tables"][0]["rows"]) == (False, 1)


def test_a_folder_a_definition_and_a_sql_table(project):
    assert facts(project, "data/")["extensions"] == {".csv": 3}
    [store] = facts(project, "Store")["definitions"]
    assert [(each["name"], each["parameters"]) for each in store["members"]] == [("load", "self, path, *, strict?")]
    assert facts(project, "store.py::load")["definitions"][0]["line"] == 2
    assert facts(project, "areas")["sql_tables"][0]["columns"][0]["nullable"] is False


def test_secrets_are_not_shown(project):
    assert "hunter2" not in str(facts(project, "data/users.csv"))


@pytest.mark.parametrize(
    ("target", "status", "said"),
    [
        ("data/pointer.csv", 1, "LFS pointer"),
        ("../other.csv", 1, "out of the repository"),
        ("data/areas.csv", 2, "data/area.csv"),
    ],
)
def test_what_cannot_be_measured_says_why(project, target, status, said):
    result = project.run("ground", target)
    assert result.status == status
    assert said in result.out + result.err
