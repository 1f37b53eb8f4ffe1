"""What the commonest types and functions of each language's own library are, and give."""

from predispatch.core.text import words

STRING, NUMBER, BOOLEAN, CONTEXT = "a string", "a number", "a boolean", "a context"
TIME, PATH = "a time", "a path"

TYPES = {
    "context.Context": CONTEXT,
    **dict.fromkeys(("time.Time", "Date", "datetime.datetime"), TIME),
    "pathlib.Path": PATH,
}
_RESULTS = {
    "go": {
        CONTEXT: words("context.Background context.TODO context.WithValue context.WithoutCancel"),
        TIME: words("time.Now time.Unix time.UnixMilli time.Date time.Now().UTC time.Now().Add"),
        STRING: words(
            "fmt.Sprintf fmt.Sprint filepath.Join filepath.Dir filepath.Base strings.Join strings.TrimSpace "
            "strings.ToLower strconv.Itoa os.Getenv time.Now().Format string"
        ),
        NUMBER: words("len time.Now().Unix time.Now().UnixMilli time.Now().UnixNano"),
    },
    "python": {
        TIME: words("datetime.datetime datetime.datetime.now datetime.datetime.utcnow datetime.datetime.fromisoformat"),
        PATH: words("pathlib.Path pathlib.Path.cwd pathlib.Path.home"),
        STRING: words("str json.dumps datetime.datetime.now().isoformat"),
        NUMBER: words("len int float time.time time.monotonic"),
    },
    "typescript": {
        STRING: words("JSON.stringify Date().toISOString"),
        NUMBER: words("Date.now Date().getTime parseInt parseFloat"),
    },
}
# The first of two results.
_PAIRS = words("context.WithCancel context.WithTimeout context.WithDeadline os/signal.NotifyContext")


def result_of(language: str, function: str) -> str | None:
    function = function.removeprefix("path/")
    return next((kind for kind, names in _RESULTS.get(language, {}).items() if function in names), None)


def part_of(function: str, index: int) -> str | None:
    return CONTEXT if function in _PAIRS and not index else None
