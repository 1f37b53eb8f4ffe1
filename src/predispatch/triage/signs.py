"""The signs of each class of failure. Within one error, the first row that matches decides.

Rows go from the specific to the general. A code that only wraps the real cause, as `invalid_request_error` wraps a
spend limit, stands below the phrases that name that cause.
"""

import re
from enum import Enum
from functools import cached_property

from predispatch.core.records import frozen
from predispatch.triage.attempt import FailureClass
from predispatch.triage.settings import TriageSettings

QUOTA, RATE_LIMIT, OVERLOADED, TRANSIENT, AUTH, ENVIRONMENT, FATAL, UNKNOWN = FailureClass


class Strength(Enum):
    CODE = "counts anywhere in the output"
    PHRASE = "counts in the error message and the last lines"
    LOOSE = "counts there too, when nothing says more"


@frozen
class Sign:
    id: str
    kind: FailureClass
    strength: Strength
    patterns: tuple[str, ...]
    codes: tuple[str, ...] = ()

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(self.patterns), 0 if self.codes else re.IGNORECASE)


def code(id: str, kind: FailureClass, *codes: str) -> Sign:
    """Exact tokens. Each argument may hold several, with spaces between."""
    tokens = tuple(" ".join(codes).split())
    pattern = rf"(?<![\w/-])(?:{'|'.join(map(re.escape, tokens))})(?![\w/]|\.\w)"
    return Sign(id, kind, Strength.CODE, (pattern,), tokens)


def phrase(id: str, kind: FailureClass, *patterns: str) -> Sign:
    return Sign(id, kind, Strength.PHRASE, tuple(rf"\b(?:{pattern})" for pattern in patterns))


def loose(id: str, kind: FailureClass, *patterns: str) -> Sign:
    return Sign(id, kind, Strength.LOOSE, patterns)


def status(numbers: str) -> str:
    """A number that is written as an HTTP status, and not as a count, a line or a duration."""
    lead = r"(?:error|\berr|\bhttp(?:/[\d.]{1,3})?|status|(?<!exit )code|rejected|respon(?:se|ded)(?: with)?|returned)"
    counting = r"(?![\w/%]|[.,:-]\d| (?!please|this|status|access|requests? [a-z])(?:[a-z]{1,20}s|passed|failed|of)\b)"
    return (
        rf"""api error\W{{1,4}}(?:{numbers})\b|{lead}[\s:=("'\[]{{1,5}}(?:{numbers})(?-i:{counting})"""
        rf"""|^\W{{0,3}}(?:{numbers})(?:$|:| [{{\[(-]| status)"""
    )


_KEY = r"(?:(?:x-)?api[ _-]?key|(?:oauth|access|refresh|auth\w{0,10}|bearer|security|session|sso) token|credentials?)"
_SPENT = r"(?:exceeded|reached|exhausted|hit|used up|depleted)"
_PERIOD = r"(?:usage|spend(?:ing)?|billing|credit|session|daily|weekly|monthly|\d{1,2}[- ]hour|plan|opus|sonnet)"
_GAP = r"(?:[^.\n]|\.(?=\w)){0,60}?"
_OVER = (
    rf"(?:(?:quota|rate[ _]limit)\w{{0,9}}\b.{{0,60}}?(?:{_SPENT}|for your)|exceed\w{{0,2}} .{{0,60}}?(?:quota|limit))"
)
_SERVICE = r"(?:models?|servers?|api|engine|service|upstream|provider|backend|we.re|we are|claude|opus|sonnet|529)"
_MODEL_NAME = r"(?:claude|gpt|gemini|codex|opus|sonnet|haiku|llama|qwen|deepseek|\bo\d)"

