"""Keeping keys and passwords out of reports, pins and prompts."""

import re
from collections.abc import Iterable
from functools import lru_cache

from predispatch.core.patterns import lazy

MASK = "[masked]"

_SECRET_FILE = lazy(
    r"(?:^|/)(?:\.env(?:\.(?!example$|sample$|template$|dist$)[^/]+)?|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass"
    r"|\.git-credentials|id_(?:rsa|dsa|ecdsa|ed25519)|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt))?)$"
    r"|\.(?:env|pem|key|p12|pfx|jks|keystore|tfvars)$",
    re.IGNORECASE,
)
_TOKEN = lazy(
    r"(?:\b|(?<=\\[nt]))(?:sk-[\w-]{16,}|[sr]k_(?:live|test)_\w{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}"
    r"|glpat-[\w-]{16,}"
    r"|xox[abprs]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|hf_[A-Za-z0-9]{30,}|npm_[A-Za-z0-9]{30,}"
    r"|ya29\.[\w.-]{20,}|pypi-Ag[\w-]{30,}|(?:gsk_|xai-|whsec_|lin_api_|dop_v1_)[A-Za-z0-9]{24,}"
    r"|SG\.[\w-]{20,}\.[\w-]{20,}"
    r"|eyJ[\w-]{8,400}\.[\w-]{8,4000}\.[\w-]{8,})"
)
# Each of those has so many such characters in a row, which is far quicker to look for.
_LONG_WORD = lazy(r"[\w-][\w.-]{14}")
_SECRET_NAME = r"(?:passw(?:or)?d|secret|(?:api|access|private|secret)[_-]?key|(?:api|access|auth)[_-]?token)"
# In code, an unquoted value is a type or another variable. In these files it is the secret itself.
_SETTINGS_FILE = lazy(r"\.(?:ya?ml|properties|ini|cfg|cnf|conf)$|(?:^|/)Dockerfile[^/]{0,40}$", re.IGNORECASE)
_SETTING = lazy(
    rf"""({_SECRET_NAME} {{0,40}}[:=] {{0,40}})(?![$<{{\[|>"'#]|(?:true|false|null)\b)\S.*""", re.IGNORECASE
)
# In each of these the first group is what leads up to the secret.
_LED_UP_TO = (
    lazy(r"(://[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)"),
    lazy(r"(\b(?:Bearer|Basic) )(?=[\w.~+/=-]{0,200}[\d=])[\w.~+/=-]{12,}"),
    lazy(
        r"""((?:secret|password|passwd|token|(?:api|access|private|secret)[_-]?key)["']? {0,3}[:=] {0,3}["']?)"""
        r"(?=[\w+/=!@#%^*-]{0,200}\d)[\w+/=!@#%^*-]{8,}",
        re.IGNORECASE,
    ),
    lazy(
        r"(\bauthorization: token |\s--(?:token|password|api-key|secret) |[?&](?:key|sig|[\w-]{0,20}signature)="
        r"|\bapi key provided: |hooks\.slack\.com/services/"
        r"|://(?=[\w-]{20,200}@))(?=[\w%+/=*-]{0,200}\d)[\w%+/=*-]{8,}",
        re.IGNORECASE,
    ),
    # A variable with such a name holds a secret whatever the value looks like, unless that refers to another.
    lazy(r"""((?:_TOKEN|_SECRET|PASSWORD|_(?:API|ACCESS|SECRET)_KEY)=["']?)(?![\w.]{0,99}[(\[])[\w+/=.-]{12,}"""),
    lazy(
        rf"""({_SECRET_NAME}(?:["']\]?)?(?:: \w{{1,9}})? {{0,3}}(?::=|=>|[:=]) {{0,3}}["'])"""
        r"""(?![\s<%,)]|\[masked)[^\n"'`${]{6,200}(?=["'])""",
        re.IGNORECASE,
    ),
    lazy(r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:(?:\s|\\n){1,8}[A-Za-z0-9+/=]{16,})+"),
)
# Each of those needs one of these words, and most lines have none.
_CUE = lazy(r"://|bearer |basic |secret|passw|token|key|sig|hooks\.slack")
_KEY_START = lazy(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY")
_KEY_BODY = lazy(r"[A-Za-z0-9+/=]{16,}|^\s*+[A-Za-z0-9+/=]++\s*+$")  # its last line may be short


@lru_cache(maxsize=1024)
def is_secret_file(path: str) -> bool:
    return _SECRET_FILE.search(path) is not None


def mask_line(path: str, line: str) -> str:
    """A line of a file, whose name tells more of what is secret in it."""
    if is_secret_file(path):
        return MASK
    return mask(_SETTING.sub(rf"\1{MASK}", line) if _SETTINGS_FILE.search(path) else line)


def masked_lines(path: str, lines: Iterable[str]) -> list[str]:
    """Line by line, because masking a private key as a whole would renumber what follows it."""
    in_key, masked = False, []
    for line in lines:
        masked.append(_KEY_BODY.sub(MASK, mask_line(path, line)) if in_key else mask_line(path, line))
        in_key = "-----END" not in line and (in_key or _KEY_START.search(line) is not None)
    return masked


def mask(text: str) -> str:
    # A ruling is copied several times on its way out, and many share one sentence.
    return _masked_before(text) if len(text) <= 2000 else _masked(text)


def _masked(text: str) -> str:
    if _LONG_WORD.search(text):
        text = _TOKEN.sub(MASK, text)
    if _CUE.search(text.casefold()):
        for pattern in _LED_UP_TO:
            text = pattern.sub(rf"\1{MASK}", text)
    return text


_masked_before = lru_cache(maxsize=4096)(_masked)
