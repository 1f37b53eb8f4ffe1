import pytest

from predispatch.core.secrets import MASK, mask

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
