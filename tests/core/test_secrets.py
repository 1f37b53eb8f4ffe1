import pytest

from predispatch.core.secrets import MASK, mask, mask_line, masked_lines

VALUE = "Zq7" * 12


@pytest.mark.parametrize(
    "template",
    [
        "key sk-ant-api03-{}",
        r"first line\nsk-proj-{}",
        "ya29.{}",
        "Authorization: Bearer {}",
        "authorization: token {}",
        "x-api-key: {}",
        "https://me:{}@example.com/a.git",
        "https://{}@example.com/a.git",
        "https://example.com/v1?key={}&alt=sse",
        "deploy --token {}",
        "Incorrect API key provided: {}",
        "-----BEGIN RSA PRIVATE KEY-----\n{0}\n{0}\n-----END RSA PRIVATE KEY-----",
    ],
)
def test_a_secret_is_masked(template):
    masked = mask(template.format(VALUE))
    assert (MASK in masked, "Zq7" in masked) == (True, False)


def test_a_secret_variable_needs_no_digit():
    assert mask("DB_PASSWORD=correcthorsebattery") == f"DB_PASSWORD={MASK}"


@pytest.mark.parametrize(
    "text", ["max_tokens: 128001", "GH_TOKEN=$GITHUB_TOKEN", "GH_TOKEN=os.environ.get('A')", "ssh://git@example.com"]
)
def test_ordinary_text_is_kept(text):
    assert mask(text) == text


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.py", 'db_password = "{}"'),
        ("a.py", 'password: str = "{} and more"'),
        ("a.py", 'def connect(host, password="{}"):'),
        ("a.py", 'config["SECRET_KEY"] = "{}"'),
        ("a.json", '{{"user": "me", "api_key": "{}"}}'),
        ("a.ts", "export const clientSecret = '{}';"),
        ("a.go", 'authToken := "{}"'),
        ("compose.yaml", "  POSTGRES_PASSWORD: {}"),
        ("app.properties", "datasource.password={}"),
    ],
)
def test_a_password_is_known_by_its_name(path, template):
    masked = mask_line(path, template.format("openbarley"))
    assert MASK in masked and "barley" not in masked and mask_line(path, masked) == masked


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("a.ts", "password: string;"),
        ("a.py", 'password = form["password"]'),
        ("a.py", 'if password == "" or name == "":'),
        ("a.py", 'print("Password:", name, "again")'),
        ("a.py", 'ask("Password: ") or ask("Again: ")'),
        ("ci.yml", "password: ${{ secrets.PASSWORD }}"),
        ("ci.yml", "needs_password: true"),
    ],
)
def test_what_only_stands_for_a_password_is_kept(path, line):
    assert mask_line(path, line) == line


def test_a_files_lines_are_masked_by_its_kind_and_keep_their_numbers():
    key = ["-----BEGIN PRIVATE KEY-----", "QUJD" * 16, "QUI=", "-----END PRIVATE KEY-----"]
    masked = masked_lines("deploy/app.yaml", ["password: lowtidehightide", *key, "port"])
    assert masked == ["password: [masked]", key[0], "[masked]", "[masked]", key[3], "port"]
    assert masked_lines("app.py", ["password: LowTideSecret"]) == ["password: LowTideSecret"]