# fmt: off
SIGNS = (
    code("quota-code", QUOTA,
         "insufficient_quota billing_error billing_hard_limit_reached billing_not_active insufficient_credits",
         "usage_limit_reached usage_limit_exceeded usageLimitExceeded UsageLimitExceeded usage_not_included",
         "enforced_spend_limit_reached credit_balance_exhausted TerminalQuotaError"),
    code("capacity-code", OVERLOADED,
         "overloaded_error server_overloaded serverOverloaded ServerOverloaded server_is_overloaded",
         "MODEL_CAPACITY_EXHAUSTED OverloadedError ServiceUnavailableException ModelNotReadyException"),
    code("auth-code", AUTH,
         "authentication_error authentication_failed invalid_api_key API_KEY_INVALID UNAUTHENTICATED invalid_grant",
         "token_expired token_revoked token_invalidated refresh_token_reused refresh_token_expired ExpiredToken",
         "ExpiredTokenException UnrecognizedClientException InvalidClientTokenId NoCredentialsError E401 ENEEDAUTH"),
    code("request-code", FATAL,
         "context_length_exceeded context_window_exceeded contextWindowExceeded ContextWindowExceeded",
         "model_not_found request_too_large string_above_max_length content_policy_violation cyber_policy",
         "DeploymentNotFound"),
    code("machine-code", ENVIRONMENT,
         "EACCES EPERM ENOBUFS ENOMEM ENOSPC EMFILE ENFILE EROFS EDQUOT E2BIG ENOEXEC OOMKilled sandbox_error",
         "ERR_CHILD_PROCESS_STDIO_MAXBUFFER"),
    code("certificate-code", ENVIRONMENT,
         "CERTIFICATE_VERIFY_FAILED SELF_SIGNED_CERT_IN_CHAIN DEPTH_ZERO_SELF_SIGNED_CERT CERT_HAS_EXPIRED",
         "UNABLE_TO_VERIFY_LEAF_SIGNATURE UNABLE_TO_GET_ISSUER_CERT_LOCALLY ERR_TLS_CERT_ALTNAME_INVALID"),

    phrase("machine-full", ENVIRONMENT,
           r"no space left|disk (?:is )?full|disk quota exceeded|not enough (?:disk )?(?:space|memory)",
           r"out of (?:memory|disk space)|cannot allocate memory|MemoryError|memory allocation of \d+ bytes failed",
           r"too many open files|read-only file ?system|no buffer space|argument list too long|oom[- ]kill",
           r"maxBuffer (?:length )?exceeded|fork: (?:retry: )?resource temporarily|killed signal terminated",
           r"can.t start new thread|(?:terminated|killed) (?:by|with) (?:signal )?(?:SIGKILL|9\b)"),
    phrase("not-a-quota", RATE_LIMIT,
           r"not your usage limit|temporarily limiting requests|secondary rate limit|abuse detection",
           r"submitted too quickly",
           r"API rate limit (?:already )?exceeded"),
    phrase("daily-quota", QUOTA,
           rf"{_OVER}.{{0,400}}?per[ _-]?(?:day|week|month)|{_SPENT} (?:your |the )?daily\b",
           rf"(?:daily|weekly|monthly) {_GAP}quota|too many \w+ per day"),
    phrase("minute-quota", RATE_LIMIT,
           rf"{_OVER}.{{0,600}}?(?:per[ _-]?(?:min|second)|requests_per_|\b[TR]PM\b|concurrent)"),
    phrase("usage-limit", QUOTA,
           rf"{_SPENT} (?:your|the|its|their) {_GAP}{_PERIOD} (?:limit|cap|budget|allowance)",
           r"(?:hit|reached) your (?!rate)(?:(?!rate)[\w.'’-]{1,20} ){0,3}(?:limit|cap|budget)\b",
           rf"{_PERIOD} (?:hard )?(?:limit|cap)s? (?:\w{{2,4}} ){{0,2}}{_SPENT}(?! for (?:\w+ )?(?:size|bundle))",
           r"(?<!rate )limit reached\W{1,4}resets|upgrade to (?:plus|pro)\b|out of (?:extra )?usage"),
    phrase("no-credit", QUOTA,
           rf"key limit exceeded|(?:budget has been|allowance(?: is| has been)?) {_SPENT}|not active.{{0,30}}billing",
           r"credit balance (?:is )?(?:too low|exhausted)|insufficient (?:account )?(?:credits?|balance|quota)",
           r"(?:out of|no|not enough|requires more|purchase more|add more) (?:\w+ )?credits\b|payment required",
           r"(?:usage credits|extra usage) (?:is |are )?required",
           r"credits (?:\w{2,4} ){0,2}(?:depleted|exhausted|run out)",
           r"billing (?:is not active|account \w+ (?:disabled|closed))"),
    phrase("quota", QUOTA,
           rf"(?<!storage )quota (?:\w{{2,4}} ){{0,2}}{_SPENT}|{_SPENT} (?:your|the|its) {_GAP}(?:quota|capacity)",
           r"quota will reset|out of quota|no quota (?:left|remaining)"),
    phrase("certificate", ENVIRONMENT,
           r"certificate (?:verif\w+ failed|has expired|signed by unknown|is not (?:yet )?(?:valid|trusted))",
           r"(?:ssl|tls) certificate (?:problem|error)|self[- ]signed certificate|invalid peer certificate",
           r"unable to (?:get local issuer|verify the first) certificate|(?:ssl|tls) verification (?:failed|error)",
           r"failed to verify certificate|host key verification failed"),
    phrase("no-program", ENVIRONMENT,
           r"command not found|is not recognized as (?:an internal or external|the name of a cmdlet)",
           r"spawn(?:Sync)? [^\n]{1,300}? ENOENT|ENOENT.{0,40}?, (?:posix_|uv_)?spawn|executable (?:file )?not found",
           r"(?:ba|da|z)?sh: (?:line )?\d+: \S{1,200}: not found|(?:make(?:\[\d+\])?|env): \S{1,200}: No such file",
           r"bad interpreter|exec format error|cannot execute binary|error while loading shared libraries",
           r"(?:failed|unable) to (?:spawn|exec)|(?:binary|cli|claude code|program) not found",
           r"not (?:found )?[io]n \$?PATH",
           r"child_exception_type.{0,100}?No such file|fork/exec \S{1,200}: no such file|GLIBC_[\d.]+' not found",
           r"cannot connect to the docker daemon|linker \S{1,100} not found|missing optional dependency @",
           r"line \d+: \S{0,200}/s?bin/[\w-]+: (?:No such file|cannot execute)"),
    phrase("sandbox", ENVIRONMENT,
           r"sandbox(?: \w+){0,2}\W{1,2}(?:error|denied|not (?:available|provided)|failed(?! valid))|bwrap: ",
           rf"landlock\w{{0,10}}\b{_GAP}(?:not|fail)",
           r"cannot be used with root|requires git-bash|detected dubious ownership|host_not_allowed",
           r"not inside a trusted directory"),
    phrase("bad-model", FATAL,
           r"(?:unknown|invalid|unsupported|unrecognized|no such) model|not a (?:recognized|valid) model",
           rf"models?\b(?:\W{{1,3}}{_MODEL_NAME}\S{{0,60}}| identifier| id| name|\W) ?(?:(?:is|was|does|could) )?"
           r"(?:not (?:be )?(?:found|supported|exist|available)|invalid|restricted|deprecated|retired)",
           r"issue with the selected model|not (?:available|supported) (?:with|for|on|in) (?:\w+ ){1,3}(?:model"
           r"|plan)\b",
           r"model \S{1,80} is restricted|requested entity was not found",
           r"unsupported (?:value|parameter)\b.{0,120}this model",
           r"not allowed to use|on-demand throughput isn.t supported"),
    phrase("bad-key", AUTH,
           rf"(?:invalid|incorrect|expired|missing|bad|revoked|no|wrong) (?:\w{{1,15}} )?{_KEY}",
           rf"{_KEY}\b{_GAP}(?:invalid|not valid|expired|revoked|missing|not (?:set|found)|already (?:been )?used"
           rf"|disabled)",
           rf"{_KEY} could not be|token (?:has |is )?(?:been )?(?:expired|revoked)|scope requirement",
           r"insufficient.scope",
           r"(?:could not|unable to|failed to) (?:\w+ ){0,3}(?:credentials|authenticat|refresh (?:\w+ )?token)",
           rf"{_KEY} (?:was reported as leaked|is (?:only|not) authorized)",
           r"missing bearer|_API_KEY\W{0,2} (?:\w+ ){0,3}(?:not set|missing|required)|missing env.{0,30}_API_KEY"),
    phrase("signed-out", AUTH,
           r"sso session\b.{0,60}expired|disabled by your organization|must (?:specify|set) the \w{1,30}_API_KEY",
           r"not (?:logged|signed) in|(?:log|sign)(?:ging|ing)?[ -]?in again|please (?:run /login|log ?in|sign in)",
           r"(?:login|session) (?:has )?expired|re-?authenticate|auth(?:entication)? (?:has )?(?:failed|required)",
           r"(?:organization|account) (?:has|is|was) (?:been )?(?:disabled|suspended|deactivated)|auth login",
           r"run /login",
           r"permission denied \(publickey|permission to \S+ denied|could not read (?:username|password)",
           r"not accessible by (?:integration|personal)|invalid username or (?:password|token)|set an auth method",
           r"(?:account|organization) does not have access|apiKeyHelper\b.{0,20}fail"),
    phrase("too-long", FATAL,
           r"(?:prompt|input|conversation|request|image|pdf|payload|entity) (?:is |was )?too (?:long|large)",
           r"context (?:limit|window|length) (?:\w{2,3} )?(?:reached|exceeded|full)|maximum context length",
           rf"(?:exceed\w{{0,2}}|out of room in) {_GAP}(?:context (?:window|limit|length)|token (?:maximum|limit)"
           rf"|model limit)",
           r"context exceeds|exceeds the maximum number of tokens|max_tokens\W{1,3}(?:must|is too|\d+ >)"),
    phrase("refused-request", FATAL,
           r"violat\w{1,3} (?:our|the) usage polic|content (?:filtering|management) policy|flagged this message",
           r"extra inputs are not permitted(?! \[type=)|tool use concurrency|tool_use\W{1,2}ids were found",
           r"pdf is password protected",
           r"(?:unable to resize|could not process) image"),

    code("rate-code", RATE_LIMIT,
         "rate_limit_error rate_limit_exceeded rateLimitExceeded RATE_LIMIT_EXCEEDED RATE_LIMITED RESOURCE_EXHAUSTED",
         "RateLimitError ThrottlingException TooManyRequestsException toomanyrequests too_many_requests E429"),
    code("permission-code", AUTH,
         "permission_error PERMISSION_DENIED AccessDeniedException AuthenticationError PermissionDeniedError E403"),
    code("network-code", TRANSIENT,
         "ECONNRESET ECONNREFUSED ECONNABORTED ETIMEDOUT ESOCKETTIMEDOUT ENOTFOUND EAI_AGAIN EPIPE ENETUNREACH",
         "EHOSTUNREACH UND_ERR_SOCKET UND_ERR_CONNECT_TIMEOUT UND_ERR_HEADERS_TIMEOUT ERR_SOCKET_TIMEOUT",
         "ERR_STREAM_PREMATURE_CLOSE DEADLINE_EXCEEDED timeout_error APITimeoutError E500 E502 E504"),
    phrase("rate-limit", RATE_LIMIT,
           rf"too many (?:requests|tokens, please|concurrent)|rate[ -]?limit(?:ed\b|s? (?:\w{{2,4}} ){{0,2}}{_SPENT})",
           rf"(?:exceed\w{{0,2}}|hit|reached) {_GAP}rate limit|(?:was|were|being|been) throttled|rate exceeded",
           r"resource (?:has been )?exhausted|rate limit\W{1,3}(?:retry|try again|resets|please)"),
    loose("status-429", RATE_LIMIT, status("429"), r"\b429\b.{0,60}?(?:overloaded|retry|try again|slow down)"),
    phrase("at-capacity", OVERLOADED,
           rf"{_SERVICE}\b{_GAP}(?:at|over) capacity|(?:no|insufficient) capacity|^\W{{0,3}}at capacity",
           r"experiencing (?:\w+ )?(?:high|heavy) (?:load|demand|traffic)",
           rf"{_SERVICE}(?: \w+){{0,3}} overloaded(?! (?:function|method|operator))",
           r"service (?:is )?(?:\w+ )?unavailable|no healthy upstream",
           r"(?:model|server|api) is (?:\w+ )?(?:unavailable|busy)",
           r"is temporarily unavailable"),
    loose("status-503", OVERLOADED,
          status("503|529"), r"(?:error\W{1,4}|^)overloaded\W{0,3}$", r'\bcode E503\b|"message": ?"Overloaded"'),
    loose("status-402", QUOTA, status("402")),
    loose("status-401", AUTH,
          status("401|403"), r"\b40[13]\W{1,3}(?:client error: )?(?:unauthori[sz]ed|forbidden)",
          r"(?:error\W{1,4}|^)(?:unauthori[sz]ed|unauthenticated|forbidden)(?:$|[.:\"])"),
    code("invalid-code", FATAL,
         "invalid_request_error invalid_request not_found_error INVALID_ARGUMENT FAILED_PRECONDITION bad_request",
         "ValidationException BadRequestError"),
    code("server-code", TRANSIENT,
         "api_error server_error internal_server_error internalServerError InternalServerError APIConnectionError",
         "InternalServerException http_connection_failed response_stream_disconnected",
         "response_stream_connection_failed"),
    loose("status-400", FATAL,
          r"(?:api error|unexpected status|last status|error code)\W{1,4}(?:400|404|413|422)\b", r"\b400 bad request",
          r"(?:error\W{1,4}|^)invalid request\b"),
    phrase("connection", TRANSIENT,
           r"(?:connection|socket|stream)(?: \w{2,3}){0,2} (?:reset|refused|closed|lost|dropped|aborted|error|failed)",
           r"(?:connection|stream) (?:disconnected|interrupted|terminated|broken|idle)|socket hang up|broken pipe",
           r"(?:can.t|cannot|could ?n.t|could not|unable to|failed to) (?:re)?(?:connect|reach (?!\d+%)"
           r"|resolve host|establish)",
           r"name resolution|name or service not known|no such host|no route to host|network (?:is unreachable|error)",
           r"fetch failed|hung up unexpectedly|early EOF|error sending request|premature close|RPC failed",
           r"(?:server|remote ?(?:end|host)?) ?(?:disconnected|closed)|Connection(?:Reset|Refused|Aborted)?Error\b",
           r"mid-(?:response|stream)|response (?:stopped|stalled)|(?:empty|malformed) (?:response|reply from)",
           r"non-properly terminated|EOF occurred in violation|unexpected disconnect|not closed cleanly",
           r"(?:Type|API )Error\W{1,3}terminated|IncompleteRead|error decoding response body|upstream connect error",
           r"temporary failure resolving|no response from (?:the )?(?:api|server)|before a response was"),
    phrase("time-out", TRANSIENT,
           r"(?:request|connect\w{0,3}|read|operation|socket|handshake|gateway|i/o|stream|download"
           r"|idle) time[d -]{0,2}out(?![=\w])"
           r"(?! (?:is|set|to|of|must)\b|: \d)",
           r"(?:Read|Connect)Timeout|deadline exceeded"),
    phrase("server-fault", TRANSIENT,
           r"internal server error|bad gateway|server had an error|error occurred while processing your request"),
    loose("status-500", TRANSIENT, status("500|502|504|408|52[0-4]"), r"\b50[024] server error"),
    loose("timed-out", TRANSIENT, r"\btimed out\b", r"error\W{1,4}time-?out\W{0,3}$"),
    loose("denied", ENVIRONMENT, r"(?:: |\] )(?:permission denied|operation not permitted)", r"(?:^|\d )Killed(?:$|:)"),
)
# fmt: on


def signs(settings: TriageSettings) -> tuple[Sign, ...]:
    """The table, with the rows from the settings first."""
    codes = [code("settings", kind, *tokens) for kind, tokens in settings.codes.items() if "".join(tokens).strip()]
    phrases = [
        Sign("settings", kind, Strength.PHRASE, (pattern.pattern,))
        for kind, patterns in settings.phrases.items()
        for pattern in patterns
    ]
    return (*codes, *phrases, *SIGNS)
